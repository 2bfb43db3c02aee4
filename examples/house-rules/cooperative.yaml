rulebook: Cooperative Safari
extends: safari

parameters:
  target: 60
game:
  winners:
    says: Everyone wins if the lowest score reaches {target}. Otherwise everyone loses.
    value: players if min(score(p) for p in players) >= target else []
