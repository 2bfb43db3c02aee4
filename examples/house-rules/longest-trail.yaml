rulebook: Longest trail
says: There is a prize for completing the longest trail.
extends: safari

parameters:
  longest_points: {value: 10, says: Points for the longest trail}
counters:
  longest: 0
  pathfinder: nobody
rules:
  new measure-trail:
    says: >
      If it has more tiles than every trail that anyone completed before, whoever completed it takes the prize from its
      holder, with or without a meeple on the trail.
    when: trail completed
    if: size(it) > longest
    do: |
      longest = size(it)
      pathfinder = player
  new pay-pathfinder:
    says: Whoever holds the prize scores {longest_points}.
    when: game ends
    if: pathfinder != nobody
    do: pathfinder scores longest_points for "the longest trail, of {longest} tiles"
