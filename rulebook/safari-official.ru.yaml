# safari-official.yaml in Russian. A language model translated it, and no native speaker has checked it.
translation: safari-official
says: Перевод сделан языковой моделью.

sentences:
  "Carcassonne: Safari, with the publisher's scoring":
    "Каркассон: Сафари, с подсчётом очков от издателя"
  "Ties and unfinished features are scored as in the publisher's rules.":
    "Очки при равенстве и за незавершённые объекты считаются по правилам издателя."
  "Tied players each get the full points.":
    "При равенстве каждый получает очки полностью."
  "An unfinished feature pays only those with the most meeples in it.":
    "Незавершённый объект приносит очки только тем, у кого на нём больше всего фотоохотников."
