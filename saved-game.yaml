record: "Carcassonne: Safari"
format: 1
rules: safari
fingerprint: ed5fa6e9124b
players: 2
seed: 3
draws:
  tiles: [band-ends-LZ, cap-straight-G, cap-right-baobab-Z]
  tokens: [monkey, zebra, giraffe, giraffe]
turns:
  - place band-ends-LZ 2,-1 90; claim 2,-1:E => 0 0
  - place cap-straight-G 1,1 180; move-ranger 3,0 1,-1 => 0 0
  - place cap-right-baobab-Z 2,-2 90; ...
