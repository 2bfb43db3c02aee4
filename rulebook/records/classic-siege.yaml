record: A besieged city, its field, and an escape
rules: classic-siege
players: 2
draws:
  tiles: [besiegers-5, U, E, cathars-1, B, U]
turns:
  - place besiegers-5 0,-1 270; claim 0,-1:S
  - place U 1,0 0; claim 1,0:N
  - place E -1,-1 90 => 3 0
  - place cathars-1 0,1 180; claim 0,1:S; not escape 0,1:S meeple:p2
  - place B 1,1 0
  - place U 2,0 0; escape 0,1:S meeple:p2
expect:
  final: [3, 6]
