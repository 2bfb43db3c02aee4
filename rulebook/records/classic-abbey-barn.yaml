record: A barn pays its farmers 3 for a city, and its owner 4
rules: classic-abbey
players: 2
draws:
  tiles: [B, U, E, E, B, U, B, B]
turns:
  - place B 0,1 0; claim 0,1:NNW
  - place U 1,0 0
  - place E 1,1 180
  - place E 1,2 0
  - place B 0,2 0; not raise-barn 0,2:NE
  - place U -1,0 0
  - place B -1,1 0; raise-barn -1,1:NE => 3 0
  - place B -1,2 0; not claim -1,2:NNW
expect:
  final: [7, 0]
