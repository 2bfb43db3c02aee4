# The mistake: a tile may have nothing left to claim, and a player may have no meeple.
# `verify` finds: always-a-move
rulebook: Always claim
says: Before your action, you must claim a feature of the tile that you laid.
extends: safari

turn:
  new settle: {after: lay, do: player must claim}
