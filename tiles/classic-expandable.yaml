# The words that the tiles of several expansions share. Each is only a picture until an expansion's rules look at it.
tileset: Carcassonne, ready for expansions
extends: classic

terrains:
  garden: site             # classic-abbot
symbols:
  - inn                    # classic-inns
  - volcano                # classic-dragon
  - herd                   # of pigs: classic-traders
  - outskirts              # a city that sprawls over its tile, and so cannot become a castle: classic-bridges
  - underpass              # a road's way under a city: classic-tunnel
icons:
  garden: flower
  inn: beer
  herd: pig
  outskirts: house
  underpass: rock

waive:
  unused-word: The expansion that gives a word its meaning may not be in the stack.
