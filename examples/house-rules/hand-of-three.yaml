rulebook: Hand of three
says: >
  Each player holds three tiles, unseen by the others, places any one, and refills.
  With none that fits, the hand is discarded and drawn anew. Hands are played out at the end.
extends: safari or classic

parameters:
  hand_size: 3
game:
  over: inherited and all(len(hand(p)) == 0 for p in players)
hands:
  hand: {seen by: owner}
procedures:
  deal(pile): draw min(hand_size - len(pile), tiles_left) from tiles to pile
rules:
  new deal-hands:
    when: game starts
    do: |
      for p in players: deal(hand(p))
  new refill-hand: {when: turn ends, do: deal(drawn)}
