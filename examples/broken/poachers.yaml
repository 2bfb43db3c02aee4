# The mistake: `everything` takes the meeples too, and nobody gets them back.
# `verify` finds: no meeple is lost
rulebook: Poachers
says: Poachers raid a completed bush with four elephants or more, and it pays nothing.
extends: safari

rules:
  new raid:
    before: pay-bush
    when: bush completed
    if: count(elephant, it) >= 4
    do: move everything from it to box
