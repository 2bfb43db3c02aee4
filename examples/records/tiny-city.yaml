record: Cities of two tiles and of three
rules: ../house-rules/tiny-city.yaml
players: 2
draws:
  tiles: [E, E, G, E]
turns:
  - place E 0,-1 180; claim 0,-1:S => 2 0
  - place E 0,1 180; claim 0,1:S
  - place G 0,2 90
  - place E 0,3 0 => 2 6
