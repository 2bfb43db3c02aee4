record: A tie halves each player's points
rules: safari
players: 2
draws:
  tiles: [straight-L, cap-end-baobab-ME, bend-E, bend-G]
  tokens: [lion, zebra, monkey, giraffe]
turns:
  - place straight-L 1,1 90; claim 1,1:N
  - place cap-end-baobab-ME 0,1 270; claim 0,1:S
  - place bend-E 0,2 180
  # Four species pay 10, and with the token five pay 15.
  - place bend-G 1,2 90; p1 boost 1,2:N zebra => 7 5
expect:
  final: [8, 7]
  winners: [1]
