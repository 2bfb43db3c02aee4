record: A watering hole from the first token to the fourth
rules: safari
players: 2
draws:
  tiles: [baobab, baobab, end-E, end-Z]
  tokens: [lion, zebra, monkey, giraffe]
turns:
  - place baobab 0,-1 0; dig 0,0:NE lion => 3 0
  - place baobab 1,-1 0; not dig 0,0:NE monkey; extend 0,0:NE monkey => 3 4
  - place end-E 0,-2 0; extend 0,0:NE zebra => 8 4
  - place end-Z 0,-3 0; extend 0,0:NE giraffe => 11 10    # 6 for the token, and 3 for the hole's owner
