# The expansion The Princess & the Dragon, unofficially.
rulebook: "Carcassonne: The Princess & the Dragon"
says: A dragon hunts followers, a fairy guards them, and princesses and magic portals move them.
extends: classic-expandable
tiles: classic-dragon

parameters:
  dragons: {value: 1, says: Dragons}
  fairies: {value: 1, says: Fairies}
  princesses: {value: true, says: Princesses send followers home}
  portals: {value: true, says: Magic portals work}
  dragon_steps: {value: 6, says: Steps that the dragon takes}
  fairy_turn_points: {value: 1, says: "Points for the fairy, each turn"}
  fairy_points: {value: 3, says: "Points for the fairy, when her follower's feature is scored"}
  lairs_wait: {value: true, says: Tiles with a lair wait for the first volcano}
  dragon_after_scoring: {value: false, says: The dragon moves after scoring}
  fairy_on_tile: {value: false, says: "The fairy keeps company with all on her tile, as in the first edition"}
  princess_must: {value: false, says: A princess must send a follower home if she can}

pieces:
  dragon: {shared: dragons, says: It stays off the table until a volcano is laid.}
  fairy: {shared: fairies, says: She stays off the table until a player moves her.}

bags:
  tiles: t for t in inherited if not waits(t)
  lairs: {holds: t for t in deck if waits(t), says: Tiles with a lair are mixed in once the dragon has come.}

counters:
  visited_on(square): 0
  ward: none(segment)      # where the fairy's follower stands
  seduced_on: 0
  portal_used_on: 0

define:
  waits(t): lair in t and lairs_wait and dragons > 0
  warded(p): s for at in squares(fairy) for s in segments(at) if (fairy_on_tile or s == ward) and follower of p in s
  with_princess: feature(s) for s in segments(new_tile) if princess in s
  off_limits(sq): {value: inherited or dragon in sq, says: No piece may be put on the dragon's tile.}
  follow_up_allowed: inherited and seduced_on != turn_number
  far_reach(k):
    says: With a magic portal on the new tile, one follower may go to a free, unfinished feature on any tile.
    value: |
      [s for sq in laid for s in segments(sq) if not is_complete(feature(s))]
      if portals and portal in tile(new_tile) and k in follower and portal_used_on != turn_number else inherited

turn:
  act: |
    if princess_must and can(seduce): player must seduce
    else: inherited
  new dragon-hunts:
    says: After a tile with a lair, the dragon takes {dragon_steps} steps. The players move it in turn, you first.
    before: score
    do: "if not dragon_after_scoring: hunt"
  new dragon-hunts-late: {do: "if dragon_after_scoring: hunt", after: tidy, says: The dragon moves only now.}

actions:
  new move-dragon:
    says: Move the dragon to a neighbouring tile. It sends home the followers and helpers there.
    asks: "Move the dragon to a neighbouring tile. Steps left: {dragon_steps - count(visited_on(s) == turn_number for s in laid)}."
    tells: "{player} moved the dragon."
    choose: {square (a tile beside the dragon): s for at in squares(dragon) for s in neighbours(at) if not empty(s)}
    require:
      the dragon has not been there on this hunt: visited_on(square) != turn_number
      the fairy is not there: fairy not in square
    do: [visited_on(first(squares(dragon))) = turn_number, fly(square)]
  new move-fairy:
    says: Stand the fairy beside one of your followers.
    tells: "{player} stood the fairy beside {piece}."
    menu: act
    choose:
      segment (where a piece stands): occupied
      piece (a follower of yours): follower of player
    require:
      the fairy goes by followers: fairies > 0 and not fairy_on_tile
      that follower stands there: piece in segment
      the dragon is not there: dragon not in square(segment)
    do: ["bring(fairy, square(segment))", ward = segment]
  new put-fairy:
    says: Put the fairy on a tile with one of your followers.
    tells: "{player} moved the fairy."
    menu: act
    choose: {square (a tile with a follower of yours): square(s) for s in stands_of(follower of player) if dragon not in square(s)}
    require: {the fairy goes by tiles: fairies > 0 and fairy_on_tile}
    do: bring(fairy, square)
  new seduce:
    says: With a princess on the new tile, send home any one follower in her city.
    tells: "{player} had the princess send {piece} home."
    menu: act
    choose:
      segment (in the princess's city): s for f in with_princess for s in segments(f)
      piece (a follower there): followers_on(segment)
    require: {the new tile has a princess: princesses and princess in tile(new_tile)}
    do: ["send(piece, segment, owner(piece))", seduced_on = turn_number]

procedures:
  fly(sq): |
    bring(dragon, sq)
    for s in segments(sq) if not sheltered(s): send_home(follower + prey, s)
  hunt: |
    let mover = active
    repeat (dragon_steps if lair in tile(new_tile) and dragon not in box else 0) times until not can(move-dragon, mover):
      mover must move-dragon
      mover = after(mover)

rules:
  new volcano-erupts:
    says: The dragon flies to a volcano as soon as that is laid.
    when: after place
    if: volcano in tile and dragons > 0
    do: [fly(square), move everything from lairs to tiles]
  new close-portal: {when: before stand, if: s not in reach(k), do: portal_used_on = turn_number}
  new leave-fairy: {when: after send, if: s == ward, do: ward = none(segment)}
  new fairy-favours:
    says: If the fairy stands with a follower of yours, score {fairy_turn_points}.
    when: turn starts
    if: not is_extra_turn and len(warded(player)) > 0
    do: player scores fairy_turn_points for "the fairy"
  new fairy-bonus:
    says: When a feature is scored, a follower in it that stands with the fairy scores {fairy_points}, majority or not.
    when: after scored
    do: 'for p in owners(f) if any(feature(s) == f for s in warded(p)): p scores fairy_points for "the fairy, in {f}"'

invariants:
  the dragon never meets the fairy: not any(fairy in s for s in squares(dragon))
  the dragon leaves no follower on its tile: not any(follower in s and not sheltered(s) for sq in squares(dragon) for s in segments(sq))
