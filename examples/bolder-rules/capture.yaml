rulebook: Capture on a join
says: Joining a rival's trail or bush can drive them out of it.
extends: safari
parameters:
  capture_points: {value: 2, says: Points for each meeple that you capture}
rules:
  new capture:
    says: >
      When a tile joins trails or bushes, those with the most meeples there send the other meeples home,
      and score {capture_points} for each.
    when: trail or bush joined
    do: |
      for p in owners(it) if p not in leaders(it):
        for q in leaders(it): q scores capture_points * count(follower of p, it) for "a capture from {p}"
        move every follower of p from it to p
