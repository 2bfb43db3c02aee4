rulebook: The barn
extends: classic-expandable
pieces:
  barn: {each: 1}
define:
  unclaimed(f): inherited and barn not in f
  is_open(pt): corners(field, pt) == 4 and all(terrain(s) == field for sq in squares(pt) for s in segments(sq, pt))
  may_stand(k, s): barn not in feature(s) and any(is_open(pt) and s in segments(new_tile, pt) for pt in points(new_tile)) if k == barn else inherited
turn:
  new evict:
    after: score
    do: |
      for f in claimed if barn in f and follower in f:
        pay_field(f, farm_points if any(barn in s and feature(s) == f for s in segments(new_tile)) else 1)
        for s in segments(f): send_home(follower, s)
rules:
  new pay-barns: {when: game ends, do: 'for s in stands_of(barn): owner(first(pieces(s))) scores harvest(feature(s), 4) for "the barn"'}
