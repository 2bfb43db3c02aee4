record: What one player leaves, the next can take
rules: ../house-rules/tile-market.yaml
players: 2
draws:
  tiles: [end-Z, band-G, cap-M, cap-L, baobab]
turns:
  - not place cap-L 0,1 270; place cap-M 0,1 270; claim 0,1:N => 3 0
  - place end-Z 1,1 270; claim 1,1:N => 3 3
  - place cap-L 2,-1 90; claim 2,-1:S => 5 3    # 1 for the lion and 1 for the bird
