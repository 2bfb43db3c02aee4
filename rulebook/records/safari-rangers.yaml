record: Rangers are met, returned and moved
rules: safari
players: 2
draws:
  tiles: [baobab, baobab, end-E]
turns:
  - not place end-E 0,-1 0; place baobab -1,0 0; return-ranger -2,0; not move-ranger 3,0 -2,0; move-ranger 3,0 0,-1 => 3 0
  - place baobab 0,-1 0; return-ranger 0,-2 => 3 3
  - place end-E 3,0 180 => 3 3
