record: The first two of three are tied
rules: ../house-rules/last-seat-wins-draws.yaml
players: 3
draws:
  tiles: [end-Z, cap-M]
turns:
  - place end-Z 1,1 270; claim 1,1:N => 3 0 0
  - place cap-M 0,1 270; claim 0,1:N => 3 3 0
expect:
  final: [5, 5, 2]
  winners: [2]
