record: Over after 36 tiles
rules: ../house-rules/short-game.yaml
players: 2
draws:
  tiles: [
    baobab, baobab, end-baobab-E, end-E, end-G, end-G, end-Z, straight-baobab-M, straight-baobab-E,
    straight-baobab-L, straight-L, cap-end-baobab-M, cap-end-baobab-ME, cap-end-baobab-ZZ, cap-M, cap-M, cap-G,
    cap-L, cap-Z, cap-baobab-E, cap-baobab-L, cap-baobab-Z, cap-baobab, facing-caps-baobab-ML,
    facing-caps-baobab-ML, facing-caps-baobab-L, band-G, band-G, band-L, band-Z, bend-E, bend-G, bend-G, bend-L,
    bend-Z, bend-baobab-M]
turns:
  - place baobab 0,-1 0
  - place baobab 0,-2 0
  - place end-baobab-E 0,-3 0
  - place end-E 0,-4 0
  - place end-G 0,-5 0
  - place end-G 0,-6 0
  - place end-Z 0,-7 0
  - place straight-baobab-M 0,-8 0
  - place straight-baobab-E 0,-9 0
  - place straight-baobab-L 0,-10 0
  - place straight-L 0,-11 0
  - place cap-end-baobab-M 0,-12 0
  - place cap-end-baobab-ME 0,-13 0
  - place cap-end-baobab-ZZ 0,-14 0
  - place cap-M 0,-15 0
  - place cap-M 0,-16 0
  - place cap-G 0,-17 0
  - place cap-L 0,-18 0
  - place cap-Z 0,-19 0
  - place cap-baobab-E 0,-20 0
  - place cap-baobab-L 0,-21 0
  - place cap-baobab-Z 0,-22 0
  - place cap-baobab 0,-23 0
  - place facing-caps-baobab-ML 0,-24 0
  - place facing-caps-baobab-ML 0,-25 0
  - place facing-caps-baobab-L 0,-26 0
  - place band-G 0,-27 0
  - place band-G 0,-28 0
  - place band-L 0,-29 0
  - place band-Z 0,-30 0
  - place bend-E 0,-31 90
  - place bend-G 0,-32 0
  - place bend-G 0,-33 90
  - place bend-L 0,-34 0
  - place bend-Z 0,-35 90
  - place bend-baobab-M 0,-36 0
expect:
  scores: [2, 2]    # nothing was claimed, and final scoring has paid for two tokens each
