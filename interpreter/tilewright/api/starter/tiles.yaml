# yaml-language-server: $schema=.schemas/tileset.json
# A tile set that adds to the box. Check it with: tilewright check tiles.yaml
# Look at it with: tilewright tiles draw tiles.yaml --only-new -o tiles.png
tileset: My tiles
extends: safari        # brings its terrains, symbols, start squares and tiles

# ID: COUNT x FACE. A face is segments parted by `;`, each `TERRAIN SIDES with SYMBOLS`.
# The sides are N, E, S and W. Whatever you do not cover is savanna.
tiles:
  pride: 2 x trail E with 2 lions
  roost: 1 x bush N-E with zebra, 3 birds; trail S to bush with giraffe; baobab
  cap-M: 3             # a new count for a tile of the box; 0 removes it
