record: Both branches of the river, and a second turn after the lake
rules: classic-river-2
players: 2
draws:
  tiles: [fork, stream-9, stream-2, stream-3, stream-4, stream-5, stream-6, stream-7, stream-8, stream-1, volcano-lake, E]
turns:
  - place fork 1,0 180
  # Turned south, it would flow beside the other branch.
  - not place stream-9 2,0 0; place stream-9 2,0 90
  - place stream-2 1,1 0
  - place stream-3 1,2 90
  - place stream-4 1,3 0
  - place stream-5 1,4 90
  - place stream-6 1,5 180
  - not place stream-7 2,5 180; place stream-7 2,5 90
  - place stream-8 2,6 90
  - place stream-1 3,6 0
  - place volcano-lake 2,-1 270; not claim 2,-1:N
  - place E 4,6 270; claim 4,6:W => 4 0
expect:
  final: [4, 0]
