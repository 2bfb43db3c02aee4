rulebook: The dragon
says: A dragon starts on the start tile. Each pennant wakes it, and it eats the meeples in its way.
extends: classic
parameters:
  dragon_steps: 4
  meal_points: 2
pieces:
  dragon: {shared: 1, says: The dragon stands on a tile.}
counters:
  visited_on(square): {start: 0, says: ""}
  stands(player, square): {start: none(feature), says: ""}
define:
  lair: first(squares(dragon))
turn:
  new rampage:
    after: act
    says: If your tile has a pennant, the dragon walks {dragon_steps} steps. Players move it in turn, you first.
    do: |
      if pennant in tile(new_tile):
        visited_on(lair) = turn_number
        let p = active
        repeat dragon_steps times until not can(walk):
          p must walk
          p = after(p)
actions:
  new walk:
    says: Move the dragon to a tile beside it. A meeple there goes home, and a rival's pays you {meal_points}.
    choose:
      to (a square beside the dragon): neighbours(lair)
    require:
      a tile lies there: not empty(to)
      the dragon has not been there on this walk: visited_on(to) != turn_number
    do: |
      move dragon from lair to to
      visited_on(to) = turn_number
      for p in players if stands(p, to) != none(feature):
        if meeple of p in stands(p, to):
          move meeple of p from stands(p, to) to p
          if p != player: player scores meal_points for "the dragon ate a meeple of {p}"
        stands(p, to) = none(feature)
rules:
  new hatch: {says: Put the dragon on the start tile., when: game starts, do: 'move dragon from box to square(0, 0)'}
  new note-tile: {says: "", when: after claim, do: "stands(player, new_tile) = feature"}
