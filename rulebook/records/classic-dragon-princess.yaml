record: The princess empties a city, and a portal leads back into it
rules: classic-dragon
players: 2
draws:
  tiles: [G, dragon-20, dragon-8, E]
turns:
  - place G 0,-1 90; claim 0,-1:N
  - place dragon-20 0,-2 270; seduce 0,-1:N meeple:p1
  - place dragon-8 1,0 0; deploy meeple 0,0:N
  - place E -1,-2 90 => 8 0
expect:
  final: [8, 0]
