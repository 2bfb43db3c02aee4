style: Loves baobabs
says: A Safari player who claims every baobab, and no trail with fewer than two species.
always:
  - claim: terrain(feature) == baobab
never:
  - claim: terrain(feature) == trail and distinct(animal, feature) < 2
