record: Birds in bushes, completed or not
rules: safari
players: 2
draws:
  tiles: [cap-baobab, cap-M, band-G, bend-G]
  tokens: [lion, zebra, monkey, giraffe]
turns:
  - place cap-baobab 2,-1 90; claim 2,-1:S => 1 0    # no species, and a bird
  - place cap-M 0,1 270; claim 0,1:N; boost 0,1:N giraffe => 1 6    # elephant, monkey and the token
  - place band-G 0,-1 0; claim 0,-1:E => 1 6
  - place bend-G 1,1 180; claim 1,1:N => 1 6
expect:
  final: [5, 9]    # a giraffe, a bird and two tokens; two giraffes and a token
