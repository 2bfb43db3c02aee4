rulebook: The lowest score wins
extends: safari
game:
  winners: p for p in players if score(p) == min(score(q) for q in players)
