rulebook: Fewer meeples
says: Each player has {meeples_by_players} meeples in a game for 2, 3, 4, 5.
extends: safari

parameters:
  meeples_by_players: {value: [6, 5, 4, 4], says: Meeples for each player by the number of players}
  meeples: meeples_by_players[len(players) - 2]
