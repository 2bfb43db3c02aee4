record: A hole takes each species once, and one token for each savanna corner
rules: safari
players: 2
draws:
  tiles: [corner-E, baobab, baobab, end-E]
  tokens: [lion, zebra, lion, giraffe]
turns:
  - place corner-E 0,-1 0; not dig 0,-1:NE lion; dig 0,-1:NW lion => 3 0
  - place baobab 2,1 0; not extend 0,-1:NW giraffe => 3 0
  - place baobab -1,-1 0 => 3 0
  - place end-E 2,2 0; not extend 0,-1:NW lion; extend 0,-1:NW giraffe => 3 4
