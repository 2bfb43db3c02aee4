record: An abbey fills a gap, and closes a city of one tile
rules: classic-abbey
players: 2
draws:
  tiles: [U, U, E, B, B, B]
turns:
  - place U 1,0 0
  - place U -1,0 0
  - place E 1,1 270; claim 1,1:W
  - place B -1,1 0
  - not place-abbey 0,1; place B -1,2 0
  - place B 0,2 0
  - place-abbey 0,1; claim 0,1:monastery => 2 0
expect:
  final: [10, 0]
