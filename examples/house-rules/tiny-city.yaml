rulebook: Tiny cities
says: A completed city of two tiles pays {tiny_city_points}.
extends: classic

parameters:
  tiny_city_points: {value: 2, says: Points for a completed city of two tiles}
define:
  city_worth(f): tiny_city_points if completed(f) and size(f) == 2 else inherited
