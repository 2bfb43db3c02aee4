record: Prisoners are exchanged and ransomed
rules: classic-tower
players: 2
draws:
  tiles: [E, tower-3, U, U, tower-2, U, B, U, U]
turns:
  - place E 0,-1 180; claim 0,-1:S => 4 0
  - place tower-3 0,1 0; not claim 0,1:tower; claim 0,1:monastery
  - place U 1,0 0; claim 1,0:E
  - place U -1,0 0; add-floor 0,1; not capture 1,0:E meeple:p1
  - place tower-2 1,1 0; add-floor 1,1; capture 0,1:monastery meeple:p2
  # Each now holds one of the other's, so both go home.
  - place U 2,0 0; add-floor 1,1; capture 1,0:E meeple:p1
  - place B 2,1 0; not ransom meeple:p1; deploy meeple 1,1:tower
  - place U -2,0 0; not add-floor 1,1; add-floor 0,1; capture 1,1:tower meeple:p1
  - place U 3,0 0; ransom meeple:p1 => 1 3
expect:
  final: [1, 3]
