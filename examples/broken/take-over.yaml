# The mistake: `dig` still builds a hole, and two cannot stand on one point.
# `verify` finds: no-rule-fails
rulebook: Take-over
says: You may dig again at a full watering hole.
extends: safari

actions:
  dig:
    require:
      the point has no hole yet: all(completed(f) for f in features(point))
