rulebook: Monastery auction
says: After a turn that lays a monastery, the next tile is auctioned, and the buyer lays it at once.
extends: classic
parameters:
  top_bid: {value: 5, says: Points that a player may bid at most}
rows:
  lot: {holds: tiles, says: ""}
counters:
  offer(player): {start: 0, says: ""}
turn:
  new auction:
    says: If you laid a monastery, turn up a tile. From the next player round, each bids in secret. The first highest bid wins.
    do: |
      if monastery in terrains(tile(new_tile)) and tiles_left > 0:
        draw 1 from tiles to lot
        let p = active
        let buyer = nobody
        repeat len(players) times:
          p = after(p)
          p must bid
          if buyer == nobody or offer(p) > offer(buyer): buyer = p
        sell(buyer)
actions:
  new bid:
    says: Bid 0 to {top_bid} points, and no more than you have.
    asks: "{first(lot)} is for sale. Bid for it in secret."
    tells: "{player} made a secret bid."
    seen by: owner
    choose:
      amount: range(0, top_bid)
    require:
      the player can afford it: amount <= score(player)
    do: offer(player) = amount
procedures:
  sell(buyer):
    says: The buyer pays the auctioneer, or the bank if that is the buyer, lays the tile and may claim on it. A tile that fits nowhere is lost.
    do: |
      buyer scores -offer(buyer) for "bought {lot}"
      if buyer != active: active scores offer(buyer) for "sold {lot}"
      move everything from lot to hand(buyer)
      if can(place, buyer):
        buyer must place
        buyer may act
      move everything from hand(buyer) to box
      run score
      run tidy
