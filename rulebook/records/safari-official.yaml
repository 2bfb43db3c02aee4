record: A tie pays both players in full
rules: safari-official
players: 2
draws:
  tiles: [straight-L, cap-end-baobab-ME, bend-E, bend-Z]
turns:
  - place straight-L 1,1 90; claim 1,1:N
  - place cap-end-baobab-ME 0,1 270; claim 0,1:S
  - place bend-E 0,2 180
  - place bend-Z 1,2 90 => 15 15    # five species
