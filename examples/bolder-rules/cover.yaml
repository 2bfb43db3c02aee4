rulebook: Cover a tile
says: Now and then, you may lay your tile on top of another.
extends: safari
parameters:
  covers: {value: 2, says: Tiles that each player may cover}
counters:
  covered(player): {start: 0, says: ""}
turn:
  lay: {do: player must place or cover, says: "Place the tile, or cover another with it."}
actions:
  new cover:
    says: Lay your tile on top of another, so that all touching sides match. You may do this {covers} times in a game.
    tells: "{player} covered a tile with {tile}."
    choose:
      tile (a tile that was drawn): drawn
      square (a square with a tile): laid
      rotation: rotations
    require:
      the player may still cover a tile: covered(player) < covers
      no meeple stands on the tile: not any(follower in s for s in segments(square))
      nothing on the tile is complete: not any(completed(f) for f in features(square))
      no watering hole is at its corners: all(len(features(corner)) == 0 for corner in points(square))
      every touching side matches: matches(tile, square, rotation)
    do: |
      covered(player) += 1
      move tile on square to square
      lay tile from drawn on square turned rotation
