record: Only a crew that is last is paid
rules: ../bolder-rules/solo.yaml
players: 1
draws:
  tiles: [end-Z, cap-M, cap-G, end-G]
turns:
  - place end-Z 1,1 270; claim 1,1:N => 0     # the guides have 3, for two species
  - place cap-M 0,1 270; claim 0,1:N => 0     # the painters have 3
  - place cap-G 2,-1 90; claim 2,-1:S => 2    # the scouts have 2, for a giraffe and a bird
  - place end-G 3,0 180; claim 3,0:W => 2     # the guides are not last
