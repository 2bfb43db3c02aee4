rulebook: Stay close
extends: safari
parameters:
  reach: 2
define:
  under(g): squares(point(feature(g))) if terrain(g) == hole else [square(g)]
  posts: t for g in occupied if meeple of player in g for t in under(g)
  near(s): len(posts) == 0 or any(max(abs(x(s) - x(t)), abs(y(s) - y(t))) <= reach for t in posts)
actions:
  claim: {require: {new one of your meeples is near: near(new_tile)}}
  dig: {require: {new one of your meeples is near: any(near(s) for s in squares(point) if not empty(s))}}
