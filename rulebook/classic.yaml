# Classic Carcassonne, farmers included, unofficially. docs/classic.md gives these rules in words.
rulebook: Carcassonne
says: Build roads, cities and monasteries, and farm the fields between them.
tiles: classic

parameters:
  meeples: {value: 7, says: Meeples for each player}
  road_points: {value: 1, says: Points for each tile of a road}
  city_points: {value: 2, says: Points for each tile of a completed city}
  pennant_points: {value: 2, says: Points for each pennant in a completed city}
  end_city_points: {value: 1, says: Points for each tile or pennant of an unfinished city}
  monastery_points: {value: 1, says: Points for a monastery's own tile and for each tile around it}
  farm_points: {value: 3, says: Points for farming beside a completed city}

game:
  players: 2 to 5
  over: {value: tiles_left == 0, says: After the turn of the last tile.}
  winners:
    says: The highest score. A tie is a shared win.
    value: p for p in players if score(p) == max(score(q) for q in players)
  # For bots: each spare meeple is worth less than the one before, and less as the tiles run out.
  hint: sum(min(8 / n, tiles_left / (2 * len(players))) for n in range(1, count(meeple of player, player)))

pieces:
  meeple: {each: meeples, strength: 1}

groups:
  follower: [meeple]       # those that contest a feature
  claimer: [meeple]        # those with a claim action of their own

bags:
  tiles: deck

hands:
  hand: {holds: tiles}     # the tile just drawn

features:
  road: {complete: open_sides(it) == 0, says: A road is complete when it loops or both ends stop.}
  city: {complete: open_sides(it) == 0, says: A city is complete when no side is open.}
  monastery: {complete: tiles_around(it) == 8, says: A monastery is complete when eight tiles surround it.}
  field: {says: A field is never complete.}

define:
  tiles_left: len(tiles)
  drawn: hand(player)      # where the tile to be placed lies
  new_tile: last(laid)
  vacant(f): len(owners(f)) == 0
  strength(p, f): total_strength(p, f)
  leaders(f): p for p in owners(f) if strength(p, f) > 0 and strength(p, f) == max(strength(q, f) for q in players)
  share(points, f):
    says: Those with the most meeples in a feature are paid, each in full.
    value: points
  paid_at_end(f): leaders(f)
  road_worth(f):
    says: A road pays {road_points} a tile, completed or not.
    value: road_points * size(f)
  city_worth(f):
    says: >
      A completed city pays {city_points} a tile and {pennant_points} a pennant; an unfinished one pays
      {end_city_points} for each.
    value: |
      city_points * size(f) + pennant_points * count(pennant, f) if completed(f)
      else end_city_points * (size(f) + count(pennant, f))
  monastery_worth(f):
    says: A monastery pays {monastery_points} for its own tile and for each tile around it, completed or not.
    value: monastery_points * (1 + tiles_around(f))
  cities_fed(f): c for c in borders(f) if terrain(c) == city and completed(c)

turn:
  draw:
    says: Draw a tile. One that fits nowhere leaves the game, and you draw again.
    do: |
      repeat tiles_left times until can(place):
        move everything from drawn to box for "it was drawn and fits nowhere"
        deal(drawn)
      if not can(place):
        move everything from drawn to box for "it was drawn and fits nowhere"
        end turn
  lay: {do: player must place, says: Place the tile.}
  act: {do: player may act, says: You may take one action.}
  score: {do: complete features, says: Score what is now complete.}
  tidy:
    says: Meeples on completed features go back to their owners.
    do: |
      for f in claimed if completed(f):
        for m in pieces(f):
          move m from f to owner(m)

actions:
  place:
    says: Place the tile beside another, so that all touching sides match.
    tells: "{player} laid {tile}."
    choose:
      tile (a tile that was drawn): drawn
      square (an empty square beside a tile): frontier
      rotation: rotations
    require:
      every touching side matches: fits(tile, square, rotation)
    do: lay tile from drawn on square turned rotation

  claim:
    says: Stand a meeple on a feature of the new tile, such as a road, a city, a monastery or a field.
    tells: "{player} put a meeple on the {terrain(feature)}."
    menu: act
    choose:
      feature (on the new tile): features(new_tile)
    require:
      the player has a meeple left: meeple of player in player
      the feature holds no meeple: vacant(feature)
    do: move meeple of player from player to feature

procedures:
  deal(pile): draw 1 from tiles to pile
  pay(p, f, amount, why): |
    p scores share(amount, f) for "{f}: {why}"
  pay_unfinished(f, amount, why): |
    for p in paid_at_end(f):
      p scores share(amount, f) for "unfinished {f}: {why}"
  settle(f, amount): |
    let why = "{size(f)} tiles" if size(f) > 1 else "1 tile"
    # A site, such as a monastery, is closed on one tile.
    if size(f) == 1 and open_sides(f) == 0 and terrain(f) not in [road, city]: why = "itself, and {tiles_around(f)} around it"
    if len(printed(f)) > 0: why = "{why}, with {printed(f)}"
    if completed(f):
      for p in leaders(f): pay(p, f, amount, why)
    else:
      pay_unfinished(f, amount, why)

rules:
  pay-road:
    says: The road is scored.
    when: road completed
    do: settle(it, road_worth(it))
  pay-city:
    says: The city is scored.
    when: city completed
    do: settle(it, city_worth(it))
  pay-monastery:
    says: The monastery is scored.
    when: monastery completed
    do: settle(it, monastery_worth(it))

  pay-unfinished:
    says: Unfinished roads, cities and monasteries are scored.
    when: game ends
    do: |
      for f in claimed:
        if terrain(f) == road: settle(f, road_worth(f))
        elif terrain(f) == city: settle(f, city_worth(f))
        elif terrain(f) == monastery: settle(f, monastery_worth(f))
  pay-farmers:
    says: A field pays {farm_points} for each completed city that it borders.
    when: game ends
    do: |
      for f in claimed if terrain(f) == field:
        for p in leaders(f):
          pay(p, f, farm_points * len(cities_fed(f)), "it borders {cities_fed(f)}")

invariants:
  no meeple stays on a completed feature: {after turn: not any(completed(f) for f in claimed)}
  no meeple is lost: meeple not in box

reachable:
  two players share a feature: any(len(owners(f)) > 1 for f in claimed)
  a meeple is outvoted: any(len(leaders(f)) < len(owners(f)) for f in claimed)
  a monastery is completed: any(completed(f) for f in features(monastery))
