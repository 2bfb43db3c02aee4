rulebook: Swamp
says: Swamps are a new terrain. Large ones pay well, unless crocodiles live there.
extends: safari
tiles: ../tile-sets/swamp.yaml

parameters:
  swamp_points: {value: 2, says: Points for each tile of a completed swamp}
  crocodile_cost: {value: 3, says: Points lost for each crocodile in a completed swamp}
features:
  swamp: {complete: open_sides(it) == 0, says: You claim it as you do a bush. It is complete when no side is open.}
rules:
  new pay-swamp:
    says: >
      It pays {swamp_points} for each tile, less {crocodile_cost} for each crocodile, but never less than 0. It cannot be boosted.
      A swamp that is never completed pays nothing.
    when: swamp completed
    do: |
      let worth = max(0, swamp_points * size(it) - crocodile_cost * count(crocodile, it))
      for p in leaders(it): pay(p, it, worth, "{size(it)} tiles; crocodiles: {count(crocodile, it)}")
