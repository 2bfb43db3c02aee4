# The expansion The River II, unofficially. With `classic-river` the two rivers are mixed, and keep one spring and this lake.
rulebook: "Carcassonne: The River II"
extends: classic-expandable
tiles: classic-river-2

parameters:
  lake_is_off_limits: true
  lake_gives_turn: true
  river_looks_ahead: true       # without it, a branch needs only the next two rows to be clear

bags:
  tiles:
    says: The fork is drawn first, then the other river tiles, and of those the lake with the volcano last.
    holds: t for t in inherited if not is_plain_lake(t)
    order: |
      inherited + (0 if it == tile("fork") else 2 if it == tile("volcano-lake") else 1 if river in terrains(it) else 3)

define:
  mouths(t, r): d for d in sides if terrain(t, r, d) == river
  is_plain_lake(t): count(terrain(t, first(rotations), d) == river for d in sides) == 1 and city not in terrains(t) and volcano not in t
  off_limits(sq): inherited or lake_is_off_limits and sq == new_tile and tile(sq) == tile("volcano-lake")
  plays_again:
    says: Whoever lays the lake with the volcano puts no piece on it, and takes another turn.
    value: inherited or lake_gives_turn and tile(new_tile) == tile("volcano-lake")
  # How far `other` lies from `sq` towards that side, and how far to the left or right of that line.
  ahead(sq, d, other): "[y(sq) - y(other), x(other) - x(sq), y(other) - y(sq), x(sq) - x(other)][position(d, sides)]"
  aside(sq, d, other): abs(ahead(sq, turned(d, 90), other))
  in_the_way(sq, d, other): |
    aside(sq, d, other) <= 1 and ahead(sq, d, other) > 0 and (river_looks_ahead or ahead(sq, d, other) <= 2)
  outlets(t, sq, r): d for d in mouths(t, r) if empty(neighbour(sq, d))

actions:
  place:
    require:
      new a river tile continues a branch: river not in terrains(tile) or any(not empty(neighbour(square, d)) for d in mouths(tile, rotation))
      new the river flows towards open country: |
        river not in terrains(tile) or not any(in_the_way(square, d, s) for d in outlets(tile, square, rotation) for s in laid)
      new two branches do not flow side by side: |
        river not in terrains(tile) or not river_looks_ahead
        or not any(aside(square, d, s) == 1 and terrain(s, d) == river and empty(neighbour(s, d))
                   for d in outlets(tile, square, rotation) for s in laid)

rules:
  new branch-tiles-singly:
    says: River tiles are drawn one at a time, even by rules that draw several.
    when: after deal
    if: len(tiles(pile)) > 1 and river in terrains(first(tiles(pile)))
    do: "repeat len(tiles(pile)) - 1 times: move last(tiles(pile)) from pile to tiles"

invariants:
  the fork comes first: len(laid) < 2 or tile(laid[1]) == tile("fork")
