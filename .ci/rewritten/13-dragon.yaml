rulebook: Princess, dragon and fairy
extends: classic
pieces:
  dragon: {shared: 1}
  fairy: {shared: 1}
bags:
  tiles: t for t in deck if lair not in terrains(t)
  lairs: t for t in deck if lair in terrains(t)
counters:
  visited_on(square): 0
  ward: none(segment)
define:
  shows(t): t in terrains(tile(new_tile))
  favoured: owner(m) for s in occupied if s == ward for m in pieces(s)
turn:
  act: |
    if shows(volcano): erupt
    else: inherited
  new rampage:
    after: act
    do: |
      for n in range(0, 5) if shows(lair):
        if can(walk): players_from(active)[n % len(players)] must walk
actions:
  new walk:
    choose: {to: s for den in squares(dragon) for s in neighbours(den) if not empty(s)}
    require: {neither the fairy nor the dragon's track is there: fairy not in to and visited_on(to) != turn_number}
    do: [visited_on(first(squares(dragon))) = turn_number, "bring(dragon, to)", "for s in segments(to): clear(s)"]
  new move-fairy:
    menu: act
    choose: {spot: s for s in occupied if meeple of player in s}
    do: ["bring(fairy, square(spot))", ward = spot]
  new seduce:
    menu: act
    choose: {spot: s for s in occupied if terrain(s) == city and princess in tile(new_tile) and feature(s) in features(new_tile)}
    do: clear(spot)
  new teleport:
    menu: act
    choose: {spot: s for sq in laid if shows(portal) and dragon not in sq for s in segments(sq)}
    require: {a meeple can go there: meeple of player in player and vacant(feature(spot)) and not is_complete(feature(spot))}
    do: move meeple of player from player to spot
procedures:
  bring(k, sq): move k from (box if k in box else first(squares(k))) to sq
  clear(s): "for m in pieces(s): move m from s to owner(m)"
  erupt: ["bring(dragon, new_tile)", move everything from lairs to tiles, player may move-fairy]
rules:
  new fairy-point: {when: turn starts, if: player in favoured, do: player scores 1 for "the fairy"}
  new fairy-bonus: {when: feature completed, do: 'for p in favoured if feature(ward) == it: p scores 3 for "the fairy"'}
  new fairy-at-end: {when: game ends, do: 'for p in favoured: p scores 3 for "the fairy"'}
  new fairy-alone: {when: turn ends, if: len(favoured) == 0, do: ward = none(segment)}
