# The mistake: the bag may have no lion left.
# `verify` finds: nothing-vanishes
rulebook: The lion prize
says: Whoever fills a watering hole takes a lion token from the bag.
extends: safari

rules:
  new award-lion:
    when: hole completed
    do: move lion from tokens to player
