record: Two big bushes in a row earn one more turn
rules: ../house-rules/second-wind.yaml
players: 2
draws:
  tiles: [band-G, band-G, band-L, band-Z, cap-M, cap-M, end-Z]
turns:
  - place band-G 0,1 90
  - place band-G 0,2 90
  - place band-L 2,-1 90
  - place band-Z 2,-2 90
  - place cap-M 0,3 270; claim 0,3:N => 8 0     # 6 for three species, and 2 birds
  - place cap-M 2,-3 90; claim 2,-3:S => 17 0   # the first player again: three species and 3 birds
  - place end-Z 1,1 270; claim 1,1:N => 17 3    # but not a third time
