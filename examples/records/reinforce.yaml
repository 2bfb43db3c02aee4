record: A second meeple on one's own trail
rules: ../house-rules/reinforce.yaml
players: 2
draws:
  tiles: [straight-L, straight-baobab-M, straight-baobab-E]
turns:
  - place straight-L 1,1 90; claim 1,1:N
  - place straight-baobab-M 1,2 90; not claim 1,2:N
  - place straight-baobab-E 1,3 90; claim 1,3:N
expect:
  final: [6, 2]    # four animals, paid once however many meeples; two tokens each
