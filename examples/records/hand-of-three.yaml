record: Any tile of the hand, and none of another's
rules: ../house-rules/hand-of-three.yaml
players: 2
draws:
  tiles: [end-Z, band-G, cap-M, end-E, cap-L, baobab, corner-E, band-Z]
turns:
  # The first player holds end-Z, band-G and cap-M, and draws corner-E.
  - not place cap-L 0,1 270; place cap-M 0,1 270; claim 0,1:N => 3 0
  - not place end-Z 1,1 270; place end-E 1,1 270; claim 1,1:N => 3 3
  - place corner-E 2,-1 90 => 3 3
