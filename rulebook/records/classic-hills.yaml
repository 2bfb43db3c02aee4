record: A hill breaks a tie, a flock is gathered and a wolf comes
rules: classic-hills
players: 2
draws:
  tiles: [hills-3, U, U, E, G, U, B, U, U, U, U]
  flock: [sheep3, sheep2, wolf]
turns:
  - place hills-3 0,-1 180; claim 0,-1:S
  - place U 1,0 0; deploy shepherd 1,0:S
  - place U 2,0 0
  - place E 2,-1 270; claim 2,-1:W
  - place G 1,-1 0 => 8 0
  - place U 3,0 0; grow-flock 3,0:S
  - place B 0,1 0; not deploy shepherd 0,1:N
  - place U -1,0 0; gather-flock -1,0:S => 8 5
  - place U -2,0 0; deploy shepherd -2,0:S
  - place U -3,0 0
  - place U -4,0 0; not gather-flock -4,0:S
expect:
  final: [8, 5]
