# The 5 tiles of the expansion King & Robber. Unofficial.
# Credit: faces and counts are those listed by JCloisterZone (github.com/farin/JCloisterZone-Client).
tileset: "Carcassonne: King & Robber"
extends: classic-expandable

tiles:
  king-1: 1 x city N; monastery
  king-2: 1 x city N; garden; road W to city
  king-3: 1 x city N; road W to city; road E-S
  king-4: 1 x city N-W; road E to city; road S to city; field ENE beside N; field ESE beside N; field SSE beside N; field SSW beside N
  king-5: 1 x city E-W; city N-S over city; field beside N-E; field beside N-E
