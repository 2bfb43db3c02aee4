# The mistake: the emptied hole can be filled again, and will not pay its bonus.
# `verify` finds: completes-once
rulebook: The dry season
says: The tokens of a full watering hole go back in the bag.
extends: safari

rules:
  new dry-up:
    when: hole completed
    do: move every animal from it to tokens
