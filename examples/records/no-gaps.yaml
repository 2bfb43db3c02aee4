record: The square north of the start may not be shut in
rules: ../house-rules/no-gaps.yaml
players: 2
draws:
  tiles: [baobab, cap-M, baobab, cap-G]
turns:
  - place baobab 0,-1 0
  - place cap-M 2,-1 90
  - place baobab 0,-2 0
  - not place cap-G 1,-2 0; place cap-G 1,-1 270
