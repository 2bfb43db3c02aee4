rulebook: Cooperative Safari
says: You all win together, or lose together.
extends: safari

parameters:
  target: {value: 60, says: Points that every player must reach}
game:
  winners:
    says: Everyone wins if the lowest score reaches {target}. Otherwise everyone loses.
    value: players if min(score(p) for p in players) >= target else []
