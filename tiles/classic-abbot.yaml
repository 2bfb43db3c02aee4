# The second edition of classic Carcassonne has a garden on 8 of its tiles. Unofficial.
# Credit: faces and counts are those listed by JCloisterZone (github.com/farin/JCloisterZone-Client).
tileset: "Carcassonne: The Abbot"
extends: classic-expandable

tiles:
  E: 4
  E-garden: 1 x like E; garden
  H: 2
  H-garden: 1 x like H; garden
  I: 1
  I-garden: 1 x like I; garden
  M: 1
  M-garden: 1 x like M; garden
  N: 2
  N-garden: 1 x like N; garden
  R: 2
  R-garden: 1 x like R; garden
  U: 7
  U-garden: 1 x like U; garden
  V: 8
  V-garden: 1 x like V; garden
