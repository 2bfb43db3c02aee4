record: An abbot leaves his garden
rules: classic-abbot
players: 2
draws:
  tiles: [E-garden, U, U, B]
turns:
  - place E-garden 0,-1 180; not claim 0,-1:garden; not deploy abbot 0,-1:S; deploy abbot 0,-1:garden
  - place U 1,0 0
  # The garden, and three tiles around it.
  - place U -1,0 0; recall-abbot 0,-1:garden => 4 0
  - place B 0,1 0; deploy abbot 0,1:monastery
expect:
  final: [4, 4]
