record: Two farmers in two fields beat one in a third
rules: ../house-rules/first-edition-farms.yaml
players: 2
draws:
  tiles: [G, U, E]
turns:
  - place G 0,-1 90; claim 0,-1:E
  - place U 1,0 0; claim 1,0:N
  - place E 0,-2 180; claim 0,-2:N => 0 0
expect:
  final: [4, 0]
