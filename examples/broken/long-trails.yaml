# The mistake: the list stops at 13 tiles, and a trail can be longer.
# `verify` finds: no-rule-fails
rulebook: Long trails
says: A completed trail pays a bonus for its length.
extends: safari

parameters:
  length_points: [0, 0, 0, 0, 1, 1, 2, 2, 3, 4, 5, 6, 8, 10]
rules:
  pay-trail:
    do: photograph(it, length_points[size(it)])
