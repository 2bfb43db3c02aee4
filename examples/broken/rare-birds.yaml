# The mistake: a bush may have no bird to divide by.
# `verify` finds: no-rule-fails
rulebook: Rare birds
says: The fewer birds a completed bush has, the more it pays for them.
extends: safari

rules:
  pay-bush:
    do: photograph(it, 6 / count(bird, it))
