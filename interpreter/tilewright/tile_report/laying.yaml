# What `tiles report` plays when it is given no rules: draw a tile, and lay it wherever it fits.
rulebook: tiles laid wherever they fit

game:
  players: 1 to 8
  over: len(tiles) == 0
  winners: players
bags:
  tiles: deck
rows:
  drawn: {holds: tiles}
turn:
  lay: |
    draw 1 from tiles to drawn
    if can(place): player must place
    move everything from drawn to box
actions:
  place:
    choose: {tile: drawn, square: frontier, rotation: rotations}
    require:
      every touching side matches: fits(tile, square, rotation)
    do: lay tile from drawn on square turned rotation
