# Twelve tiles with a sixth species. ../house-rules/hippos.yaml gives the score for all six.
tileset: Hippos
extends: safari

symbols:
  animal: [hippo]

tiles:
  hippo-end: 1 x trail E with hippo
  hippo-straight: 2 x trail E-W with hippo
  hippo-bend: 2 x trail S-W with hippo; baobab
  hippo-cap: 2 x bush E with hippo
  hippo-corner: 1 x bush N-E with hippo, bird
  hippo-corner-bend: 1 x bush N-E with hippo; trail S-W with hippo
  hippo-band: 1 x bush E-W with hippo, bird
  hippo-thicket-end: 1 x bush N-E-S with hippo; trail W to bush with hippo
  hippo-crossing: 1 x trail N-S with hippo; trail E with hippo; trail W with hippo
