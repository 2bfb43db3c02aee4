rulebook: Bridges, on the new tile only
extends: classic
pieces:
  bridge: {each: 3 if len(players) < 5 else 2}
define:
  shown(t, r, d, side): road if d in [side, turned(side, 180)] else terrain(t, r, d)
turn:
  lay: player must place or place-bridged
actions:
  new place-bridged:
    choose: {tile: drawn, square: frontier, rotation: rotations, side: "[N, E]"}
    require:
      the player has a bridge: bridge of player in player
      it goes from field to field: all(terrain(tile, rotation, d) == field for d in [side, turned(side, 180)])
      every touching side matches: all(empty(neighbour(square, d)) or terrain(neighbour(square, d), turned(d, 180)) == shown(tile, rotation, d, side) for d in sides)
    do: [lay tile from drawn on square turned rotation, build road on square across side, move bridge of player from player to square]
