record: A mayor counts a pennant, and a wagon drives on
rules: classic-abbey
players: 2
draws:
  tiles: [F, W, E, A]
turns:
  - place F 0,-1 90; not deploy mayor 0,-1:ENE; deploy mayor 0,-1:N
  - place W 1,0 0; not deploy wagon 1,0:NNW; deploy wagon 1,0:W
  - place E 0,-2 180 => 8 0
  - place A -1,0 270; not move-wagon -1,0:monastery; move-wagon 1,0:E => 8 3
expect:
  final: [8, 4]
