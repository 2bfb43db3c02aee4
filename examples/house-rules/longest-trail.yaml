rulebook: Longest trail
says: Whoever completed the longest trail, and was the first to reach that length, gets {longest_points} at the end.
extends: safari

parameters:
  longest_points: {value: 10, says: Points for the longest trail}
counters:
  longest: 0
  pathfinder: nobody
rules:
  new measure-trail:
    when: trail completed
    if: size(it) > longest
    do: |
      longest = size(it)
      pathfinder = player
  new pay-pathfinder:
    when: game ends
    if: pathfinder != nobody
    do: pathfinder scores longest_points for "the longest trail, of {longest} tiles"
