record: The only meeple comes back, and goes out again
rules: ../house-rules/recall.yaml
players: 2
set: {meeples: 1}
draws:
  tiles: [straight-L, baobab, baobab, end-E, cap-M]
turns:
  - place straight-L 1,1 90; claim 1,1:N
  - place baobab 0,-1 0; not recall 1,1:N
  - place baobab 0,-2 0; recall 1,1:N => 0 0
  - place end-E 1,2 270; claim 1,2:N => 0 6    # giraffe, lion and elephant
  - place cap-M 0,1 270; claim 0,1:N => 3 6
