# A set with mistakes in it, on purpose. docs/tile-checks.md goes through them.
tileset: A first try
extends: safari

terrains:
  lava: area
  canyon: path
symbols:
  animal: [rhino]

tiles:
  rhino-cap: 2 x bush N with rino
  crossroads: 1 x trail N-S with rhino; trail E-W with lion
  forest-road: 1 x bush N-E; trail N-S with zebra
  monkey-bush: 1 x bush N with monkey
  volcano: 1 x lava N-E-S-W
  gorge: 3 x canyon N-S
