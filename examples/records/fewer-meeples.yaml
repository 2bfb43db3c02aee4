record: Three players have five meeples each
rules: ../house-rules/fewer-meeples.yaml
players: 3
draws:
  tiles: [
    end-E, baobab, baobab, end-G, cap-M, cap-M, end-G, cap-G, cap-L, end-Z, cap-Z, band-G, straight-L, band-G,
    band-L, straight-baobab-M]
turns:
  - place end-E 0,-1 0; claim 0,-1:E
  - place baobab 0,-2 0
  - place baobab 0,-3 0
  - place end-G 0,-4 0; claim 0,-4:E
  - place cap-M 0,-5 0
  - place cap-M 0,-6 0
  - place end-G 0,-7 0; claim 0,-7:E
  - place cap-G 0,-8 0
  - place cap-L 0,-9 0
  - place end-Z 0,-10 0; claim 0,-10:E
  - place cap-Z 0,-11 0
  - place band-G 0,-12 0
  - place straight-L 0,-13 0; claim 0,-13:E
  - place band-G 0,-14 0
  - place band-L 0,-15 0
  - place straight-baobab-M 0,-16 0; not claim 0,-16:E
expect:
  final: [7, 2, 2]    # five trails with one animal each, and two tokens each
