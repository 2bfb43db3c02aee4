rulebook: Tiny cities
says: The smallest cities pay less, as in the first edition.
extends: classic

parameters:
  tiny_city_points: {value: 2, says: Points for a completed city of two tiles}
define:
  city_worth(f):
    says: >
      A completed city of two tiles pays {tiny_city_points} in all, and a larger one {city_points} a tile and
      {pennant_points} a pennant. An unfinished one pays {end_city_points} for each.
    value: tiny_city_points if completed(f) and size(f) == 2 else inherited
