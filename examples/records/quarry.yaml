record: One right guess and one wrong
rules: ../bolder-rules/quarry.yaml
draws:
  tiles: [cap-M, end-Z, baobab]
  cards: [lion, elephant, giraffe, zebra]
turns:
  - keep elephant; p2 keep giraffe
  - place cap-M 0,1 270; accuse p2 giraffe => 5 0      # closes the elephant's bush
  - place end-Z 1,1 270; accuse p1 lion => 5 -3        # closes the giraffe's trail
  - place baobab 0,-1 0; not accuse p2 zebra => 5 -3
expect:
  final: [9, -1]  # 2 tokens each; p1 has 2 for an elephant; p2 lost the card
