record: A builder's second turn, a barrel of wine and a pig
rules: classic-traders
players: 2
draws:
  tiles: [traders-15, U, G, U, F, E, U]
turns:
  - place traders-15 0,-1 90; not deploy builder 0,-1:S; claim 0,-1:S
  - place U 1,0 0; claim 1,0:N
  - place G 0,-2 90; deploy builder 0,-2:S
  - place U -1,0 0; not deploy pig -1,0:S; deploy pig -1,0:N
  - place F 0,-3 90
  # The first player again, who gets no third turn. Five tiles and a pennant.
  - place E 0,-4 180 => 12 0
  - place U 2,0 0; claim 2,0:E
expect:
  # 10 for the wine. 4 for a road, and 4 for a field with a pig beside one city.
  final: [22, 8]
