# The 18 tiles of the expansion Hills & Sheep, and the kinds of its tokens. Unofficial.
# Credit: faces and counts are those listed by JCloisterZone (github.com/farin/JCloisterZone-Client).
tileset: "Carcassonne: Hills & Sheep"
extends: classic-expandable

symbols:
  hill: [hill]
  vineyard: [vineyard]
  sheep: [sheep1, sheep2, sheep3, sheep4]   # tokens that show so many sheep
  wolf: [wolf]
icons:
  hill: mountain
  vineyard: grapes
  sheep1: ./icons/sheep1.svg
  sheep2: ./icons/sheep2.svg
  sheep3: ./icons/sheep3.svg
  sheep4: ./icons/sheep4.svg

tiles:
  hills-1: 2 x city N with outskirts; field SSW-W beside N; field E-SSE beside N; with vineyard
  hills-2: 2 x city N-W; city E sharing N; with vineyard
  hills-3: 1 x city N-W; with hill
  hills-4: 1 x city N; city W; with hill
  hills-5: 1 x city N-W; with vineyard
  hills-6: 1 x city N; city S; with hill
  hills-7: 1 x city W with outskirts; city E with outskirts; field N beside E-W; field S beside E-W; with vineyard
  hills-8: 1 x city N; road S to city; with hill
  hills-9: 1 x city N; road E-S; with hill
  hills-10: 1 x city N; monastery; road E-S
  hills-11: 1 x monastery; road S to monastery; road N-E
  hills-12: 1 x city N; city W; road S to city N; with vineyard
  hills-13: 1 x road N to junction; road S to junction; with hill
  hills-14: 1 x garden; road W to junction; road S to junction; with hill
  hills-15: 1 x city N; road S-W; with hill
  hills-16: 1 x road E-W; road S; with vineyard
