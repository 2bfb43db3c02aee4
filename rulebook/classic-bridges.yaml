# The expansion Bridges, Castles & Bazaars, unofficially.
rulebook: "Carcassonne: Bridges, Castles & Bazaars"
says: Bridges carry roads over fields, small cities become castles, and bazaars auction tiles.
extends: classic-expandable
tiles: classic-bridges

parameters:
  bridges: {value: 3 if len(players) < 5 else 2, says: Bridges for each player}
  castles: {value: 3 if len(players) < 5 else 2, says: Castles for each player}
  castle_farm_points: {value: 1, says: Further points for a field beside a castle}
  bazaars: {value: true, says: Bazaars are held}
  bazaar_auction: {value: true, says: "Tiles are auctioned, and not just picked in turn"}
  highest_bid: {value: 20, says: The highest bid}

pieces: {bridge: {each: bridges}, castle: {each: castles}}
hands: {bought: {holds: tiles, says: A tile from a bazaar is the next that its buyer places.}}
rows: {stall: {holds: tiles, says: ""}}

counters:
  fortified_on(feature): 0
  prize(feature): -1
  bazaar_is_due: false
  bought_tile_on: 0
  lot: none(tile)
  price: 0
  bidder: nobody

define:
  ends(side): "[side, turned(side, 180)]"
  meets(sq, side, wanted): empty(neighbour(sq, side)) or terrain(neighbour(sq, side), turned(side, 180)) == wanted
  is_field(sq, side): not empty(sq) and terrain(sq, side) == field and bridge not in sq
  # A tile that does not fit may, with a bridge on itself or on the neighbour on that side.
  fits_bridged(t, sq, r, side): |
    all(terrain(t, r, d) == field and meets(sq, d, road) if d in ends(side) else meets(sq, d, terrain(t, r, d))
        for d in sides)
    or terrain(t, r, side) == road and all(is_field(neighbour(sq, side), d) for d in ends(side))
    and meets(neighbour(sq, side), side, road) and all(d == side or meets(sq, d, terrain(t, r, d)) for d in sides)
  misfits: d for d in sides if terrain(new_tile, d) in [field, road] and not meets(new_tile, d, terrain(new_tile, d))
  pays(f): inherited and fortified_on(f) == 0
  sheltered(s): inherited or fortified_on(feature(s)) > 0
  is_finished(f): inherited and (fortified_on(f) == 0 or prize(f) >= 0)
  city_bonus(c): inherited + (castle_farm_points if fortified_on(c) > 0 else 0)
  # `classic-inns` knows no `outskirts`. Its one such tile is the only one with a city, two fields and nothing else.
  sprawls(f): outskirts in f or any(len(terrains(tile(s))) == 3 and count(field, terrains(tile(s))) == 2 for s in squares(f))
  is_small_city(f): terrain(f) == city and is_complete(f) and len(segments(f)) == 2 and not sprawls(f)
  waiting_castles: c for c in claimed if fortified_on(c) > 0 and fortified_on(c) < turn_number
  is_in_fief(f, c): any(sq in squares(c) or all(sq in around(own) for own in squares(c)) for sq in squares(f))
  tiles_left: inherited + sum(len(bought(p)) for p in players)
  without_tile(p): q for q in players_from(after(p)) if len(bought(q)) == 0

turn:
  new refuse:
    says: You may discard a tile that fits only with a bridge, and draw again.
    after: draw
    do: |
      let keeps = false
      repeat tiles_left + 1 times until keeps:
        let held = len(drawn)
        player may discard
        keeps = len(drawn) == held
        if not keeps: run draw
  new span:
    says: You may build a bridge, and must if the tile needs one.
    after: lay
    do: |
      if bridge of player in player and len(misfits) > 0: player must bridge
      else: player may bridge
  score:
    says: >
      A completed city of two tiles may become a castle. Then score what is complete. An older castle scores as much as
      the best feature that is completed on its two tiles or the four beside them, and its follower then goes home.
    do: |
      for f in features(new_tile) if is_small_city(f):
        for p in leaders(f): p may fortify(f)
      inherited
      repeat len(waiting_castles) times:
        for c in waiting_castles if prize(c) >= 0: feed_castles(c, prize(c))
      for c in waiting_castles if prize(c) >= 0:
        for p in leaders(c): pay(p, c, prize(c), "a castle")
        scored(c, prize(c))

