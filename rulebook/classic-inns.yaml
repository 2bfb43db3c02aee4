# The expansion Inns & Cathedrals, unofficially.
rulebook: "Carcassonne: Inns & Cathedrals"
says: Inns and cathedrals raise the stakes, and each player has a big meeple. Six can play.
extends: classic
tiles: classic-inns

parameters:
  big_meeples: {value: 1, says: Big meeples for each player}
  big_strength: {value: 2, says: Meeples that a big meeple counts as}
  inn_points: {value: 2, says: Points for each tile of a completed road with an inn}
  cathedral_points: {value: 3, says: Points for each tile or pennant of a completed city with a cathedral}
  unfinished_inns_pay: {value: false, says: An unfinished road or city pays as if it had no inn or cathedral}

game:
  players: 2 to 6

pieces:
  big_meeple: {each: big_meeples, says: "A big meeple counts as {big_strength} meeples."}

groups:
  follower: [big_meeple]
  claimer: [big_meeple]

define:
  strength(p, f): inherited + big_strength * count(big_meeple of p, f)
  road_worth(f):
    says: A road pays {road_points} a tile. With an inn it pays {inn_points} a tile if completed, and else nothing.
    value: |
      inn_points * size(f) if inn in f and completed(f)
      else inherited if inn not in f or unfinished_inns_pay else 0
  city_worth(f):
    says: >
      A completed city pays {city_points} a tile and {pennant_points} a pennant; an unfinished one pays
      {end_city_points} for each. With a cathedral it pays {cathedral_points} for each if completed, and else nothing.
    value: |
      cathedral_points * (size(f) + count(pennant, f)) if cathedral in f and completed(f)
      else inherited if cathedral not in f or unfinished_inns_pay else 0

actions:
  new claim-big:
    says: Stand your big meeple on a feature of the new tile.
    tells: "{player} put the big meeple on the {terrain(feature)}."
    menu: act
    choose:
      feature (on the new tile): features(new_tile)
    require:
      the player has a big meeple left: big_meeple of player in player
      the feature holds no meeple: vacant(feature)
    do: move big_meeple of player from player to feature
