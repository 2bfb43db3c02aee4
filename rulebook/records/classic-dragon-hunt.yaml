record: The dragon eats a big meeple, and shuns the fairy
rules: [classic-dragon, classic-inns]
players: 2
draws:
  tiles: [dragon-17, U, E, B, B, dragon-16, U]
turns:
  - place dragon-17 1,0 0; not claim 1,0:E
  - place U -1,0 0; claim-big -1,0:E
  - place E 0,-1 180; claim 0,-1:NNW
  - place B 0,1 0
  - place B 1,1 0; move-fairy 0,-1:NNW meeple:p1
  # Two steps lead to a dead end.
  - place dragon-16 2,0 0; move-dragon 0,0; not p1 move-dragon 0,-1; p1 move-dragon -1,0
  # The road is free again. At the end it pays 5, the field 3 and the fairy 3.
  - place U -2,0 0; claim -2,0:E => 1 0
expect:
  final: [12, 0]
