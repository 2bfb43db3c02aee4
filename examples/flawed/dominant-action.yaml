rulebook: Go fishing
says: After laying a tile, a player may fish, for a point. It costs nothing, so the flaw is a dominant action.
extends: ../ponds/rules.yaml

turn:
  new act: player may fish
actions:
  new fish:
    do: player scores 1 for "a fish"
