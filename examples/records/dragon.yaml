record: Each player feeds the other to the dragon
rules: ../bolder-rules/dragon.yaml
draws:
  tiles: [U, F, U, M]
turns:
  - place U 1,0 0; claim 1,0:E => 0 0
  - place F 0,-1 90; claim 0,-1:S; walk 1,0 => 0 2     # a dead end
  - place U -1,0 0; claim -1,0:E => 0 2                # the road is free again
  - place M 0,-2 180; walk 0,0; not p1 walk 1,0; p1 walk 0,-1; walk 0,-2 => 2 2
expect:
  final: [5, 2]   # a road of three; p2's knight was eaten
