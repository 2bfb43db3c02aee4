# The 24 tiles of the expansion Traders & Builders: 9 wine, 6 grain and 5 cloth. Unofficial.
# Credit: faces and counts are those listed by JCloisterZone (github.com/farin/JCloisterZone-Client).
tileset: "Carcassonne: Traders & Builders"
extends: classic-expandable

symbols:
  goods: [cloth, grain, wine]

tiles:
  traders-1: 1 x city N-W with grain
  traders-2: 1 x city N-W with wine
  traders-3: 1 x city E-W with cloth; city S; field N beside E; field beside E-S
  traders-4: 1 x city E-W with wine; city S; field N beside E; field beside E-S
  traders-5: 1 x city N-E-W with grain
  traders-6: 1 x city N-W with cloth; city S; city E; field beside N-E-S
  traders-7: 1 x city N-W with cloth; road E to city; road S to city; field ENE beside N; field ESE beside N; field SSE beside N; field SSW beside N
  traders-8: 1 x city N-W with wine; garden; road S to city; road E to city
  traders-9: 1 x city N-W with cloth; city S; road E to city N
  traders-10: 1 x city N-W with grain; city S; road E to city N
  traders-11: 1 x city N-W with cloth; garden; road E to city
  traders-12: 1 x city N-W with wine; road E to city; field ENE beside N; field ESE beside N; field S beside N
  traders-13: 1 x city N-E-W with wine; road S to city
  traders-14: 1 x city N-W with wine; city E-S; field beside N-E
  traders-15: 1 x city E-W with wine
  traders-16: 1 x city N; road E to city
  traders-17: 1 x city E-W with grain; road S to city
  traders-18: 1 x city E-W with wine; road S to city
  traders-19: 1 x city E-W with wine; road N to city; road S to city
  traders-20: 1 x monastery; road E to monastery; road S to monastery; road W to monastery
  traders-21: 1 x city N-W with grain; road S to city
  traders-22: 1 x city N-W with grain; road S to city; field SSW beside N; field SSE beside N; field E beside N
  traders-23: 1 x city N; road S to city; road W; field WNW beside N; field SSW-WSW; field E-SSE beside N
  traders-24: 1 x road N-S; road E-W over road
