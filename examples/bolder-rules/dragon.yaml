rulebook: The dragon
says: A dragon starts on the start tile. Each pennant wakes it, and it eats the meeples in its way.
extends: classic
parameters:
  dragon_steps: {value: 4, says: Steps that the dragon walks}
  meal_points: {value: 2, says: Points for feeding a rival's meeple to the dragon}
pieces:
  dragon: {shared: 1, says: The dragon stands on a tile.}
counters:
  visited_on(square): {start: 0, says: ""}
define:
  lair: first(squares(dragon))
  steps_left: dragon_steps + 1 - count(visited_on(s) == turn_number for s in laid)
turn:
  new rampage:
    after: act
    says: If your tile has a pennant, the dragon walks {dragon_steps} steps. Players move it in turn, you first.
    do: |
      if pennant in tile(new_tile):
        visited_on(lair) = turn_number
        for p in copies(dragon_steps, players_from(active)):
          if steps_left > 0 and can(walk): p must walk
actions:
  new walk:
    says: Move the dragon to a tile beside it. A meeple there goes home, and a rival's pays you {meal_points}.
    asks: "Move the dragon to a neighbouring tile. Steps left: {steps_left}."
    tells: "{player} moved the dragon."
    choose:
      to (a square beside the dragon): neighbours(lair)
    require:
      a tile lies there: not empty(to)
      the dragon has not been there on this walk: visited_on(to) != turn_number
    do: |
      move dragon from lair to to
      visited_on(to) = turn_number
      for s in segments(to):
        for m in pieces(s):
          move m from s to owner(m)
          if owner(m) != player: player scores meal_points for "the dragon ate a meeple of {owner(m)}"
rules:
  new hatch: {says: Put the dragon on the start tile., when: game starts, do: 'move dragon from box to square(0, 0)'}
