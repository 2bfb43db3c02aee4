# The mistake: nothing asks whether the player can pay.
# `verify` finds: nobody is in debt
rulebook: Permits
says: Moving a ranger costs 2 points.
extends: safari

rules:
  new pay-permit: {when: after move-ranger, do: player scores -2 for "a permit"}
invariants:
  nobody is in debt: all(score(p) >= 0 for p in players)
