rulebook: Equal turns
says: The game ends after the last full round.
extends: safari or classic

game:
  over:
    says: After a round, if too few tiles are left for everyone to have another turn.
    value: inherited or (player == last(players) and tiles_left < len(players))
