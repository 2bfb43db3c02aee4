record: A castle scores a road that is nobody's
rules: classic-bridges
players: 2
draws:
  tiles: [E, W, W]
turns:
  - place E 0,-1 180; claim 0,-1:S; fortify 0,-1:S => 0 0
  - place W -1,0 0
  - place W 1,0 0 => 3 0
expect:
  final: [3, 0]
