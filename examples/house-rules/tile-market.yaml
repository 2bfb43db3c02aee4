rulebook: Tile market
says: A row of {market_size} tiles lies face up. Take one; the row refills. With none that fits, the row is discarded.
extends: safari or classic

parameters:
  market_size: 3
game:
  over: inherited and len(market) == 0
rows:
  market: {holds: tiles}
define:
  drawn: market
procedures:
  deal(pile): draw min(market_size - len(pile), tiles_left) from tiles to pile
rules:
  new refill-market: {when: turn starts, do: deal(market)}
