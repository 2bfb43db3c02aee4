# The 30 tiles of the expansion The Princess & the Dragon. A `lair` sets the dragon moving. Unofficial.
# Credit: faces and counts are those listed by JCloisterZone (github.com/farin/JCloisterZone-Client).
tileset: "Carcassonne: The Princess & the Dragon"
extends: classic-expandable

symbols: [lair, portal, princess]
icons:
  lair: dragon
  portal: star
  princess: crown
  fairy: butterfly

waive:
  unused-word: The fairy is a piece of the rulebook, and no misspelt lair.

tiles:
  dragon-1: 1 x with volcano
  dragon-2: 1 x road N-W; road E-S; with portal
  dragon-3: 1 x road S; with volcano
  dragon-4: 1 x city N; garden; with lair
  dragon-5: 1 x city N; with volcano
  dragon-6: 1 x monastery; road E to monastery; road S to monastery; road W to monastery; with lair
  dragon-7: 1 x road E to junction; road S to junction; road W to junction; with lair
  dragon-8: 1 x road E to junction; road S to junction; road W to junction; with portal
  dragon-9: 1 x city N with princess; road E to junction; road S to junction; road W to junction
  dragon-10: 1 x city N with princess, outskirts; city E-S with pennant; field W beside N; field beside N-E
  dragon-11: 1 x city N-E-W with princess
  dragon-12: 1 x city N-E-W with pennant; with portal
  dragon-13: 1 x city N-E-W; monastery; with lair
  dragon-14: 2 x road S-W; with lair
  dragon-15: 1 x road S-W; with volcano
  dragon-16: 1 x road E-W; with lair
  dragon-17: 1 x road E-W; with volcano
  dragon-18: 1 x city N-W with princess; field E beside N; field S beside N
  dragon-19: 1 x city N-W; with lair
  dragon-20: 1 x city N-W with princess; garden
  dragon-21: 1 x city E; city N; with volcano
  dragon-22: 1 x city E-W with pennant; with lair
  dragon-23: 1 x city N-W with princess; road E-S
  dragon-24: 1 x city N-W; road E-S; with portal
  dragon-25: 1 x city E-W; road N with underpass; road S with underpass; with lair
  dragon-26: 1 x city N; road S-W; with lair
  dragon-27: 1 x city N; road S-W; with portal
  dragon-28: 1 x city N; road E-S; with lair
  dragon-29: 1 x city N; road E-S; with portal
