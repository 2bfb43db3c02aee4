# The 12 tiles of the expansion Bridges, Castles & Bazaars. Unofficial.
# Credit: faces and counts are those listed by JCloisterZone (github.com/farin/JCloisterZone-Client).
tileset: "Carcassonne: Bridges, Castles & Bazaars"
extends: classic-expandable

symbols: [bazaar]
icons:
  bazaar: tent

tiles:
  bridges-1: 2 x city N-E-S-W; with bazaar
  bridges-2: 1 x city W; city N; city E; road S to city E
  bridges-3: 1 x city E-W; with bazaar
  bridges-4: 1 x city W with outskirts; garden; road E to city; field N beside W; field ENE beside W; field ESE-S beside W
  bridges-5: 1 x city N; road S; with bazaar
  bridges-6: 1 x with bazaar
  bridges-7: 1 x city E-W; monastery
  bridges-8: 1 x monastery; road E-W
  bridges-9: 1 x road S with inn; with bazaar
  bridges-10: 1 x road N; road S; field SSW-W-NNW; field NNE-E-SSE; with bazaar
  bridges-11: 1 x road N; road S with inn; field SSW-W-NNW; field NNE-E-SSE; with bazaar
