# The mistake: the distance from north to south was forgotten.
# `verify` finds: same-when-turned
rulebook: Round the camp
says: No tile lies more than {reach} squares from the first start square.
extends: safari

parameters:
  reach: 4
actions:
  place:
    require:
      new the tile is near the camp: abs(x(square)) <= reach
