# The 18 tiles of the expansion The Tower. Unofficial.
# Credit: faces and counts are those listed by JCloisterZone (github.com/farin/JCloisterZone-Client).
tileset: "Carcassonne: The Tower"
extends: classic-expandable

terrains:
  tower: site
shapes:
  floor: tower

tiles:
  tower-1: 2 x city N; tower
  tower-2: 1 x garden; tower
  tower-3: 1 x tower; monastery
  tower-4: 1 x tower; road S to tower; road W to tower; garden
  tower-5: 1 x tower; road N to tower; road E to tower; road W to tower
  tower-6: 1 x tower; road N-W; road E-S
  tower-7: 1 x tower; road N to tower; road E to tower; road S to tower; road W to tower
  tower-8: 1 x city E-W; tower; road N-S over city
  tower-9: 1 x city N; tower; road S to tower; field SSW-W beside N; field E-SSE beside N
  tower-10: 1 x city N; tower; road S-W
  tower-11: 1 x city N; tower; road E-W; field WNW beside N; field ENE beside N; field ESE-S-WSW
  tower-12: 1 x city N-W; tower
  tower-13: 1 x city N-W; tower; road E to city; field ENE beside N; field ESE beside N; field S beside N
  tower-14: 1 x city N; city W; tower
  tower-15: 1 x city N; city S; tower; road E-W
  tower-16: 1 x city N-E-W; tower; road S to city
  tower-17: 1 x city N-E-W with pennant; city S; tower; field beside N-S
