rulebook: Teams of two
says: Partners sit opposite each other, and add up their scores.
extends: safari or classic
game:
  players: 4
  team: seat(player) % 2
define:
  strength(p, f):
    says: Partners' meeples count together.
    value: sum(inherited(q, f) for q in team(p))
  leaders(f):
    says: Where a feature pays the majority, it pays the team with the most meeples in it, once.
    value: p for p in inherited if p == first(q for q in inherited if q in team(p))
