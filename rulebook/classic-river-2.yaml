# The expansion The River II, unofficially. With `classic-river` the two rivers are mixed, and keep one spring and this lake.
rulebook: "Carcassonne: The River II"
says: The game opens with a river that forks, and ends at a lake with a volcano.
extends: classic-expandable
tiles: classic-river-2

parameters:
  lake_is_off_limits: {value: true, says: No piece may be put on the lake with the volcano}
  lake_gives_turn: {value: true, says: Whoever lays the lake with the volcano takes another turn}
  river_looks_ahead: {value: true, says: "A branch must flow towards open country, not just two clear rows"}

bags:
  tiles:
    says: The fork is drawn first, then the other river tiles, and of those the lake with the volcano last.
    holds: t for t in inherited if not is_plain_lake(t)
    order: |
      inherited + (0 if it == tile("fork") else 2 if it == tile("volcano-lake") else 1 if river in terrains(it) else 3)

define:
  mouths(t, r): d for d in sides if terrain(t, r, d) == river
  is_plain_lake(t): count(terrain(t, 0, d) == river for d in sides) == 1 and city not in terrains(t) and volcano not in t
  off_limits(sq): inherited or lake_is_off_limits and sq == new_tile and tile(sq) == tile("volcano-lake")
  plays_again:
    says: >
      Whoever lays the lake with the volcano {"puts no piece" if lake_is_off_limits else "may put a piece"} on it,
      and takes {"another turn" if lake_gives_turn else "no extra turn"}.
    value: inherited or lake_gives_turn and tile(new_tile) == tile("volcano-lake")
  outlets(t, sq, r): d for d in mouths(t, r) if empty(neighbour(sq, d))
  # How far `other` lies from `sq` towards that side, and how far to the left or right of that line.
  ahead(sq, d, other): y(sq) - y(other) if d == N else y(other) - y(sq) if d == S else (x(other) - x(sq)) * (1 if d == E else -1)
  aside(sq, d, other): abs(ahead(sq, turned(d, 90), other))
  in_the_way(sq, d, other): aside(sq, d, other) <= 1 and ahead(sq, d, other) > 0 and (river_looks_ahead or ahead(sq, d, other) <= 2)
  runs_beside(sq, d, other): river_looks_ahead and aside(sq, d, other) == 1 and terrain(other, d) == river and empty(neighbour(other, d))
  is_hemmed_in(sq, d): any(in_the_way(sq, d, s) or runs_beside(sq, d, s) for s in laid)

actions:
  place:
    require:
      new a river tile continues a branch: river not in terrains(tile) or any(not empty(neighbour(square, d)) for d in mouths(tile, rotation))
      new the river flows towards open country, and not beside another branch: |
        river not in terrains(tile) or not any(is_hemmed_in(square, d) for d in outlets(tile, square, rotation))

rules:
  new branch-tiles-singly:
    says: River tiles are drawn one at a time, even by rules that draw several.
    when: after deal
    if: len(tiles(pile)) > 1 and river in terrains(first(tiles(pile)))
    do: "repeat len(tiles(pile)) - 1 times: move last(tiles(pile)) from pile to tiles"

invariants:
  the fork comes first: len(laid) < 2 or tile(laid[1]) == tile("fork")
