# The 72 tiles and the three-square start piece of Carcassonne: Safari. Unofficial.
#
# Credit: these facts come from a fan's transcription, github.com/leandro-barcelos/carc_safari, with one impossible
# tile put right. Nobody has compared them with a physical box. "unsure" marks a tile on which that source is at
# odds with its own drawings or its own pattern.
#
# To check a box against this list: it has 20 of each species (start piece included), 29 baobabs and 35 birds.
# An id names the shape, and ends with the initials of the animals.
tileset: "Carcassonne: Safari"

terrains:
  savanna: ground
  bush: area
  trail: path
  baobab: site

symbols:
  animal: [elephant, giraffe, lion, monkey, zebra]
  bird: [bird]

colours:
  savanna: "#ecd27f"
  bush: "#5c9c48"
  trail: "#b5733c"
icons:
  bird: parrot
  ranger: jeep

start:
  0,0: bush S with elephant
  1,0: trail S with giraffe
  2,0: bush N with bird; trail E to bush with monkey

tiles:
  baobab: 2 x baobab
  end-baobab-E: 1 x trail E with elephant; baobab
  end-E: 1 x trail E with elephant
  end-G: 2 x trail E with giraffe
  end-Z: 1 x trail E with zebra
  straight-baobab-M: 1 x trail E-W with monkey; baobab
  straight-baobab-E: 1 x trail E-W with elephant; baobab
  straight-baobab-L: 1 x trail E-W with lion; baobab
  straight-L: 1 x trail E-W with lion
  bend-baobab-M: 2 x trail S-W with monkey; baobab
  bend-baobab-E: 1 x trail S-W with elephant; baobab
  bend-baobab-L: 1 x trail S-W with lion; baobab
  bend-E: 1 x trail S-W with elephant
  bend-G: 2 x trail S-W with giraffe
  bend-L: 1 x trail S-W with lion
  bend-Z: 1 x trail S-W with zebra
  bend-end-MM: 1 x trail N-E with monkey; trail S with monkey
  two-ends-MM: 1 x trail N with monkey; trail E with monkey
  facing-ends-baobab-LL: 1 x trail N with lion; trail S with lion; baobab  # unsure: the two trail ends may lie on neighbouring sides
  facing-ends-baobab-ZZ: 1 x trail N with zebra; trail S with zebra; baobab  # unsure: the two trail ends may lie on neighbouring sides
  straight-end-baobab-GG: 1 x trail N-S with giraffe; trail E with giraffe; baobab
  straight-end-baobab-ZZ: 2 x trail N-S with zebra; trail E with zebra; baobab
  cap-straight-baobab-Z: 1 x bush E with bird; trail N-S with zebra; baobab
  cap-straight-G: 1 x bush E with bird; trail N-S with giraffe
  cap-straight-Z: 1 x bush E with bird; trail N-S with zebra
  cap-end-baobab-M: 1 x bush E; trail W to bush with monkey; baobab  # unsure: may lack a bird
  cap-end-baobab-ME: 1 x bush E with elephant; trail W to bush with monkey; baobab
  cap-end-baobab-ZZ: 1 x bush E with zebra; trail W to bush with zebra; baobab
  cap-bend-ME: 1 x bush E with elephant; trail S-W with monkey
  cap-right-baobab-Z: 1 x bush E with bird; trail S to bush with zebra; baobab
  cap-right-G: 1 x bush E with bird; trail S to bush with giraffe
  cap-left-EL: 1 x bush E with lion; trail N to bush with elephant
  cap-bend-end-EGG: 1 x bush E with giraffe, bird; trail N-W with elephant; trail S to bush with giraffe
  cap-M: 2 x bush E with monkey
  cap-G: 1 x bush E with giraffe
  cap-L: 1 x bush E with lion
  cap-Z: 1 x bush E with zebra
  cap-baobab-E: 1 x bush E with elephant; baobab
  cap-baobab-L: 1 x bush E with lion; baobab
  cap-baobab-Z: 1 x bush E with zebra; baobab
  cap-baobab: 1 x bush E; baobab  # unsure: may lack a bird
  two-caps-L: 1 x bush N with lion; bush E with bird
  two-caps-end-MEE: 1 x bush N with elephant; bush E with elephant; trail W to bush N with monkey
  facing-caps-straight-EEL: 1 x bush E with elephant; bush W with lion; trail N-S with elephant
  facing-caps-baobab-ML: 2 x bush E with monkey, bird; bush W with lion; baobab
  facing-caps-baobab-L: 1 x bush E with lion, bird; bush W; baobab  # unsure: may lack a bird
  corner-left-EE: 1 x bush N-E with elephant, 2 birds; trail W to bush with elephant
  corner-left-EG: 1 x bush N-E with giraffe, 2 birds; trail W to bush with elephant
  corner-left-EZ: 1 x bush N-E with zebra, 2 birds; trail W to bush with elephant
  corner-left-LL: 1 x bush N-E with lion, 2 birds; trail W to bush with lion
  corner-left-LZ: 1 x bush N-E with zebra, 2 birds; trail W to bush with lion
  corner-right-MG: 1 x bush N-E with giraffe, bird; trail S to bush with monkey
  corner-right-ML: 1 x bush N-E with lion, bird; trail S to bush with monkey
  corner-baobab-G: 1 x bush N-E with giraffe, 2 birds; baobab
  corner-baobab-Z: 1 x bush N-E with zebra, 2 birds; baobab
  corner-E: 1 x bush N-E with elephant, bird
  band-G: 2 x bush E-W with giraffe, bird
  band-L: 1 x bush E-W with lion, bird
  band-Z: 1 x bush E-W with zebra, bird
  band-ends-LZ: 1 x bush E-W with 2 birds; trail N to bush with lion; trail S to bush with zebra
  three-caps-GG: 1 x bush N with giraffe; bush E with giraffe; bush S with bird
  thicket-M: 2 x bush N-E-S with monkey  # unsure: may be a two-sided bush with 2 birds
  thicket-G: 1 x bush N-E-S with giraffe  # unsure: may be a two-sided bush with 2 birds
