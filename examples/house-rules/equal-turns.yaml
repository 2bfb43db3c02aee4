rulebook: Equal turns
says: The game ends after the last full round.
extends: safari

game:
  over: inherited or (player == last(players) and tiles_left < len(players))
