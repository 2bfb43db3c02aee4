record: A sale to a rival, then a tied bid
rules: ../bolder-rules/auction.yaml
draws:
  tiles: [E, B, E, B, E]
turns:
  - place E 0,-1 180; claim 0,-1:S => 4 0
  # p1 pays p2 3 for the tile, and claims a new city with it
  - place B 0,1 0; claim 0,1:monastery; p1 bid 3; not p2 bid 1; p2 bid 0; p1 place E 0,-2 0; p1 claim 0,-2:N => 1 3
  # p2 bids first, so wins the tie, pays 1, and closes p1's city for 4
  - place B 1,1 0; p2 bid 1; p1 bid 1; p2 place E 0,-3 180 => 6 2
expect:
  final: [6, 5]   # p2's monastery has two neighbours
