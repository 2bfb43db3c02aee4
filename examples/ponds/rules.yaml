# A whole game that extends nothing: about the least that a rulebook needs.
rulebook: Ponds
says: Close ponds, and score for their size and their ducks.
tiles: ./tiles.yaml

game:
  players: 1 to 4
  over: len(tiles) == 0
  winners: p for p in players if score(p) == max(score(q) for q in players)

bags:
  tiles: deck
rows:
  drawn: {holds: tiles}
features:
  pond: {complete: open_sides(it) == 0}

turn:
  draw: {do: draw 1 from tiles to drawn, says: Draw a tile.}
  lay:
    says: Place it. If it fits nowhere, it leaves the game.
    do: |
      if can(place): player must place
      move everything from drawn to box
  score: complete features

actions:
  place:
    says: Place the tile beside another.
    choose:
      tile: drawn
      square: frontier
      rotation: rotations
    require:
      every touching side matches: fits(tile, square, rotation)
    do: lay tile from drawn on square turned rotation

rules:
  pay-pond:
    when: pond completed
    do: player scores size(it) + 2 * count(duck, it) for "{it}"
