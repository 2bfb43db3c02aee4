rulebook: Safari for children
says: There are no rangers, watering holes or tokens.
extends: safari

parameters:
  tokens_per_species: 0
  baobab_points: {value: 5, says: Points for a surrounded baobab}
pieces:
  ranger: remove
features:
  hole: remove
actions:
  return-ranger: remove
  move-ranger: remove
  dig: remove
  extend: remove
rules:
  place-rangers: remove
  meet-ranger: remove
  deal-tokens: remove
  climb-baobab: remove
  pay-hole: remove
  pay-tokens: remove
  pay-baobab:
    says: It pays {baobab_points} points to the owner of its meeple.
    do: |
      for p in leaders(it): pay(p, it, baobab_points, "surrounded")
