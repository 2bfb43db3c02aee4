rulebook: Feed the ducks
says: >
  After laying a tile, a player may feed the ducks, for a point. At the end, every two feeds earn one back.
  The flaw is a useless action.
extends: ../ponds/rules.yaml

counters:
  feeds(player): 0
turn:
  new act: player may feed
actions:
  new feed:
    do: |
      player scores -1 for "bread"
      feeds(player) = feeds(player) + 1
rules:
  new pay-feeds:
    when: game ends
    do: |
      for p in players: p scores feeds(p) / 2 for "grateful ducks"
