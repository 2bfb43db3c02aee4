record: The spent lion is drawn again
rules: ../house-rules/recycled-tokens.yaml
players: 2
set: {tokens_per_species: 1}
draws:
  tiles: [end-Z, baobab]
  tokens: [lion, zebra, monkey, giraffe, elephant, lion]
turns:
  - place end-Z 1,1 270; claim 1,1:N; boost 1,1:N lion => 6 0
  - place baobab 0,-1 0; claim 0,-1:baobab => 6 0
expect:
  final: [7, 4]    # one token and four
