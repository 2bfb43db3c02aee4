record: The row slides down
rules: ../house-rules/priced-market.yaml
players: 2
draws:
  tiles: [baobab, end-Z, band-G, cap-M, end-E, cap-L, band-Z]
turns:
  - place end-E 0,-1 0 => -4 0                  # the fifth tile costs 4
  - place baobab 0,-2 0 => -4 0                 # the first is free
  - place cap-M 0,1 270; claim 0,1:N => -3 0    # now third, so it costs 2; the bush pays 3
