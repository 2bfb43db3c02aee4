# The 12 tiles of the expansion Abbey & Mayor, and the abbey, which is not drawn. Unofficial.
# Credit: faces and counts are those listed by JCloisterZone (github.com/farin/JCloisterZone-Client).
tileset: "Carcassonne: Abbey & Mayor"
extends: classic-expandable

terrains:
  wall: area
colours:
  wall: "#b8574a"
styles:
  wall: built

tiles:
  abbey: 0 x monastery; wall N-E-S-W
  abbey-1: 1 x city N-E-S-W with 2 pennant
  abbey-2: 1 x city N-S with pennant; city E-W over city; field beside N-E; field beside N-E
  abbey-3: 1 x city N with pennant, outskirts; city E-W; field beside N-E; field S beside N-E
  abbey-4: 1 x city N; city W; road E to city N; road S to city W
  abbey-5: 1 x monastery; road N to monastery; road W to monastery; road S to monastery; road E to monastery
  abbey-6: 1 x city N; road W to city
  abbey-7: 1 x city N; road E-S; field SSW-W beside N; field ENE beside N; field ESE-SSE
  abbey-8: 1 x city N; road S-W; field E-SSE beside N; field WNW beside N; field SSW-WSW
  abbey-9: 1 x city W with pennant, outskirts; field N beside W; field E beside W; field S beside W
  abbey-10: 1 x garden; road S
  abbey-11: 1 x road N-E-W
  abbey-12: 1 x city E-W with pennant; road N with underpass; road S with underpass; field S beside E; field NNW beside E; field NNE beside E
