record: Each player has six meeples
rules: safari
players: 2
draws:
  tiles: [end-E, baobab, end-G, baobab, end-G, cap-M, end-Z, cap-M, cap-G, cap-L, cap-Z, straight-L, bend-E]
  tokens: [lion, zebra, monkey, giraffe]
turns:
  - place end-E 0,-1 0; claim 0,-1:E
  - place baobab 0,-2 0
  - place end-G 0,-3 0; claim 0,-3:E
  - place baobab 0,-4 0
  - place end-G 0,-5 0; claim 0,-5:E
  - place cap-M 0,-6 0
  - place end-Z 0,-7 0; claim 0,-7:E
  - place cap-M 0,-8 0
  - place cap-G 0,-9 0; claim 0,-9:E
  - place cap-L 0,-10 0
  - place cap-Z 0,-11 0; claim 0,-11:E
  - place straight-L 0,-12 0
  - place bend-E 0,-13 180; not claim 0,-13:E; not dig 0,-13:SW lion
