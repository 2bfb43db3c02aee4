rulebook: Tile market
says: You pick your tile from a row of {market_size} that lie face up.
extends: safari or classic

parameters:
  market_size: {value: 3, says: Tiles in the row}
game:
  over: {value: inherited and len(market) == 0, says: When the bag and the row are empty.}
rows:
  market: {holds: tiles}
define:
  drawn: {value: market, says: ""}
procedures:
  deal(pile): {do: "draw min(market_size - len(pile), tiles_left) from tiles to pile", says: ""}
turn:
  draw: {says: "Fill up the row, and take one of its tiles. If none fits, they all leave the game, and you lay a new row."}
rules:
  new refill-market: {when: turn starts, do: deal(market), says: ""}
