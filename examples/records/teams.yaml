record: Partners outvote a rival, and are paid once
rules: ../bolder-rules/teams.yaml
players: 4
draws:
  tiles: [straight-L, straight-baobab-M, straight-baobab-E, bend-E, bend-G, bend-L, bend-Z, end-G, end-Z]
turns:
  - place straight-L 0,-1 0; claim 0,-1:E
  - place straight-baobab-M 0,-2 0; claim 0,-2:E
  - place straight-baobab-E 0,-3 0; claim 0,-3:E
  - place bend-E 1,-1 90
  - place bend-G 1,-2 0
  - place bend-L -1,-2 180
  - place bend-Z -1,-3 270
  - place end-G -1,-1 0
  - place end-Z 1,-3 180 => 15 0 0 0    # all five species
expect:
  final: [17, 2, 2, 2]    # two tokens each
  winners: [1, 3]
