rulebook: A whole flock
says: One bank has three ducks, and pays {flock_points} to whoever lays it. The flaw is a tile that decides games.
extends: ../ponds/rules.yaml

tiles:
  flock: 1 x pond N with 3 ducks
parameters:
  flock_points: {value: 8, says: Points for laying the flock}
rules:
  new pay-flock:
    when: after place
    if: count(duck, tile) == 3
    do: player scores flock_points for "the flock"
