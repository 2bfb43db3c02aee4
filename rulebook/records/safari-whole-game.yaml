record: The game ends with the 72nd tile
rules: safari
players: 2
draws:
  tiles: [band-ends-LZ, cap-straight-G, cap-right-baobab-Z, baobab, two-ends-MM, straight-baobab-E, cap-M,
    cap-bend-end-EGG, corner-baobab-Z, straight-end-baobab-ZZ, corner-left-LZ, end-baobab-E, corner-right-MG,
    band-G, cap-end-baobab-M, corner-left-EZ, facing-ends-baobab-ZZ, facing-caps-baobab-L, corner-E, cap-G,
    straight-end-baobab-ZZ, cap-left-EL, cap-straight-Z, facing-caps-straight-EEL, cap-Z, cap-end-baobab-ZZ,
    end-E, bend-baobab-M, facing-ends-baobab-LL, bend-end-MM, facing-caps-baobab-ML, cap-baobab,
    facing-caps-baobab-ML, band-Z, end-G, cap-L, end-G, bend-baobab-E, straight-baobab-M, cap-baobab-Z,
    corner-right-ML, bend-E, baobab, corner-left-EE, band-L, cap-bend-ME, bend-baobab-M, cap-end-baobab-ME,
    thicket-M, bend-Z, cap-baobab-L, bend-G, bend-baobab-L, band-G, three-caps-GG, bend-G, end-Z, two-caps-L,
    corner-baobab-G, cap-M, cap-baobab-E, thicket-M, corner-left-EG, straight-baobab-L, straight-L, thicket-G,
    straight-end-baobab-GG, cap-right-G, corner-left-LL, cap-straight-baobab-Z, two-caps-end-MEE, bend-L]
turns:
  - place band-ends-LZ 2,-1 90
  - place cap-straight-G 2,-2 90
  - place cap-right-baobab-Z 2,-3 180
  - place baobab 3,-3 0
  - place two-ends-MM 2,-4 90
  - place straight-baobab-E 2,-5 0
  - place cap-M 2,-6 0
  - place cap-bend-end-EGG 3,-6 180
  - place corner-baobab-Z 2,-7 0
  - place straight-end-baobab-ZZ 1,-7 180
  - place corner-left-LZ 1,-8 270
  - place end-baobab-E 0,-7 0
  - place corner-right-MG 1,-9 90
  - place band-G 1,-10 0
  - place cap-end-baobab-M 1,-11 0
  - place corner-left-EZ 1,-12 0
  - place facing-ends-baobab-ZZ 0,-12 90
  - place facing-caps-baobab-L 0,-13 0
  - place corner-E 0,-14 0
  - place cap-G 0,-15 90
  - place straight-end-baobab-ZZ 0,-16 270
  - place cap-left-EL 0,-17 180
  - place cap-straight-Z 0,-18 270
  - place facing-caps-straight-EEL 0,-19 90
  - place cap-Z 0,-20 90
  - place cap-end-baobab-ZZ 0,-21 0
  - place end-E 0,-22 0
  - place bend-baobab-M 0,-23 90
  - place facing-ends-baobab-LL 0,-24 0
  - place bend-end-MM 0,-25 0
  - place facing-caps-baobab-ML -1,-25 90
  - place cap-baobab -1,-26 90
  - place facing-caps-baobab-ML -1,-27 0
  - place band-Z -1,-28 0
  - place end-G -1,-29 0
  - place cap-L -1,-30 0
  - place end-G -1,-31 0
  - place bend-baobab-E -1,-32 90
  - place straight-baobab-M -1,-33 90
  - place cap-baobab-Z -2,-33 90
  - place corner-right-ML -2,-34 270
  - place bend-E -1,-34 0
  - place baobab -1,-35 0
  - place corner-left-EE -1,-36 0
  - place band-L -1,-37 90
  - place cap-bend-ME -1,-38 90
  - place bend-baobab-M -1,-39 0
  - place cap-end-baobab-ME -1,-40 0
  - place thicket-M -1,-41 270
  - place bend-Z -2,-40 180
  - place cap-baobab-L -1,-42 90
  - place bend-G -1,-43 90
  - place bend-baobab-L -1,-44 0
  - place band-G -1,-45 0
  - place three-caps-GG -1,-46 270
  - place bend-G -2,-44 180
  - place end-Z -3,-44 90
  - place two-caps-L -1,-47 90
  - place corner-baobab-G -1,-48 0
  - place cap-M -1,-49 90
  - place cap-baobab-E -1,-50 0
  - place thicket-M -1,-51 270
  - place corner-left-EG -1,-52 90
  - place straight-baobab-L -1,-53 90
  - place straight-L -1,-54 90
  - place thicket-G -2,-54 180
  - place straight-end-baobab-GG -1,-55 0
  - place cap-right-G -1,-56 0
  - place corner-left-LL -1,-57 0
  - place cap-straight-baobab-Z -1,-58 90
  - place two-caps-end-MEE -1,-59 0
  - place bend-L -2,-59 180
expect:
  scores: [2, 2]    # nobody claims anything or meets a ranger, so only the tokens pay
  winners: [1, 2]
