# The siege tiles (The Cathars, Siege and The Besiegers), unofficially.
rulebook: "Carcassonne: the siege tiles"
says: Besieged cities pay less, feed fields more, and let followers escape.
extends: classic-expandable
tiles: classic-siege

parameters:
  siege_penalty: {value: 1, says: Points lost for each tile and each pennant of a besieged city}
  siege_farm_factor: {value: 2, says: How many times a besieged city counts for a field}
  siege_doubles_pigs: {value: true, says: A pig's point for a besieged city counts as many times}
  escapes: {value: true, says: Followers may escape}
  escape_by_siege_tile: {value: false, says: "The monastery must be beside the siege tile itself, as in The Cathars"}

define:
  extra_worth(f):
    says: A besieged city pays {siege_penalty} less for each tile and each pennant, but never less than nothing.
    value: inherited - (min(city_worth(f) + inherited, siege_penalty * (size(f) + count(pennant, f))) if siege in f else 0)
  city_weight(c):
    says: A completed besieged city pays a field {siege_farm_factor} times as much.
    value: inherited * (siege_farm_factor if siege in c else 1)
  bonus_weight(c): inherited if siege_doubles_pigs else 1
  has_way_out(c): |
    any(not empty(near) and monastery in terrains(tile(near))
        for sq in squares(c) if siege in sq or not escape_by_siege_tile for near in [sq] + around(sq))

turn:
  new flee:
    says: One of your followers may escape from a siege.
    do: "if escapes and not plays_again: player may escape"

actions:
  new escape:
    says: Take back a follower from a besieged city that has a monastery on or around one of its tiles.
    asks: "One of your followers may escape from a besieged city."
    tells: "{piece} escaped from the siege."
    choose:
      segment (in a besieged city): s for s in stands_of(follower of player) if siege in feature(s)
      piece (your follower there): m for m in pieces(segment) if m in follower of player
    require:
      a monastery is near: has_way_out(feature(segment))
    do: send(piece, segment, player)

invariants:
  no city costs points: all(city_worth(c) + extra_worth(c) >= 0 for c in claimed if terrain(c) == city)
