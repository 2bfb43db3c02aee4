record: Bridges on the new tile and beside it
rules: classic-bridges
players: 2
draws:
  tiles: [B, A, A, U]
turns:
  - place B 1,0 0; not bridge 1,0 N; bridge 1,0 E; claim 1,0:E
  - place A 2,0 90
  - place A -1,0 270 => 4 0
  # Two bridges cannot cross.
  - not place U 1,1 90; place U 2,1 90; bridge 2,0 N; claim 2,1:N
expect:
  final: [4, 2]
