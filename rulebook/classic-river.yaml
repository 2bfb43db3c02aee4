# The expansion The River, unofficially. The river is not listed under `features`, so nobody can claim it.
rulebook: "Carcassonne: The River"
says: The game opens with a river, from its spring to its lake.
extends: classic
tiles: classic-river

bags:
  tiles:
    says: The river tiles are drawn first, and of those the lake last.
    order: inherited + (2 if river not in terrains(it) else 1 if it == tile("lake") else 0)

define:
  banks(t, r): s for s in sides if terrain(t, r, s) == river
  upstream(t, square, r): s for s in banks(t, r) if not empty(neighbour(square, s))
  # Two bends turn the same way when the second sends the river out by the side that the first let it in.
  doubles_back(t, square, r, back): |
    not empty(neighbour(square, back))
    and any(out != back and out != turned(back, 180) and terrain(neighbour(square, back), out) == river
            for out in banks(t, r))

actions:
  place:
    require:
      new a river tile continues the river: river not in terrains(tile) or len(upstream(tile, square, rotation)) > 0
      new two bends that touch do not turn the same way: |
        river not in terrains(tile)
        or not any(doubles_back(tile, square, rotation, back) for back in upstream(tile, square, rotation))

rules:
  new river-tiles-singly:
    says: River tiles are drawn one at a time, even by rules that draw several.
    when: after deal
    if: len(tiles(pile)) > 1 and river in terrains(first(tiles(pile)))
    do: "repeat len(tiles(pile)) - 1 times: move last(tiles(pile)) from pile to tiles"
