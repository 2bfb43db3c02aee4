rulebook: Photo album
says: Note the species in each completed feature that pays you. The first player with all of them gets {album_points}.
extends: safari

parameters:
  album_points: {value: 10, says: Points for the first full album}
counters:
  noted(player, symbol): false
  album_won: false
rules:
  new take-notes:
    when: after pay
    if: share(amount, f) > 0
    do: |
      for species in animal if species in f: noted(p, species) = true
      if not album_won and all(noted(p, species) for species in animal):
        album_won = true
        p scores album_points for "the first full album"
