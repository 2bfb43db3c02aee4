rulebook: Short game
says: Only {tiles_drawn} tiles are drawn. Put the others aside, unseen.
extends: safari or classic

parameters:
  tiles_drawn: {value: 36, says: Tiles that are drawn in a game}
define:
  set_aside: max(0, len(deck) - tiles_drawn)
  tiles_left: {value: "max(0, inherited - set_aside)", says: ""}
