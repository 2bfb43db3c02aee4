# Carcassonne: Safari, unofficially. docs/safari.md gives these rules in words, and where each comes from.
rulebook: "Carcassonne: Safari"
says: Lay out the savanna, and photograph as many different animals as you can.
tiles: safari

parameters:
  meeples: {value: 6, says: Meeples for each player}
  species_points: {value: [0, 1, 3, 6, 10, 15], says: Points for the species in a completed trail or bush}
  bird_points: {value: 1, says: Points for each bird in a completed bush}
  ranger_points: {value: 3, says: Points for meeting a ranger}
  hole_points: {value: [3, 4, 5, 6], says: Points for adding a token to a watering hole}
  hole_bonus: {value: 3, says: Points for the owner of a full watering hole}
  tokens_per_species: {value: 10, says: Tokens of each species}
  starting_tokens: {value: 2, says: Tokens that each player starts with}
  baobab_tokens: {value: 2, says: Tokens for claiming a baobab and again for surrounding it}
  end_animal_points: {value: 1, says: Points at the end for each animal in an unfinished trail or bush}
  end_bird_points: {value: bird_points, says: Points at the end for each bird in an unfinished bush}
  end_token_points: {value: 1, says: Points at the end for each token in hand}
  ranger_squares:
    says: Squares on which the rangers start
    value:
      - square(-1, 0)
      - square(3, 0)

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
  ranger: {shared: len(ranger_squares)}

groups:
  follower: [meeple]                     # those that contest a feature

bags:
  tiles: deck
  tokens: copies(tokens_per_species, animal)

hands:
  hand: {holds: tiles}                   # the tile just drawn

features:                                # scored in this order
  trail: {complete: open_sides(it) == 0, says: Complete when it loops or both ends stop.}
  bush: {complete: open_sides(it) == 0, says: Complete when no side is open.}
  baobab: {complete: tiles_around(it) == 8, says: Complete when eight tiles surround it.}
  hole: {on: point, complete: len(tokens(it)) == 4, says: Complete when it holds four tokens.}

define:
  tiles_left: len(tiles)
  drawn: hand(player)                    # where the tile to be placed lies
  new_tile: last(laid)
  strength(p, f): total_strength(p, f)
  leaders(f):
    says: A completed feature pays those with the most meeples in it.
    value: p for p in owners(f) if strength(p, f) > 0 and strength(p, f) == max(strength(q, f) for q in players)
  share(points, f):
    says: Tied players each get half of their own points, rounded down.
    value: points if len(leaders(f)) == 1 else points / 2
  paid_at_end(f):
    says: An unfinished feature pays everyone who has a meeple in it.
    value: p for p in owners(f) if strength(p, f) > 0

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
        for m in pieces(f): move m from f to owner(m)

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

  return-ranger:
    says: Put the ranger that your tile met on an empty square beside a tile.
    asks: Your tile met a ranger. Put it on an empty square beside a tile.
    tells: "{player} put the ranger on a new square."
    choose:
      square (an empty square beside a tile): frontier
    require:
      no other ranger stands there: ranger not in square
    do: move ranger from new_tile to square

  claim:
    says: Stand a meeple on a feature of the new tile, such as a trail, a bush or a baobab.
    tells: "{player} put a meeple on the {terrain(feature)}."
    menu: act
    choose:
      feature (on the new tile): features(new_tile)
    require:
      the player has a meeple left: meeple of player in player
      the feature holds no meeple: len(owners(feature)) == 0
    do: move meeple of player from player to feature

  move-ranger:
    says: Move a ranger to another empty square beside a tile.
    tells: "{player} moved a ranger."
    menu: act
    choose:
      origin (a square with a ranger): squares(ranger)
      square (an empty square beside a tile): frontier
    require:
      no ranger stands there: ranger not in square
    do: move ranger from origin to square

  dig:
    says: Dig a watering hole on a savanna corner, with a token and a meeple, and score {hole_points[0]}.
    tells: "{player} dug a watering hole with {token}."
    menu: act
    choose:
      point (a corner of a tile): points
      token (a token that the player holds): tokens(player)
    require:
      the player has a meeple left: meeple of player in player
      the point has no hole yet: len(features(point)) == 0
      the point has a savanna corner: corners(savanna, point) > 0
    do: |
      build hole on point as pool
      move token from player to pool
      move meeple of player from player to pool
      player scores hole_points[0] for "{pool}: dug with {token}"

  extend:
    says: Add a token of a new species to anyone's watering hole. Its tokens pay {hole_points}, in that order.
    previews: "Points: {hole_points[len(tokens(pool))]}"
    tells: "{player} brought {token} to a watering hole."
    menu: act
    choose:
      pool (a watering hole): features(hole)
      token (a token that the player holds): tokens(player)
    require:
      the hole lacks that species: token not in pool
      the hole has a free savanna corner: len(tokens(pool)) < corners(savanna, point(pool))
    do: |
      player scores hole_points[len(tokens(pool))] for "{pool}: {token} is token number {len(tokens(pool)) + 1}"
      move token from player to pool

  boost:
    says: Just before a feature pays you, spend one token on a species that it lacks. That counts only for you.
    asks: Your {terrain(feature)} is complete. A token of a new species makes it pay you more.
    previews: |
      Points for species: {species_points[distinct(animal, feature) + 1]}, not {species_points[distinct(animal, feature)]}
    tells: "{player} added {token} to the {terrain(feature)}."
    given: {feature: feature}
    choose:
      token (a token that the player holds): tokens(player)
    require:
      the feature lacks that species: token not in feature
    do: move token from player to feature

