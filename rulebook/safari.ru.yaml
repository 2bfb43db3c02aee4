# safari.yaml in Russian. A language model translated it, and no native speaker has checked it.
translation: safari
says: Перевод сделан языковой моделью.

nouns:
  savanna:
    gender: feminine
    one: саванна, саванны, саванне, саванну, саванной, саванне
    many: саванны, саванн, саваннам, саванны, саваннами, саваннах
  bush:
    gender: plural
    one: заросли, зарослей, зарослям, заросли, зарослями, зарослях
    many: заросли, зарослей, зарослям, заросли, зарослями, зарослях
    counted: участок зарослей, участка зарослей, участков зарослей
  trail:
    gender: feminine
    one: тропа, тропы, тропе, тропу, тропой, тропе
    many: тропы, троп, тропам, тропы, тропами, тропах
  baobab:
    gender: masculine
    one: баобаб, баобаба, баобабу, баобаб, баобабом, баобабе
    many: баобабы, баобабов, баобабам, баобабы, баобабами, баобабах
  hole:
    gender: masculine
    one: водопой, водопоя, водопою, водопой, водопоем, водопое
    many: водопои, водопоев, водопоям, водопои, водопоями, водопоях
  bird:
    gender: feminine
    one: птица, птицы, птице, птицу, птицей, птице
    many: птицы, птиц, птицам, птиц, птицами, птицах
  elephant:
    gender: masculine
    one: слон, слона, слону, слона, слоном, слоне
    many: слоны, слонов, слонам, слонов, слонами, слонах
  giraffe:
    gender: masculine
    one: жираф, жирафа, жирафу, жирафа, жирафом, жирафе
    many: жирафы, жирафов, жирафам, жирафов, жирафами, жирафах
  lion:
    gender: masculine
    one: лев, льва, льву, льва, львом, льве
    many: львы, львов, львам, львов, львами, львах
  monkey:
    gender: feminine
    one: обезьяна, обезьяны, обезьяне, обезьяну, обезьяной, обезьяне
    many: обезьяны, обезьян, обезьянам, обезьян, обезьянами, обезьянах
  zebra:
    gender: feminine
    one: зебра, зебры, зебре, зебру, зеброй, зебре
    many: зебры, зебр, зебрам, зебр, зебрами, зебрах
  animal:
    gender: neuter
    one: животное, животного, животному, животное, животным, животном
    many: животные, животных, животным, животных, животными, животных
    counted: животное, животных, животных
  meeple:
    gender: masculine
    one: фотоохотник, фотоохотника, фотоохотнику, фотоохотника, фотоохотником, фотоохотнике
    many: фотоохотники, фотоохотников, фотоохотникам, фотоохотников, фотоохотниками, фотоохотниках
  ranger:
    gender: masculine
    one: внедорожник, внедорожника, внедорожнику, внедорожник, внедорожником, внедорожнике
    many: внедорожники, внедорожников, внедорожникам, внедорожники, внедорожниками, внедорожниках
  follower:
    gender: masculine
    one: фотоохотник, фотоохотника, фотоохотнику, фотоохотника, фотоохотником, фотоохотнике
    many: фотоохотники, фотоохотников, фотоохотникам, фотоохотников, фотоохотниками, фотоохотниках

names:
  leaders: лидеры
  place: выложить тайл
  return-ranger: вернуть внедорожник
  claim: поставить фотоохотника
  move-ranger: переставить внедорожник
  dig: выкопать водопой
  extend: пополнить водопой
  boost: добавить жетон
  tiles: тайлы
  tokens: жетоны животных
  hand: рука
  tile: тайл
  square: клетка
  rotation: поворот
  feature: объект
  origin: откуда
  point: угол
  token: жетон животного
  pool: водопой
  place-rangers: расстановка внедорожников
  deal-tokens: раздача жетонов
  meet-ranger: встреча с внедорожником
  climb-baobab: занятый баобаб
  pay-trail: завершённые тропы
  pay-bush: завершённые заросли
  pay-baobab: окружённый баобаб
  pay-hole: заполненные водопои
  pay-unfinished: незавершённые объекты
  pay-tokens: жетоны на руках

