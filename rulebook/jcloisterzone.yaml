# What a game saved by JCloisterZone can ask for, beyond the expansions' own parameters.
# `tilewright import` puts this last in a record's stack, and only where the game needs it.
rulebook: "Carcassonne, as set up in JCloisterZone"
extends: classic-expandable
tiles: jcloisterzone

parameters:
  farmers: true
  inns_count: true
  cathedrals_count: true
  left_out: t for t in deck if false     # tiles, with every copy
  added: t for t in deck if false
  any_order: false                       # whether a river tile may be drawn at any time
  draw_limit: 1000000                    # the game ends after so many draws
  unconfirmed_tile: 0                    # the turn of this tile, counted from 1, waits before it is scored

game:
  players: 1 to 8

bags:
  tiles:
    holds: "[t for t in inherited if t not in left_out] + added"
    order: 0 if any_order else inherited

counters:
  draws_made: {start: 0, says: ""}

define:
  tiles_left: {value: "min(inherited, max(0, draw_limit - draws_made))", says: ""}
  unclaimed(f): {value: inherited and (farmers or terrain(f) != field), says: ""}
  road_worth(f): inherited if inns_count else road_points * size(f)
  city_worth(f): |
    inherited if cathedrals_count
    else city_points * size(f) + pennant_points * count(pennant, f) if completed(f)
    else end_city_points * (size(f) + count(pennant, f))

procedures:
  last_word: [inherited, "if len(laid) - 1 == unconfirmed_tile: player must confirm"]

actions:
  new confirm: {do: nothing, says: Confirm your turn.}

rules:
  new count-draws: {when: after deal, do: draws_made += 1, says: ""}

waive:
  overlay-conflict: Any number may play, whatever an expansion says.
