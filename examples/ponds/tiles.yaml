# A tile set that extends nothing. rules.yaml plays with it.
tileset: Ponds

terrains:
  grass: ground
  pond: area
symbols:
  duck: [duck]
styles:
  pond: water

start:
  0,0: pond N

tiles:
  bank: 6 x pond N
  duck-bank: 3 x pond N with duck
  bay: 3 x pond N-E
  channel: 2 x pond N-S with duck
