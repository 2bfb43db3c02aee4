record: Trails of one, two and three species, and a token for a fourth
rules: safari
players: 2
draws:
  tiles: [end-G, end-Z, bend-E, bend-G, bend-G, bend-Z, baobab, end-E]
  tokens: [lion, zebra, monkey, giraffe]
turns:
  # A giraffe meets the start's giraffe.
  - place end-G 1,1 270; claim 1,1:N => 1 0
  # A ranger pays 3, and a monkey with a zebra 3.
  - not place end-Z 3,0 0; place end-Z 3,0 180; not return-ranger -1,0; return-ranger 4,0; claim 3,0:W; not boost 3,0:W monkey => 1 6
  - place bend-E 0,-1 180 => 1 6
  - place bend-G 1,-1 90; claim 1,-1:N => 1 6
  - place bend-G 1,-2 0; not claim 1,-2:S => 1 6
  # A loop of elephant, giraffe and zebra, and a monkey token: four species.
  - place bend-Z 0,-2 270; boost 0,-2:S monkey => 1 16
expect:
  final: [3, 17]    # two tokens, and one
