record: A road goes on through a tunnel
rules: classic-tunnel
players: 2
draws:
  tiles: [tunnel-2, A, tunnel-3, A]
turns:
  - place tunnel-2 1,0 0; dig-tunnel tunnel_a 1,0:W; claim 1,0:W
  - place A -1,0 270; not dig-tunnel tunnel_a 1,0:W => 0 0
  - place tunnel-3 0,1 0; dig-tunnel tunnel_a 0,1:S
  - place A 0,2 180 => 5 0
expect:
  final: [5, 0]
