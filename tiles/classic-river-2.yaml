# The 12 tiles of the expansion The River II. The spring takes the place of the start tile. Unofficial.
# Credit: faces and counts are those listed by JCloisterZone (github.com/farin/JCloisterZone-Client).
tileset: "Carcassonne: The River II"
extends: classic-expandable

terrains:
  river: path
styles:
  river: water

start:
  0,0: river E

tiles:
  stream-1: 1 x city E; river W to city
  volcano-lake: 1 x river W; with volcano
  fork: 1 x river W to junction; river N to junction; river E to junction
  stream-2: 1 x city E-W over river; river N-S; field NNE-SSE beside E; field NNW-SSW beside E
  stream-3: 1 x monastery; river E-W
  stream-4: 1 x road E-W over river with inn; river N-S
  stream-5: 1 x city N; road S to city over river; river E-W
  stream-6: 1 x garden; river S-W
  stream-7: 1 x city N-W with pennant; river E-S
  stream-8: 1 x river N-W; field NNE-E-S-WSW with herd; field NNW-WNW
  stream-9: 1 x road N-E; river S-W
