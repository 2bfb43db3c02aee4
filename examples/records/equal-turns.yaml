record: Five players have fourteen turns each, and two tiles stay in the bag
rules: ../house-rules/equal-turns.yaml
players: 5
draws:
  tiles: [
    end-Z, corner-left-EE, facing-caps-baobab-ML, cap-bend-end-EGG, thicket-M, two-caps-end-MEE,
    facing-caps-baobab-ML, bend-baobab-M, end-baobab-E, corner-left-LL, bend-baobab-M, cap-straight-baobab-Z,
    band-Z, corner-left-EG, facing-caps-straight-EEL, bend-end-MM, cap-baobab-L, cap-baobab-Z, cap-baobab-E,
    cap-end-baobab-M, bend-G, bend-E, baobab, two-ends-MM, two-caps-L, end-G, cap-straight-G, straight-baobab-L,
    bend-G, end-E, thicket-G, cap-M, facing-ends-baobab-ZZ, corner-baobab-G, band-ends-LZ, band-L, end-G,
    straight-L, straight-baobab-E, facing-ends-baobab-LL, band-G, three-caps-GG, cap-right-G, cap-M, corner-left-EZ,
    cap-L, straight-end-baobab-ZZ, band-G, cap-G, straight-end-baobab-ZZ, facing-caps-baobab-L, cap-end-baobab-ZZ,
    cap-end-baobab-ME, cap-Z, corner-left-LZ, bend-L, cap-baobab, thicket-M, straight-baobab-M, cap-bend-ME,
    bend-baobab-E, corner-right-ML, corner-E, straight-end-baobab-GG, bend-baobab-L, cap-straight-Z,
    cap-right-baobab-Z, corner-right-MG, bend-Z, cap-left-EL]
turns:
  - place end-Z 0,-1 0
  - place corner-left-EE 0,1 0
  - place facing-caps-baobab-ML 0,-2 0
  - place cap-bend-end-EGG -1,1 90
  - place thicket-M -1,-1 180
  - place two-caps-end-MEE 1,-1 0
  - place facing-caps-baobab-ML 0,2 0
  - place bend-baobab-M 0,-3 90
  - place end-baobab-E -2,1 0
  - place corner-left-LL -2,0 0
  - place bend-baobab-M -3,0 180
  - place cap-straight-baobab-Z 1,1 180
  - place band-Z 0,3 0
  - place corner-left-EG -1,-2 90
  - place facing-caps-straight-EEL 1,2 0
  - place bend-end-MM 0,-4 0
  - place cap-baobab-L 2,1 0
  - place cap-baobab-Z 1,-3 0
  - place cap-baobab-E -2,-2 90
  - place cap-end-baobab-M -3,-1 270
  - place bend-G -1,-3 270
  - place bend-E -4,0 0
  - place baobab -3,1 0
  - place two-ends-MM -2,2 90
  - place two-caps-L 1,-2 180
  - place end-G 2,-2 0
  - place cap-straight-G 3,1 180
  - place straight-baobab-L 0,4 0
  - place bend-G 0,-5 0
  - place end-E -1,-4 180
  - place thicket-G -2,-1 0
  - place cap-M 2,2 180
  - place facing-ends-baobab-ZZ 1,-4 90
  - place corner-baobab-G 2,-1 180
  - place band-ends-LZ -1,3 0
  - place band-L 3,-1 90
  - place end-G -2,-3 180
  - place straight-L 4,-1 90
  - place straight-baobab-E 4,0 90
  - place facing-ends-baobab-LL -5,0 90
  - place band-G 2,-3 0
  - place three-caps-GG -3,-2 180
  - place cap-right-G 1,3 180
  - place cap-M -4,-1 180
  - place corner-left-EZ 5,0 90
  - place cap-L -3,2 90
  - place straight-end-baobab-ZZ -4,1 180
  - place band-G 0,5 0
  - place cap-G 2,3 0
  - place straight-end-baobab-ZZ 4,1 0
  - place facing-caps-baobab-L 0,-6 0
  - place cap-end-baobab-ZZ 3,2 90
  - place cap-end-baobab-ME 1,4 0
  - place cap-Z 1,-5 0
  - place corner-left-LZ -2,3 90
  - place bend-L -1,4 180
  - place cap-baobab 3,-3 180
  - place thicket-M -4,-2 270
  - place straight-baobab-M -1,-5 0
  - place cap-bend-ME -2,-4 180
  - place bend-baobab-E 2,-4 90
  - place corner-right-ML 3,-2 90
  - place corner-E -5,-1 0
  - place straight-end-baobab-GG 5,-1 0
  - place bend-baobab-L -6,0 180
  - place cap-straight-Z -3,-3 90
  - place cap-right-baobab-Z 6,0 180
  - place corner-right-MG -4,2 180
  - place bend-Z -5,1 270
  - place cap-left-EL 4,-2 180
expect:
  scores: [2, 2, 2, 2, 2]    # nothing was claimed, and final scoring has paid for two tokens each
