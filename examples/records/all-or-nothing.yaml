record: An unfinished trail and bush
rules: ../house-rules/all-or-nothing.yaml
players: 2
draws:
  tiles: [straight-L, band-G]
turns:
  - place straight-L 1,1 90; claim 1,1:N
  - place band-G 0,1 90; claim 0,1:N
expect:
  final: [2, 2]    # only the tokens
