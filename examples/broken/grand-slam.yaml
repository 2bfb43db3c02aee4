# The mistake: there are only five species, so the rule can never fire. It should say `>= 5`.
# `verify` finds: someone makes a grand slam
rulebook: Grand slam
says: Completing a trail with every species earns 10 more.
extends: safari

counters:
  slams: 0
rules:
  new pay-slam:
    when: trail completed
    if: distinct(animal, it) > 5
    do: |
      player scores 10 for "a grand slam"
      slams += 1
reachable:
  someone makes a grand slam: slams > 0
