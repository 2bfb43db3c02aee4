# The expansion The Tunnel, unofficially.
rulebook: "Carcassonne: The Tunnel"
says: Tunnel tokens join roads that lie far apart.
extends: classic-expandable
tiles: classic-tunnel

parameters:
  tunnel_pairs: {value: 3 if len(players) < 3 else 2 if len(players) == 3 else 1, says: Pairs of tunnel tokens for each player}
  underpasses_are_tunnels: {value: true, says: A road of another expansion that runs under a city is a tunnel too}

pieces:
  tunnel_a: {each: 2 if tunnel_pairs >= 1 else 0, says: They are a pair of tunnel tokens.}
  tunnel_b: {each: 2 if tunnel_pairs >= 2 else 0, says: They are a second pair of tunnel tokens.}
  tunnel_c: {each: 2 if tunnel_pairs >= 3 else 0, says: They are a third pair of tunnel tokens.}

counters:
  has_token(segment): false
  first_mouth(player, kind): none(segment)
  joined_mouths(feature): 0
  free_mouths: 0
  dug_on: 0

features:
  road: {complete: inherited and mouths_in(it) == joined_mouths(it), says: "A road is complete when it loops or both ends stop. It does not stop at a tunnel."}

define:
  mouths_in(x): count(tunnel, x) + (count(underpass, x) if underpasses_are_tunnels else 0)

turn:
  new dig: {do: player may dig-tunnel, before: act, says: You may place a tunnel token.}
  new dig-late: {do: "if dug_on != turn_number: player may dig-tunnel", after: follow-up, says: "If you have placed no tunnel token in this turn, you may now."}

actions:
  new dig-tunnel:
    says: Put a token on any free tunnel mouth. The two mouths with the tokens of one pair are the ends of one tunnel.
    asks: "You may put a tunnel token on a free tunnel mouth."
    tells: "{player} put a token on a tunnel mouth."
    choose:
      kind (a tunnel token that you have left): k for k in [tunnel_a, tunnel_b, tunnel_c] if k of player in player
      segment (a tunnel mouth): s for f in features(road) if mouths_in(f) > 0 for s in segments(f) if mouths_in(s) > 0
    require: {some mouth is free: free_mouths > 0, this mouth has no token: not has_token(segment)}
    do: |
      has_token(segment) = true
      free_mouths -= 1
      dug_on = turn_number
      move kind of player from player to square(segment)
      if first_mouth(player, kind) == none(segment): first_mouth(player, kind) = segment
      else:
        joined_mouths(feature(segment)) += 2
        segment joins first_mouth(player, kind)

rules:
  new count-mouths: {when: after place, do: free_mouths += mouths_in(tile)}

invariants:
  a road has no more tunnel ends than mouths: all(joined_mouths(f) <= mouths_in(f) for f in features(road))
