record: Five species and a hippo token; a trail with a hippo
rules: ../house-rules/hippos.yaml
players: 2
draws:
  tiles: [straight-L, cap-end-baobab-ME, bend-E, bend-Z, hippo-cap]
  tokens: [hippo, hippo, lion, lion]
turns:
  - place straight-L 1,1 90; claim 1,1:N
  - place cap-end-baobab-ME 0,1 270
  - place bend-E 0,2 180
  - place bend-Z 1,2 90; p1 boost 1,2:N hippo => 21 0
  - place hippo-cap 2,-1 90; claim 2,-1:S => 23 0    # 1 for the hippo and 1 for the bird