actions:
  place:
    require:
      every touching side matches: |
        inherited or bridge of player in player and any(fits_bridged(tile, square, rotation, d) for d in sides)
  new discard:
    says: Discard a tile that fits only with a bridge.
    asks: "Your tile fits only with a bridge. You may discard it and draw again."
    tells: "{player} chose not to use a bridge."
    require:
      the player has a bridge left: bridge of player in player
      no tile fits without a bridge: len(drawn) > 0 and count(fits(t, s, r) for t in drawn for s in frontier for r in rotations) == 0
    do: move everything from drawn to box for "it fits only with a bridge"
  new bridge:
    says: Build a road from field to field, straight across the new tile or one beside it. It parts nothing beneath.
    asks: "Build a bridge from field to field, on the new tile or one beside it."
    tells: "{player} built a bridge."
    choose:
      square (the new tile, or one beside it): neighbours(new_tile) + [new_tile]
      side (N for north to south, or E for east to west): "[N, E]"
    require:
      the player has a bridge left: bridge of player in player
      both ends lie in fields, and meet a road or nothing: all(is_field(square, d) and meets(square, d, road) for d in ends(side))
      the new tile then fits: all(d in ends(side) and square in [new_tile, neighbour(new_tile, d)] for d in misfits)
    do: [build road on square across side, move bridge of player from player to square]
  new fortify:
    says: >
      Make your city of two tiles a castle. It scores nothing now, and your follower stays, safe from dragons and
      towers. A castle pays a field {castle_farm_points} more than a city does.
    asks: "Your city of two tiles is complete. You may make it a castle, and score later."
    tells: "{player} made the city a castle."
    given: {feature: feature}
    require: {the player has a castle left: castle of player in player and fortified_on(feature) == 0}
    do: |
      fortified_on(feature) = turn_number
      move castle of player from player to first(squares(feature))
      for m in pieces(feature) if kind(m) not in follower: move m from feature to owner(m)
  new pick:
    says: Take a tile from the bazaar.
    asks: "Take a tile from the bazaar. You will lay it in your next turn."
    tells: "{player} took {tile} from the bazaar."
    choose: {tile (a tile in the bazaar): stall}
    do: move tile from stall to bought(player)
  new auction:
    says: Offer a tile from the bazaar, with your own bid.
    asks: "Choose a tile from the bazaar to auction, and open the bidding."
    tells: "{player} offered {tile} for auction, and bid {bid}."
    choose: {tile (a tile in the bazaar): stall, bid: "range(0, highest_bid)"}
    do: |
      lot = tile
      price = bid
      bidder = player
      for p in without_tile(player) if p != player: p may bid
      if bidder == player: hand_over(player, nobody)
      else: player must buy or sell
  new bid:
    says: Bid more for the tile.
    asks: "{lot} is for sale, and {bidder} has bid {price}. You may bid more."
    tells: "{player} bid {points}."
    choose: {points: "range(price + 1, highest_bid)"}
    do: [price = points, bidder = player]
  new buy:
    says: Keep the tile, and pay the highest bidder their bid.
    asks: "{bidder} has bid {price} for {lot}. Pay that much to keep it, or take that much and sell it."
    tells: "{player} kept {lot}, and paid {bidder} {price}."
    do: hand_over(player, bidder)
  new sell:
    says: Let the highest bidder have the tile for their bid.
    tells: "{player} sold {lot} to {bidder} for {price}."
    do: hand_over(bidder, player)

procedures:
  deal(pile): |
    if len(bought(player)) == 0: inherited
    else:
      move everything from bought(player) to pile
      bought_tile_on = turn_number
  feed_castles(f, amount): "for c in waiting_castles if is_in_fief(f, c): prize(c) = max(prize(c), amount)"
  hand_over(buyer, seller): |
    move lot from stall to bought(buyer)
    hand_points(buyer, seller, price, "{lot} at the bazaar")

rules:
  new watch-fiefs: {when: after scored, if: completed(f), do: "feed_castles(f, amount)"}
  new call-bazaar:
    when: after place
    if: bazaars and bazaar in tile and bought_tile_on != turn_number and all(len(bought(p)) == 0 for p in players)
    do: bazaar_is_due = true
  new hold-bazaar:
    says: >
      After a tile with a bazaar, as many tiles as players are turned up, if there are enough. From your left, each
      player without one offers one for auction. A bid that nobody raises is paid to nobody. The last tile is free.
    when: turn ends
    if: bazaar_is_due and not plays_again
    do: |
      bazaar_is_due = false
      if tiles_left >= len(players): draw len(players) from tiles to stall
      let host = active
      repeat len(stall) times:
        host = first(without_tile(host))
        if len(stall) == 1: move everything from stall to bought(host)
        elif bazaar_auction: host must auction
        else: host must pick

invariants:
  every road meets a road: {after turn: len(misfits) == 0}
  the bazaar is sold out: {after turn: len(stall) == 0}