sentences:
  "Carcassonne: Safari":
    "Каркассон: Сафари"
  "Lay out the savanna, and photograph as many different animals as you can.":
    "Выкладывайте саванну и фотографируйте как можно больше разных животных."
  "After the turn of the last tile.":
    "После хода, в котором выложен последний тайл."
  "The highest score. A tie is a shared win.":
    "Тот, у кого больше очков. При равенстве победа общая."
  "Meeples for each player":
    "Фотоохотников у каждого игрока"
  "Points for the species in a completed trail or bush":
    "Очки за виды животных на завершённой тропе или в завершённых зарослях"
  "Points for each bird in a completed bush":
    "Очки за каждую птицу в завершённых зарослях"
  "Points for meeting a ranger":
    "Очки за встречу с внедорожником"
  "Points for adding a token to a watering hole":
    "Очки за жетон, добавленный к водопою"
  "Points for the owner of a full watering hole":
    "Очки владельцу заполненного водопоя"
  "Tokens of each species":
    "Жетонов каждого вида животных"
  "Tokens that each player starts with":
    "Жетонов животных у каждого игрока в начале игры"
  "Tokens for claiming a baobab and again for surrounding it":
    "Жетонов за занятый баобаб и ещё раз — за окружённый"
  "Points at the end for each animal in an unfinished trail or bush":
    "Очки в конце игры за каждое животное на незавершённой тропе или в незавершённых зарослях"
  "Points at the end for each bird in an unfinished bush":
    "Очки в конце игры за каждую птицу в незавершённых зарослях"
  "Points at the end for each token in hand":
    "Очки в конце игры за каждый жетон животного на руках"
  "Squares on which the rangers start":
    "Клетки, на которых внедорожники начинают игру"
  "Complete when it loops or both ends stop.":
    "Завершена, когда замкнулась в кольцо или закрыта с обоих концов."
  "Complete when no side is open.":
    "Завершены, когда не осталось открытых сторон."
  "Complete when eight tiles surround it.":
    "Завершён, когда вокруг него восемь тайлов."
  "Complete when it holds four tokens.":
    "Завершён, когда у него четыре жетона."
  "A completed feature pays those with the most meeples in it.":
    "Завершённый объект приносит очки тем, у кого на нём больше всего фотоохотников."
  "Tied players each get half of their own points, rounded down.":
    "При равенстве каждый получает половину своих очков с округлением вниз."
  "An unfinished feature pays everyone who has a meeple in it.":
    "Незавершённый объект приносит очки каждому, у кого на нём есть фотоохотник."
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
    "Фотоохотники с завершённых объектов возвращаются к владельцам."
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
  "Put the ranger that your tile met on an empty square beside a tile.":
    "Поставьте внедорожник, который встретился вашему тайлу, на пустую клетку рядом с тайлом."
  "Your tile met a ranger. Put it on an empty square beside a tile.":
    "Вашему тайлу встретился внедорожник. Поставьте его на пустую клетку рядом с тайлом."
  "{player} put the ranger on a new square.":
    "{player} ставит внедорожник на новую клетку."
  "no other ranger stands there":
    "там нет другого внедорожника"
  "Stand a meeple on a feature of the new tile, such as a trail, a bush or a baobab.":
    "Поставьте фотоохотника на объект нового тайла: например, на тропу, в заросли или на баобаб."
  "{player} put a meeple on the {terrain(feature)}.":
    "{player} занимает фотоохотником {terrain(feature):acc}."
  "the player has a meeple left":
    "у игрока остался фотоохотник"
  "the feature holds no meeple":
    "на объекте нет фотоохотников"
  "on the new tile":
    "на новом тайле"
  "Move a ranger to another empty square beside a tile.":
    "Переставьте внедорожник на другую пустую клетку рядом с тайлом."
  "{player} moved a ranger.":
    "{player} переставляет внедорожник."
  "no ranger stands there":
    "там нет внедорожника"
  "a square with a ranger":
    "клетка с внедорожником"
  "{pool}: dug with {token}":
    "{pool}: выкопан, первый жетон — {token}"
  "Dig a watering hole on a savanna corner, with a token and a meeple, and score {hole_points[0]}.":
    "Выкопайте водопой на углу с саванной: положите туда жетон животного, поставьте фотоохотника и получите
    {hole_points[0]:очко|очка|очков}."
  "{player} dug a watering hole with {token}.":
    "{player} выкапывает водопой и приводит к нему {token:acc}."
  "the point has no hole yet":
    "на этом углу ещё нет водопоя"
  "the point has a savanna corner":
    "на этом углу есть саванна"
  "a corner of a tile":
    "угол тайла"
  "a token that the player holds":
    "жетон животного из запаса игрока"
  "{pool}: {token} is token number {len(tokens(pool)) + 1}":
    "{pool}: {token} — жетон № {len(tokens(pool)) + 1}"
  "Add a token of a new species to anyone's watering hole. Its tokens pay {hole_points}, in that order.":
    "Добавьте жетон животного нового вида к любому водопою. Очки за его жетоны, по порядку: {hole_points}."
  "Points: {hole_points[len(tokens(pool))]}":
    "Очки: {hole_points[len(tokens(pool))]}"
  "{player} brought {token} to a watering hole.":
    "{player} приводит {token:acc} к водопою."
  "the hole lacks that species":
    "у водопоя ещё нет этого вида"
  "the hole has a free savanna corner":
    "у водопоя есть свободный угол с саванной"
  "a watering hole":
    "водопой"
  "Just before a feature pays you, spend one token on a species that it lacks. That counts only for you.":
    "Перед тем как получить очки за объект, потратьте один жетон животного, которого там нет. Он засчитывается только
    вам."
  "Your {terrain(feature)} is complete. A token of a new species makes it pay you more.":
    "{terrain(feature):Ваш|Ваша|Ваше|Ваши} {terrain(feature)} {terrain(feature):завершён|завершена|завершено|завершены}.
    Жетон животного нового вида принесёт вам больше очков."
  "Points for species: {species_points[distinct(animal, feature) + 1]}, not {species_points[distinct(animal, feature)]}":
    "Очки за виды: {species_points[distinct(animal, feature) + 1]} вместо {species_points[distinct(animal, feature)]}"
  "{player} added {token} to the {terrain(feature)}.":
    "{player} добавляет {token:acc} к {terrain(feature):dat}."
  "the feature lacks that species":
    "на объекте ещё нет этого вида"
  "{f}: {why}; a tie makes {amount} into {due}":
    "{f}: {why}; при равенстве — {due} вместо {amount}"
  "unfinished {f}: {why}":
    "{f:незавершённый|незавершённая|незавершённое|незавершённые} {f}: {why}"
  "{printed(f)}, and a token: {tokens(f)}":
    "{printed(f)}; жетон: {tokens(f)}"
  ", birds = {bonus}":
    ", птицы = {bonus}"
  "{seen} ({species} species = {species_points[species]}{birds})":
    "{seen} ({species:вид|вида|видов} = {species_points[species]}{birds})"
  "The rangers start on {ranger_squares}.":
    "Поставьте внедорожники. Их места: {ranger_squares}."
  "Each player draws {starting_tokens} tokens, and holds them face up.":
    "Каждый игрок берёт {starting_tokens:жетон животного|жетона животных|жетонов животных} и держит их в открытую."
  "a ranger stood on {square}":
    "встреча с внедорожником: {square}"
  "If a ranger stood on the square, score {ranger_points} and return it. That is not your action.":
    "Если на клетке стоял внедорожник, получите {ranger_points:очко|очка|очков} и верните его на стол. Это не считается
    вашим действием."
  "For a baobab, draw {baobab_tokens} tokens.":
    "За баобаб возьмите {baobab_tokens:жетон животного|жетона животных|жетонов животных}."
  "It pays by the table, for its different species. Each player to be paid may boost it first.":
    "Приносит очки по таблице, за число разных видов. Каждый, кто получает очки, может сначала добавить жетон."
  "It pays by the table, for its different species, and {bird_points} a bird. It can be boosted too.":
    "Приносят очки по таблице, за число разных видов, и ещё {bird_points:очко|очка|очков} за каждую птицу. Сюда тоже
    можно добавить жетон."
  "Its owner draws {baobab_tokens} tokens.":
    "Его владелец берёт {baobab_tokens:жетон животного|жетона животных|жетонов животных}."
  "full, with {tokens(it)}":
    "заполнен, у него {tokens(it)}"
  "It pays {hole_bonus} to the owner of its meeple.":
    "Приносит {hole_bonus:очко|очка|очков} владельцу стоящего там фотоохотника."
  "An unfinished trail or bush pays {end_animal_points} for every animal and {end_bird_points} for every bird.":
    "Незавершённые тропы и заросли приносят {end_animal_points:очко|очка|очков} за каждое животное и
    {end_bird_points:очко|очка|очков} за каждую птицу."
  "tokens in hand: {tokens(p)}":
    "жетоны животных на руках: {tokens(p)}"
  "Each token in hand pays {end_token_points}.":
    "Каждый жетон животного на руках приносит {end_token_points:очко|очка|очков}."
