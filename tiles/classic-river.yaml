# The 12 tiles of the expansion The River. The spring takes the place of the start tile. Unofficial.
# river-3 spells its fields out, because its sides do not settle them.
tileset: "Carcassonne: The River"
extends: classic

terrains:
  river: path
styles:
  river: water

start:
  0,0: river E

tiles:
  lake: 1 x river W
  river-1: 1 x city N; city S; river E-W
  river-2: 1 x city N; river E-W; road S to city over river
  river-3: 1 x monastery; river E-W; road S over river; field WNW-NNW-NNE-ENE; field ESE-SSE; field SSW-WSW
  river-4: 1 x river N-S; road E-W over river
  river-5: 2 x river E-W
  river-6: 1 x city N-W; river E-S
  river-7: 1 x road N-E; river S-W
  river-8: 2 x river S-W
