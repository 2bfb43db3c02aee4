record: Without tunnels, a road runs on under a city
rules: classic-dragon
players: 2
draws:
  tiles: [dragon-1, dragon-25, U]
turns:
  - place dragon-1 0,1 0
  - place dragon-25 1,0 90; claim 1,0:E; move-dragon 0,0; p1 move-dragon 1,0
  - place U 2,0 0; claim 2,0:E
expect:
  final: [3, 0]
