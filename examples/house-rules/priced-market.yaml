rulebook: Priced market
says: The further along the row a tile lies, the more it costs.
extends: ./tile-market.yaml

parameters:
  market_size: 5
actions:
  place: {previews: "Price: {position(tile, market)}"}
rules:
  new pay-for-tile:
    says: >
      The first tile of the row is free, the second costs 1 point, the third 2, and so on. Your score may go below zero.
      The other tiles slide towards the front, and the new one comes last.
    when: before place
    do: player scores -position(tile, market) for "{tile} from the market"
