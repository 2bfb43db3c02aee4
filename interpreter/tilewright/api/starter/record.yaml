# yaml-language-server: $schema=.schemas/record.json
# A record is a saved game, or a test that you type. Run it with: tilewright replay record.yaml
record: A pride on the first trail
rules: ./house-rule.yaml
players: 2

# What comes out of each bag, in order.
draws:
  tiles: [pride, cap-G]
  tokens: [zebra, zebra, monkey, elephant]

# One line a turn. A square is x,y: x grows east, y grows south. After `=>` stand the scores that you expect.
turns:
  # 5 for the ranger; 6 for monkey, lion and the zebra token; 2 for the pride.
  - place pride 3,0 180; return-ranger 4,0; claim 3,0:W; boost 3,0:W zebra => 13 0
  # 3 for elephant and giraffe.
  - place cap-G 0,1 270; claim 0,1:N => 13 3

expect:
  final: [14, 5]       # as if the game ended here: each token in hand pays 1
