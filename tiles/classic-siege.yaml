# The 6 tiles of The Besiegers, and the 4 of The Cathars, which were also sold as Siege. Unofficial.
# Credit: faces and counts are those listed by JCloisterZone (github.com/farin/JCloisterZone-Client).
tileset: "Carcassonne: the siege tiles"
extends: classic-expandable

symbols: [siege]
icons:
  siege: swords

tiles:
  besiegers-1: 1 x city N-E-W with siege
  besiegers-2: 1 x city N-W with siege; road E to city
  besiegers-3: 1 x city N with siege; road S to city
  besiegers-4: 1 x city N with siege; road E-S
  besiegers-5: 1 x city N-W with siege; road S to city
  besiegers-6: 1 x city N with siege; road S-W
  cathars-1: 1 x city N with siege
  cathars-2: 1 x city N with siege; road E-W
  cathars-3: 1 x city N-W with siege
  cathars-4: 1 x city N-W with siege; road E-S
