# classic.yaml in Russian. A language model translated it, and no native speaker has checked it.
translation: classic
says: Перевод сделан языковой моделью.

nouns:
  field:
    gender: neuter
    one: поле, поля, полю, поле, полем, поле
    many: поля, полей, полям, поля, полями, полях
  city:
    gender: masculine
    one: город, города, городу, город, городом, городе
    many: города, городов, городам, города, городами, городах
  road:
    gender: feminine
    one: дорога, дороги, дороге, дорогу, дорогой, дороге
    many: дороги, дорог, дорогам, дороги, дорогами, дорогах
  monastery:
    gender: masculine
    one: монастырь, монастыря, монастырю, монастырь, монастырём, монастыре
    many: монастыри, монастырей, монастырям, монастыри, монастырями, монастырях
  pennant:
    gender: masculine
    one: щит, щита, щиту, щит, щитом, щите
    many: щиты, щитов, щитам, щиты, щитами, щитах
  meeple:
    gender: masculine
    one: подданный, подданного, подданному, подданного, подданным, подданном
    many: подданные, подданных, подданным, подданных, подданными, подданных
    counted: подданный, подданных, подданных
  follower:
    gender: masculine
    one: подданный, подданного, подданному, подданного, подданным, подданном
    many: подданные, подданных, подданным, подданных, подданными, подданных
    counted: подданный, подданных, подданных
  claimer:
    gender: masculine
    one: подданный, подданного, подданному, подданного, подданным, подданном
    many: подданные, подданных, подданным, подданных, подданными, подданных
    counted: подданный, подданных, подданных

names:
  leaders: лидеры
  place: выложить тайл
  claim: поставить подданного
  tiles: тайлы
  hand: рука
  tile: тайл
  square: клетка
  rotation: поворот
  feature: объект
  pay-road: завершённые дороги
  pay-city: завершённые города
  pay-monastery: завершённые монастыри
  pay-unfinished: незавершённые объекты
  pay-farmers: поля

sentences:
  "Carcassonne":
    "Каркассон"
  "Build roads, cities and monasteries, and farm the fields between them.":
    "Стройте дороги, города и монастыри и возделывайте поля между ними."
  "After the turn of the last tile.":
    "После хода, в котором выложен последний тайл."
  "The highest score. A tie is a shared win.":
    "Тот, у кого больше очков. При равенстве победа общая."
  "Meeples for each player":
    "Подданных у каждого игрока"
  "Points for each tile of a road":
    "Очки за каждый тайл дороги"
  "Points for each tile of a completed city":
    "Очки за каждый тайл завершённого города"
  "Points for each pennant in a completed city":
    "Очки за каждый щит в завершённом городе"
  "Points for each tile or pennant of an unfinished city":
    "Очки за каждый тайл или щит незавершённого города"
  "Points for a monastery's own tile and for each tile around it":
    "Очки за тайл самого монастыря и за каждый тайл вокруг него"
  "Points for farming beside a completed city":
    "Очки за поле рядом с завершённым городом"
  "A road is complete when it loops or both ends stop.":
    "Дорога завершена, когда замкнулась в кольцо или закрыта с обоих концов."
  "A city is complete when no side is open.":
    "Город завершён, когда не осталось открытых сторон."
  "A monastery is complete when eight tiles surround it.":
    "Монастырь завершён, когда вокруг него восемь тайлов."
  "A field is never complete.":
    "Поле никогда не бывает завершено."
  "Those with the most meeples in a feature are paid, each in full.":
    "Очки получают те, у кого на объекте больше всего подданных, каждый — полностью."
  "A road pays {road_points} a tile, completed or not.":
    "Дорога приносит {road_points:очко|очка|очков} за тайл, завершена она или нет."
  "A completed city pays {city_points} a tile and {pennant_points} a pennant; an unfinished one pays {end_city_points} for each.":
    "Завершённый город приносит {city_points:очко|очка|очков} за тайл и {pennant_points:очко|очка|очков} за щит, а
    незавершённый — {end_city_points:очко|очка|очков} за каждый тайл и щит."
  "A monastery pays {monastery_points} for its own tile and for each tile around it, completed or not.":
    "Монастырь приносит {monastery_points:очко|очка|очков} за свой тайл и за каждый тайл вокруг, завершён он или нет."
  "it was drawn and fits nowhere":
    "он взят, но никуда не подходит"
  "Draw a tile. One that fits nowhere leaves the game, and you draw again.":
    "Возьмите тайл. Если он никуда не подходит, уберите его из игры и возьмите другой."
  "Place the tile.":
    "Выложите тайл."
  "You may take one action.":
    "Можете выполнить одно действие."
  "Score what is now complete.":
    "Подсчитайте очки за завершённые объекты."
  "Meeples on completed features go back to their owners.":
    "Подданные с завершённых объектов возвращаются к владельцам."
  "Place the tile beside another, so that all touching sides match.":
    "Выложите тайл рядом с другим так, чтобы все соприкасающиеся стороны совпали."
  "{player} laid {tile}.":
    "{player} выкладывает {tile}."
  "every touching side matches":
    "все соприкасающиеся стороны совпадают"
  "a tile that was drawn":
    "взятый тайл"
  "an empty square beside a tile":
    "пустая клетка рядом с тайлом"
  "Stand a meeple on a feature of the new tile, such as a road, a city, a monastery or a field.":
    "Поставьте подданного на объект нового тайла: например, на дорогу, в город, в монастырь или на поле."
  "{player} put a meeple on the {terrain(feature)}.":
    "{player} занимает подданным {terrain(feature):acc}."
  "the player has a meeple left":
    "у игрока остался подданный"
  "the feature holds no meeple":
    "на объекте нет подданных"
  "on the new tile":
    "на новом тайле"
  "unfinished {f}: {why}":
    "{f:незавершённый|незавершённая|незавершённое|незавершённые} {f}: {why}"
  "{size(f)} tiles":
    "{size(f):тайл|тайла|тайлов}"
  "1 tile":
    "1 тайл"
  "itself, and {tiles_around(f)} around it":
    "свой тайл и ещё {tiles_around(f)} вокруг"
  "{why}, with {printed(f)}":
    "{why}, а также {printed(f)}"
  "The road is scored.":
    "Подсчитайте очки за дорогу."
  "The city is scored.":
    "Подсчитайте очки за город."
  "The monastery is scored.":
    "Подсчитайте очки за монастырь."
  "Unfinished roads, cities and monasteries are scored.":
    "Подсчитайте очки за незавершённые дороги, города и монастыри."
  "it borders {cities_fed(f)}":
    "рядом {cities_fed(f)}"
  "A field pays {farm_points} for each completed city that it borders.":
    "Поле приносит {farm_points:очко|очка|очков} за каждый завершённый город, с которым граничит."
