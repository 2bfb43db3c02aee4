# The mistake: a tile may have nothing left to claim, and a player may have no meeple.
# `verify` finds: always-a-move
rulebook: Always claim
says: There are no other actions, and you must claim a feature of every tile that you lay.
extends: safari

turn:
  act: player must claim
