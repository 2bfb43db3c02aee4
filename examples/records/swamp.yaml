record: Swamps with no crocodile, with two, and with one
rules: ../house-rules/swamp.yaml
players: 2
draws:
  tiles: [swamp-cap, swamp-cap, swamp-cap-crocodile, swamp-cap-crocodile, swamp-cap, swamp-band, swamp-cap]
turns:
  - place swamp-cap 0,-1 0; claim 0,-1:N
  - place swamp-cap 0,-2 180 => 4 0
  - place swamp-cap-crocodile 0,-3 0; claim 0,-3:N
  - place swamp-cap-crocodile 0,-4 180 => 4 0    # 4 less 6, but at least 0
  - place swamp-cap 0,-5 0
  - place swamp-band 0,-6 0; claim 0,-6:N
  - place swamp-cap 0,-7 180 => 4 3              # 6 less 3
