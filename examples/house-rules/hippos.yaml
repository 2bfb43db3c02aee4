rulebook: Hippos
says: The hippo is a sixth species, with {tokens_per_species} tokens of its own. It counts as any other animal does.
extends: safari
tiles: ../tile-sets/hippos.yaml

parameters:
  species_points: inherited + [21]
