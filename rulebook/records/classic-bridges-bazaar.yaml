record: One tile is sold, one is bought unopposed, and the last is free
rules: classic-bridges
players: 3
draws:
  tiles: [bridges-6, U, V, B]
turns:
  - place bridges-6 0,1 0; p2 auction U 1; p3 bid 2; p2 sell; p1 auction V 1 => -1 2 -2
  - place B 0,2 0
  - place U 1,0 0
  - place V -1,0 270
expect:
  final: [-1, 2, -2]
