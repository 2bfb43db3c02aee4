"""How far the built-in bots look, on either engine. docs/bots.md explains each."""

# How many moves of one action are tried: for a required decision, and for an optional one.
WIDTH = 40
OPTIONAL_WIDTH = 4
# With a choice of tiles to place, WIDTH is for each, up to so many. Else a hand would be worth little to the bots.
MOST_TILES = 5
# So few are always all tried.
FEW = 8
# Later decisions in the same turn.
DEPTH = 3

# The moves that get playouts, and how hard the players think in those.
CONTENDERS = 6
HASTY_WIDTH = 5
HASTY_DEPTH = 1
