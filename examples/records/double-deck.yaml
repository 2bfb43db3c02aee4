record: A second copy of a single tile, and a twelfth lion
rules: ../house-rules/double-deck.yaml
players: 5
draws:
  tiles: [cap-baobab-L, cap-baobab-L]
  tokens: [lion, lion, lion, lion, lion, lion, lion, lion, lion, lion, lion, lion]
turns:
  - place cap-baobab-L 0,-1 0; claim 0,-1:baobab => 0 0 0 0 0
  - place cap-baobab-L 0,1 270; claim 0,1:N => 0 3 0 0 0
expect:
  final: [4, 5, 2, 2, 2]
