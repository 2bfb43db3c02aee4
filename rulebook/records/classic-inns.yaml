record: A road with an inn
rules: classic-inns
players: 2
draws:
  tiles: [inns-15, W, W]
turns:
  - place inns-15 1,0 0; claim-big 1,0:E
  - place W 2,0 0
  - place W -1,0 0 => 8 0    # four tiles, at 2 each