procedures:
  deal(pile): draw 1 from tiles to pile
  draw_tokens(p, number): draw number from tokens to p
  pay(p, f, amount, why): |
    let due = share(amount, f)
    p scores due for "{f}: {why}" if due == amount else "{f}: {why}; a tie makes {amount} into {due}"
  pay_unfinished(f, amount, why): |
    for p in paid_at_end(f):
      p scores amount for "unfinished {f}: {why}"
  photograph(f, bonus): |
    for p in leaders(f):
      p may boost(f)
      let species = distinct(animal, f)
      let seen = "{printed(f)}, and a token: {tokens(f)}" if len(tokens(f)) > 0 else "{printed(f)}"
      let birds = ", birds = {bonus}" if bonus != 0 else ""
      pay(p, f, species_points[species] + bonus, "{seen} ({species} species = {species_points[species]}{birds})")
      move every animal from f to box   # a token raises only its owner's points

rules:
  place-rangers:
    says: The rangers start on {ranger_squares}.
    when: game starts
    do: |
      for square in ranger_squares: move ranger from box to square
  deal-tokens:
    says: Each player draws {starting_tokens} tokens, and holds them face up.
    when: game starts
    do: |
      for p in players: draw_tokens(p, starting_tokens)

  meet-ranger:
    says: If a ranger stood on the square, score {ranger_points} and return it. That is not your action.
    when: after place
    if: ranger in square
    do: |
      player scores ranger_points for "a ranger stood on {square}"
      player must return-ranger
  climb-baobab:
    says: For a baobab, draw {baobab_tokens} tokens.
    when: after claim
    if: terrain(feature) == baobab
    do: draw_tokens(player, baobab_tokens)

  pay-trail:
    says: It pays by the table, for its different species. Each player to be paid may boost it first.
    when: trail completed
    do: photograph(it, 0)
  pay-bush:
    says: It pays by the table, for its different species, and {bird_points} a bird. It can be boosted too.
    when: bush completed
    do: photograph(it, bird_points * count(bird, it))
  pay-baobab:
    says: Its owner draws {baobab_tokens} tokens.
    when: baobab completed
    do: |
      for p in owners(it) if strength(p, it) > 0: draw_tokens(p, baobab_tokens)
  pay-hole:
    says: It pays {hole_bonus} to the owner of its meeple.
    when: hole completed
    do: |
      for p in leaders(it): pay(p, it, hole_bonus, "full, with {tokens(it)}")

  pay-unfinished:
    says: An unfinished trail or bush pays {end_animal_points} for every animal and {end_bird_points} for every bird.
    when: game ends
    do: |
      for f in claimed if terrain(f) in [trail, bush]:
        pay_unfinished(f, end_animal_points * count(animal, f) + end_bird_points * count(bird, f), printed(f))
  pay-tokens:
    says: Each token in hand pays {end_token_points}.
    when: game ends
    do: |
      for p in players:
        p scores end_token_points * len(tokens(p)) for "tokens in hand: {tokens(p)}"

invariants:
  no meeple stays on a completed feature: {after turn: not any(completed(f) for f in claimed)}
  no meeple is lost: meeple not in box
  no token stays on a trail or bush:
    after turn: all(len(tokens(f)) == 0 for f in features(trail) + features(bush))
  no ranger stands on a tile: {after turn: all(empty(s) for s in squares(ranger))}
  no two rangers share a square: all(count(ranger, s) == 1 for s in squares(ranger))
  a hole has each species once: all(len(unique(tokens(f))) == len(tokens(f)) for f in features(hole))

reachable:
  two players share a feature: any(len(owners(f)) > 1 for f in claimed)
  a meeple is outvoted: any(len(leaders(f)) < len(owners(f)) for f in claimed)
  a hole is full: any(completed(f) for f in features(hole))
  the bag of tokens runs out: len(tokens) == 0
