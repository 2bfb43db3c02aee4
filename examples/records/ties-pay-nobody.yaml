record: One meeple each on a trail of five species
rules: ../house-rules/ties-pay-nobody.yaml
players: 2
draws:
  tiles: [straight-L, cap-end-baobab-ME, bend-E, bend-Z, cap-G]
turns:
  - place straight-L 1,1 90; claim 1,1:N
  - place cap-end-baobab-ME 0,1 270; claim 0,1:S
  - place bend-E 0,2 180
  - place bend-Z 1,2 90 => 0 0
  - place cap-G 2,-1 90; claim 2,-1:S => 2 0    # with no tie: 1 for the giraffe and 1 for the bird
