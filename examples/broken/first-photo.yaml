# The mistake: in some games nobody completes a bush with every species, and `nobody` cannot score.
# `verify` finds: no-rule-fails
rulebook: The perfect photo
says: The last player to complete a bush with all five species gets 10 at the end.
extends: safari

counters:
  photographer: nobody
rules:
  new take-photo:
    when: bush completed
    if: distinct(animal, it) == 5
    do: photographer = player
  new pay-photographer:
    when: game ends
    do: photographer scores 10
