record: The road can be claimed, and the fields cannot
rules: ../house-rules/no-farmers.yaml
players: 2
draws:
  tiles: [U]
turns:
  - place U 1,0 0; not claim 1,0:N; not claim 1,0:S; claim 1,0:E
expect:
  final: [2, 0]
