rulebook: Tiny cities
says: A completed city of two tiles pays {tiny_city_points}.
extends: classic

parameters:
  tiny_city_points: 2
define:
  city_worth(f): tiny_city_points if completed(f) and size(f) == 2 else inherited
