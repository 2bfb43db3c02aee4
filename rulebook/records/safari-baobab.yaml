record: A baobab gives two tokens when it is claimed, and two when it is surrounded
rules: safari
players: 2
draws:
  tiles: [baobab, baobab, cap-M, end-E, end-G, end-Z]
turns:
  - place baobab 1,-1 0; claim 1,-1:baobab
  - place baobab 0,-1 0
  - place cap-M 2,-1 90
  - place end-E 0,-2 180
  - place end-G 1,-2 270
  - place end-Z 2,-2 0 => 0 0
expect:
  final: [6, 2]
