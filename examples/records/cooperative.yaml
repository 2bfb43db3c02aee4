record: Everyone wins, though the scores differ
rules: ../house-rules/cooperative.yaml
players: 2
set: {ranger_points: 58}
draws:
  tiles: [end-Z, baobab]
turns:
  - place end-Z 3,0 180; return-ranger 4,0; claim 3,0:W => 61 0
  - place baobab -1,0 0; return-ranger -2,0 => 61 58
expect:
  final: [63, 60]    # the lower score just reaches the target of 60
  winners: [1, 2]
