# The expansion Inns & Cathedrals, unofficially.
rulebook: "Carcassonne: Inns & Cathedrals"
extends: classic
tiles: classic-inns

parameters:
  big_meeples: 1
  big_strength: 2
  inn_points: 2            # a tile of a completed road with an inn
  cathedral_points: 3      # a tile or a pennant of a completed city with a cathedral

game:
  players: 2 to 6

pieces:
  big_meeple: {each: big_meeples, says: "A big meeple counts as {big_strength} meeples."}

define:
  strength(p, f): inherited + big_strength * count(big_meeple of p, f)
  road_worth(f):
    says: A road pays {road_points} a tile. With an inn it pays {inn_points} a tile if completed, and else nothing.
    value: inherited if inn not in f else inn_points * size(f) if completed(f) else 0
  city_worth(f):
    says: >
      A completed city pays {city_points} a tile and {pennant_points} a pennant; an unfinished one pays
      {end_city_points} for each. With a cathedral it pays {cathedral_points} for each if completed, and else nothing.
    value: |
      inherited if cathedral not in f
      else cathedral_points * (size(f) + count(pennant, f)) if completed(f) else 0

actions:
  new claim-big:
    says: Stand your big meeple on a feature of the new tile.
    menu: act
    choose:
      feature (on the new tile): features(new_tile)
    require:
      the player has a big meeple left: big_meeple of player in player
      the feature holds no meeple: vacant(feature)
    do: move big_meeple of player from player to feature
