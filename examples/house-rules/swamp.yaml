rulebook: Swamp
extends: safari
tiles: ../tile-sets/swamp.yaml

parameters:
  swamp_points: {value: 2, says: Points for each tile of a completed swamp}
  crocodile_cost: {value: 3, says: Points lost for each crocodile in a completed swamp}
features:
  swamp: {complete: open_sides(it) == 0, says: Claimed like bush. Complete when no side is open.}
rules:
  new pay-swamp:
    says: It pays {swamp_points} a tile, less {crocodile_cost} a crocodile, and at least 0.
    when: swamp completed
    do: |
      let worth = max(0, swamp_points * size(it) - crocodile_cost * count(crocodile, it))
      for p in leaders(it): pay(p, it, worth, "{size(it)} tiles, with {printed(it)}")
