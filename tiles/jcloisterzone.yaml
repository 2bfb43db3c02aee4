# The second edition's gardens on tiles of `classic-inns` and `classic-river`, for saved games that have them.
tileset: "Carcassonne, as set up in JCloisterZone"
extends: classic-expandable

terrains:
  river: path

tiles:
  inns-3-garden: 0 x city N; city E; city S; city W; garden; field beside N-E-S-W
  inns-15-garden: 0 x road E-W with inn; garden
  river-8-garden: 0 x river S-W; garden
