rulebook: First-edition farms
says: Farmers are paid city by city, and not field by field.
extends: classic

parameters:
  farm_points: 4
define:
  farmers(p, c): sum(strength(p, f) for f in borders(c))
rules:
  pay-farmers:
    says: >
      Each completed city pays {farm_points}, once, to those with the most farmers round it. Add up a player's meeples in all
      of the fields that border it. Tied players are each paid, and one farmer can be paid for several cities. Fields pay nothing else.
    do: |
      for c in features(city) if completed(c):
        let most = max(farmers(p, c) for p in players)
        for p in players if most > 0 and farmers(p, c) == most:
          p scores farm_points for "the most farmers around the {c}"
