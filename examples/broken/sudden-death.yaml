# The mistake: once the tiles have run out, nobody can score, so a tie is never broken.
# `verify` finds: game-ends
rulebook: Sudden death
says: If the lead is shared when the tiles run out, play goes on until it is not.
extends: safari

game:
  over: inherited and count(score(p) == max(score(q) for q in players) for p in players) == 1
