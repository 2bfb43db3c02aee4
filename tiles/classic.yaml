# The tiles of classic Carcassonne: 71 in the deck, and a fourth D to start from. Unofficial.
#
# Credit: faces and counts agree between JCloisterZone (github.com/farin/JCloisterZone) and two other engines.
# To check a box against this list: it has 24 faces, 10 pennants and 6 monasteries. Fields are derived.
tileset: Carcassonne

terrains:
  field: ground
  city: area
  road: path
  monastery: site

symbols:
  pennant: [pennant]

colours:
  field: "#9fcb6b"
  city: "#dba76a"
  road: "#f3ecd9"
styles:
  city: built
  road: built
icons:
  monastery: church
  pennant: shield

start:
  0,0: city N; road E-W

tiles:
  A: 2 x monastery; road S to monastery
  B: 4 x monastery
  C: 1 x city N-E-S-W with pennant
  D: 3 x city N; road E-W
  E: 5 x city N
  F: 2 x city E-W with pennant
  G: 1 x city E-W
  H: 3 x city N; city S
  I: 2 x city N; city W
  J: 3 x city N; road E-S
  K: 3 x city N; road S-W
  L: 3 x city N; road E to junction; road S to junction; road W to junction
  M: 2 x city N-W with pennant
  N: 3 x city N-W
  O: 2 x city N-W with pennant; road E-S
  P: 3 x city N-W; road E-S
  Q: 1 x city N-E-W with pennant
  R: 3 x city N-E-W
  S: 2 x city N-E-W with pennant; road S to city
  T: 1 x city N-E-W; road S to city
  U: 8 x road E-W
  V: 9 x road S-W
  W: 4 x road E to junction; road S to junction; road W to junction
  X: 1 x road N to junction; road E to junction; road S to junction; road W to junction
