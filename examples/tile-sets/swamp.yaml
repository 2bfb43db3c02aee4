# A new area and a new symbol. ../house-rules/swamp.yaml says how they score.
tileset: Swamp
extends: safari

terrains:
  swamp: area
symbols:
  crocodile: [crocodile]
colours:
  swamp: "#5fa39a"
styles:
  swamp: water

tiles:
  swamp-cap: 4 x swamp N
  swamp-cap-crocodile: 2 x swamp N with crocodile
  swamp-cap-straight: 2 x swamp N; trail E-W with zebra
  swamp-cap-bend: 1 x swamp N; trail S-W with giraffe
  swamp-and-bush: 2 x swamp N; bush S with monkey
  swamp-by-bush: 1 x swamp N; bush E with bird
  swamp-corner: 2 x swamp N-E
  swamp-corner-crocodile: 1 x swamp N-E with crocodile
  swamp-band: 1 x swamp N-S with crocodile
