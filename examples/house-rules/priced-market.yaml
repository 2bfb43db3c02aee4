rulebook: Priced market
says: The tiles of the row cost 0, 1, 2... points by position. The row slides down and refills. A score may go below zero.
extends: ./tile-market.yaml

parameters:
  market_size: 5
actions:
  place: {previews: "Price: {position(tile, market)}"}
rules:
  new pay-for-tile:
    when: before place
    do: player scores -position(tile, market) for "{tile} from the market"
