record: Ten points, and two meeples against one
rules: ../house-rules/head-start.yaml
players: 2
set: {meeples: 1}
draws:
  tiles: [end-E, end-G, end-G, end-Z]
turns:
  - place end-E 0,-1 0; claim 0,-1:E => 10 0
  - place end-G 0,-2 0; claim 0,-2:E
  - place end-G 0,-3 0; claim 0,-3:E
  - place end-Z 0,-4 0; not claim 0,-4:E
expect:
  final: [14, 3]    # 1 for each claimed animal and each token
