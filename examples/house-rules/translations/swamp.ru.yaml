# swamp.yaml in Russian. A language model translated it, and no native speaker has checked it.
translation: swamp
says: Перевод сделан языковой моделью.

nouns:
  swamp:
    gender: neuter
    one: болото, болота, болоту, болото, болотом, болоте
    many: болота, болот, болотам, болота, болотами, болотах
  crocodile:
    gender: masculine
    one: крокодил, крокодила, крокодилу, крокодила, крокодилом, крокодиле
    many: крокодилы, крокодилов, крокодилам, крокодилов, крокодилами, крокодилах

names:
  pay-swamp: завершённые болота

sentences:
  "Swamp":
    "Болото"
  "Swamps are a new terrain. Large ones pay well, unless crocodiles live there.":
    "Болота — новая местность. Большие приносят много очков, если в них не живут крокодилы."
  "Points for each tile of a completed swamp":
    "Очки за каждый тайл завершённого болота"
  "Points lost for each crocodile in a completed swamp":
    "Штраф за каждого крокодила в завершённом болоте"
  "You claim it as you do a bush. It is complete when no side is open.":
    "Его занимают так же, как заросли. Завершено, когда не осталось открытых сторон."
  "{size(it)} tiles; crocodiles: {count(crocodile, it)}":
    "{size(it):тайл|тайла|тайлов}; крокодилов: {count(crocodile, it)}"
  "It pays {swamp_points} for each tile, less {crocodile_cost} for each crocodile, but never less than 0. It cannot be boosted. A swamp that is never completed pays nothing.":
    "Приносит {swamp_points:очко|очка|очков} за каждый тайл минус {crocodile_cost:очко|очка|очков} за каждого крокодила,
    но не меньше 0. Добавить к нему жетон нельзя. Болото, которое так и не завершено, очков не приносит."
