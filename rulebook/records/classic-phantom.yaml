record: A phantom follows a meeple
rules: classic-phantom
players: 2
draws:
  tiles: [J, U]
turns:
  - place J 0,-1 180; claim 0,-1:S; add-phantom 0,-1:N => 4 0
  - place U 1,0 0; deploy phantom 1,0:E; not add-phantom 1,0:S
expect:
  final: [5, 2]
