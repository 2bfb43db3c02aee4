rulebook: Teams of two
extends: classic
game: {players: 4, team: seat(player) % 2}
define:
  strength(p, f): sum(inherited(q, f) for q in team(p))
  leaders(f): q for q in players if team(q) in inherited
