record: The king changes hands
rules: classic-king
players: 2
draws:
  tiles: [E, W, E, G, A, E]
turns:
  - place E 0,-1 180    # a city of two tiles brings the king
  - place W 1,0 0
  - place E 0,1 180
  - place G 0,2 90
  - place A -1,0 270    # the first road brings the robber
  - place E 0,3 0 => 0 0
expect:
  # One completed road, and two completed cities.
  final: [1, 2]
