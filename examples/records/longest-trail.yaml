record: Longer takes the title, and as long does not
rules: ../house-rules/longest-trail.yaml
players: 2
draws:
  tiles: [end-Z, baobab, straight-L, end-E, end-G, straight-baobab-E, end-G]
turns:
  - place end-Z 3,0 180; return-ranger 4,0 => 3 0    # the first player completes a trail of 2
  - place baobab 1,-1 0
  - place straight-L 1,1 90
  - place end-E 1,2 270                              # the second player completes one of 3
  - place end-G 0,-1 270
  - place straight-baobab-E 0,-2 90
  - place end-G 0,-3 90                              # the first player does too, but later
expect:
  final: [5, 12]    # a ranger; the longest trail; two tokens each
