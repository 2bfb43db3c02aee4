record: Nine rows are the most
rules: ../house-rules/small-table.yaml
players: 2
draws:
  tiles: [
    baobab, baobab, end-baobab-E, end-E, end-G, end-G, end-Z, straight-baobab-M, cap-M]
turns:
  - place baobab 0,-1 0
  - place baobab 0,-2 0
  - place end-baobab-E 0,-3 0
  - place end-E 0,-4 0
  - place end-G 0,-5 0
  - place end-G 0,-6 0
  - place end-Z 0,-7 0
  - place straight-baobab-M 0,-8 0
  - not place cap-M 0,-9 0; not place cap-M 0,1 270; place cap-M 2,-1 90
