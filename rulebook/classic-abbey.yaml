# The expansion Abbey & Mayor, unofficially.
rulebook: "Carcassonne: Abbey & Mayor"
says: Each player gets an abbey to fill a gap, a mayor, a wagon and a barn.
extends: classic-expandable
tiles: classic-abbey

parameters:
  abbeys: {value: 1, says: Abbeys for each player}
  mayors: {value: 1, says: Mayors for each player}
  wagons: {value: 1, says: Wagons for each player}
  barns: {value: 1, says: Barns for each player}
  barn_points: {value: 4, says: "Points for a barn at the end, for each completed city"}
  joined_farm_points: {value: 1, says: "Points for each completed city, when a field with farmers joins a barn's"}
  wagon_follows_roads: {value: false, says: "A wagon drives only along roads, as in the first edition"}
  barns_share_fields: {value: false, says: A barn may be raised in a field that has one}

pieces:
  mayor:
    says: A mayor goes only to a city. He counts once for each pennant in it.
    each: mayors
    strength: count(pennant, it)
  wagon: {each: wagons, strength: 1, says: "A wagon goes to a road, a city or a monastery."}
  barn: {each: barns, says: "A barn is no follower, and stays in its field to the end."}

groups:
  follower: [mayor, wagon]

bags:
  abbey_tiles: {holds: 'copies(abbeys * len(players), tile("abbey"))', says: ""}

counters:
  abbey_laid_on: 0
  has_had_last_call(player): false
  barn_raised_on(feature): 0

game:
  over:
    says: After the last tile, each player who can still lay an abbey has one turn for that.
    value: inherited and len(still_to_call) == 0
  next: first(p for p in players_from(inherited) if p in still_to_call) if len(still_to_call) > 0 else inherited

define:
  out_of_tiles: tiles_left == 0 and all(len(hand(p)) == 0 for p in players)
  still_to_call: "[p for p in players if not has_had_last_call(p) and can(place-abbey, p)] if out_of_tiles else []"
  unclaimed(f): {value: inherited and barn not in f, says: No farmer may go to a field with a barn.}
  may_stand(k, s): |
    inherited and (k != mayor or terrain(s) == city) and (k != wagon or terrain(s) in [road, city, monastery])
  stranded: s for s in stands_of(wagon of player) if is_finished(feature(s))
  # An abbey links up with all that touches its sides.
  at_abbey(s, side): |
    segments(neighbour(square(s), side), turned(side, 180)) if terrain(square(s), side) == wall
    else [t for t in segments(neighbour(square(s), side))
          if tile(square(t)) == tile("abbey") and s in segments(square(s), side)]
  wagon_range(s): |
    [t for u in segments(feature(s)) for t in linked(u) + [v for side in sides for v in at_abbey(u, side)]]
    if wagon_follows_roads else [t for sq in around(square(s)) + [square(s)] for t in segments(sq)]
  is_open_ground(pt): |
    corners(field, pt) == 4 and all([terrain(s) for s in segments(sq, pt)] == [field] for sq in squares(pt))

turn:
  new abbey:
    says: In place of drawing, you may lay your abbey.
    before: draw
    do: ["has_had_last_call(player) = out_of_tiles", player may place-abbey]
  draw: "if abbey_laid_on != turn_number: inherited"
  lay: "if abbey_laid_on != turn_number: inherited"
  new empty-fields:
    says: >
      Farmers in a field with a barn are paid and go home: {farm_points} for each completed city if the barn is new,
      and else {joined_farm_points}.
    before: tidy
    do: |
      for f in claimed if barn in f and follower in f:
        pay_field(f, farm_points if barn_raised_on(f) == turn_number else joined_farm_points)
        for s in segments(f): send_home(follower, s)
  new drive-on:
    says: A wagon on a completed feature may drive on.
    before: tidy
    do: |
      if any(is_finished(f) and wagon in f for f in claimed):
        for p in copies(wagons, players_from(active)): p may move-wagon

actions:
  new place-abbey:
    says: Lay your abbey in a gap with tiles on all four sides. It fits any of them, closes them, and is a monastery.
    asks: "You may lay your abbey in a gap, in place of drawing a tile."
    tells: "{player} laid an abbey."
    choose: {square (an empty square beside a tile): frontier}
    require:
      the player has an abbey: tile("abbey") in player
      tiles lie on all four sides: not any(empty(s) for s in neighbours(square))
      the abbey may be laid there: may_lay(tile("abbey"), square)
    do: ['lay tile("abbey") from player on square turned 0', abbey_laid_on = turn_number]
  new raise-barn:
    says: Raise your barn on a corner of the new tile where four tiles meet in open field.
    tells: "{player} raised a barn."
    menu: act
    choose: {point (a corner of the new tile): points(new_tile)}
    require:
      the player has a barn, and may use the tile: barn of player in player and not off_limits(new_tile)
      four tiles meet there in open field: is_open_ground(point)
      the field has no barn: barns_share_fields or not any(barn in feature(s) for s in segments(new_tile, point))
    do: |
      let s = first(segments(new_tile, point))
      stand(barn, s)
      barn_raised_on(feature(s)) = turn_number
  new move-wagon:
    says: >
      Drive your wagon to a free, unfinished feature
      {"that is linked to its own" if wagon_follows_roads else "on its tile or one around it"}.
    asks: "Your wagon's feature is complete. You may drive the wagon on, or it comes home."
    tells: "{player} drove the wagon to the {segment}."
    choose: {segment (within the wagon's range): t for s in stranded if s == first(stranded) for t in wagon_range(s)}
    require:
      the wagon may stand there: may_stand(wagon, segment) and not off_limits(square(segment))
      it is unfinished: not completed(feature(segment))
    do: move wagon of player from first(stranded) to segment

rules:
  new deal-abbeys:
    says: Each player takes an abbey.
    when: game starts
    do: |
      for p in copies(abbeys, players): move tile("abbey") from abbey_tiles to p
  new pay-barns:
    says: A barn pays {barn_points} for each completed city that its field borders.
    when: game ends
    do: |
      for f in claimed if barn in f:
        for p in players if barn of p in f: p scores harvest(f, barn_points) for "a barn beside {cities_fed(f)}"

invariants:
  no farmer stays with a barn: {after turn: not any(barn in f and follower in f for f in claimed)}
  a mayor stands only in a city: all(terrain(f) == city for f in claimed if mayor in f)
