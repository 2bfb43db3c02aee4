record: Five species from two features
rules: ../house-rules/photo-album.yaml
players: 2
draws:
  tiles: [cap-M, baobab, straight-L, baobab, end-Z, end-E, cap-G]
turns:
  - place cap-M 0,1 270; claim 0,1:N => 3 0    # elephant and monkey
  - place baobab 0,-1 0
  - place straight-L 1,1 90; claim 1,1:N
  - place baobab 0,-2 0
  - place end-Z 1,2 270 => 19 0                # 6 for giraffe, lion and zebra, and 10 for the album
  - place end-E 0,-3 0
  - place cap-G 2,-1 90; claim 2,-1:S => 21 0  # the album pays once
