# classic-inns.yaml in Russian. A language model translated it, and no native speaker has checked it.
translation: classic-inns
says: Перевод сделан языковой моделью.

nouns:
  inn:
    gender: feminine
    one: таверна, таверны, таверне, таверну, таверной, таверне
    many: таверны, таверн, тавернам, таверны, тавернами, тавернах
  cathedral:
    gender: masculine
    one: собор, собора, собору, собор, собором, соборе
    many: соборы, соборов, соборам, соборы, соборами, соборах
  big_meeple:
    gender: masculine
    one: большой подданный, большого подданного, большому подданному, большого подданного, большим подданным, большом подданном
    many: большие подданные, больших подданных, большим подданным, больших подданных, большими подданными, больших подданных
    counted: большой подданный, больших подданных, больших подданных

names:
  claim-big: поставить большого подданного

sentences:
  "Carcassonne: Inns & Cathedrals":
    "Каркассон: Таверны и соборы"
  "Inns and cathedrals raise the stakes, and each player has a big meeple. Six can play.":
    "Таверны и соборы повышают ставки, а у каждого игрока есть большой подданный. Играть можно вшестером."
  "Big meeples for each player":
    "Больших подданных у каждого игрока"
  "Meeples that a big meeple counts as":
    "За сколько обычных считается большой подданный"
  "Points for each tile of a completed road with an inn":
    "Очки за каждый тайл завершённой дороги с таверной"
  "Points for each tile or pennant of a completed city with a cathedral":
    "Очки за каждый тайл или щит завершённого города с собором"
  "An unfinished road or city pays as if it had no inn or cathedral":
    "Незавершённые дороги и города приносят очки так, будто в них нет таверн и соборов"
  "A big meeple counts as {big_strength} meeples.":
    "Большой подданный считается за {big_strength:обычного|обычных|обычных}."
  "A road pays {road_points} a tile. With an inn it pays {inn_points} a tile if completed, and else nothing.":
    "Дорога приносит {road_points:очко|очка|очков} за тайл. С таверной она приносит {inn_points:очко|очка|очков} за
    тайл, если завершена, а иначе — ничего."
  "A completed city pays {city_points} a tile and {pennant_points} a pennant; an unfinished one pays {end_city_points} for each. With a cathedral it pays {cathedral_points} for each if completed, and else nothing.":
    "Завершённый город приносит {city_points:очко|очка|очков} за тайл и {pennant_points:очко|очка|очков} за щит, а
    незавершённый — {end_city_points:очко|очка|очков} за каждый тайл и щит. С собором он приносит
    {cathedral_points:очко|очка|очков} за каждый тайл и щит, если завершён, а иначе — ничего."
  "Stand your big meeple on a feature of the new tile.":
    "Поставьте своего большого подданного на объект нового тайла."
  "{player} put the big meeple on the {terrain(feature)}.":
    "{player} занимает большим подданным {terrain(feature):acc}."
  "the player has a big meeple left":
    "у игрока остался большой подданный"
