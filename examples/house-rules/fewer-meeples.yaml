rulebook: Fewer meeples
says: The more players there are, the fewer meeples each has.
extends: safari

parameters:
  meeples_by_players: {value: [6, 5, 4, 4], says: Meeples for each player by the number of players}
  meeples: meeples_by_players[len(players) - 2]
