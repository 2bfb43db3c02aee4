rulebook: Hand of three
says: >
  Each player starts with {hand_size} tiles in hand. Place any one of them, and refill your hand as your turn ends.
  If none fits, they all leave the game, and you draw a new hand.
extends: safari or classic

parameters:
  hand_size: {value: 3, says: Tiles in each player's hand}
game:
  over: {value: inherited and all(len(hand(p)) == 0 for p in players), says: When the bag and all hands are empty.}
hands:
  hand: {seen by: owner}
procedures:
  deal(pile): {do: "draw min(hand_size - len(pile), tiles_left) from tiles to pile", says: ""}
turn:
  draw: {says: Choose a tile from your hand.}
rules:
  new deal-hands:
    says: ""
    when: game starts
    do: |
      for p in players: deal(hand(p))
  new refill-hand: {when: turn ends, do: deal(drawn), says: ""}
