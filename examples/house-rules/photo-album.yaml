rulebook: Photo album
says: Each player keeps a list of species, and races to fill it.
extends: safari

parameters:
  album_points: {value: 10, says: Points for the first full album}
counters:
  noted(player, symbol): false
  album_won: false
rules:
  new take-notes:
    says: >
      When a completed feature pays you points, note each species on its tiles and its tokens. The first player to have noted
      all {len(animal)} species scores {album_points} at once.
    when: after pay
    if: share(amount, f) > 0
    do: |
      for species in animal if species in f: noted(p, species) = true
      if not album_won and all(noted(p, species) for species in animal):
        album_won = true
        p scores album_points for "the first full album"
