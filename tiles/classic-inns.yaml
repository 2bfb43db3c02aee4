# The 18 tiles of the expansion Inns & Cathedrals. Unofficial.
# inns-3, inns-5 and inns-7 spell their fields out, because their sides do not settle them.
tileset: "Carcassonne: Inns & Cathedrals"
extends: classic

symbols:
  inn: [inn]
  cathedral: [cathedral]
icons:
  inn: beer
  cathedral: castle

tiles:
  inns-1: 2 x city N-E-S-W with cathedral
  inns-2: 1 x monastery; road W to monastery; road E to monastery
  inns-3: 1 x city N; city E; city S; city W; field beside N-E-S-W
  inns-4: 1 x city N; city E; city W
  inns-5: 1 x city N; city S; road E to junction; road W to junction; field ENE beside N; field WNW beside N; field ESE beside S; field WSW beside S
  inns-6: 1 x city N-W with pennant; city S
  inns-7: 1 x city N; field ENE-ESE beside N; field SSE-SSW-WSW-WNW beside N
  inns-8: 1 x city N; road S to city
  inns-9: 1 x city N-W; road E to city
  inns-10: 1 x city E-W with pennant; road N to city; road S to city
  inns-11: 1 x city N-W; road S to city with inn
  inns-12: 1 x city N; road S-W with inn
  inns-13: 1 x city N-W with pennant; road E-S with inn
  inns-14: 1 x road E to junction with inn; road S to junction; road W to junction
  inns-15: 1 x road E-W with inn
  inns-16: 1 x road S-W with inn
  inns-17: 1 x road N-W; road E-S
