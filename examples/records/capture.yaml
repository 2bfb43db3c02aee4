record: Two meeples capture one
rules: ../bolder-rules/capture.yaml
draws:
  tiles: [straight-L, straight-baobab-M, straight-baobab-E, bend-E, bend-G, bend-L, bend-Z]
turns:
  - place straight-L 0,-1 0; claim 0,-1:E
  - place straight-baobab-M 0,-2 0; claim 0,-2:E
  - place straight-baobab-E 0,-3 0; claim 0,-3:E
  - place bend-E 1,-1 90
  - place bend-G 1,-2 0 => 0 0       # one meeple each
  - place bend-L -1,-2 180
  - place bend-Z -1,-3 270 => 2 0    # two against one
