# The two places where the publisher's rules differ from the summary that `safari` follows.
rulebook: "Carcassonne: Safari, with the publisher's scoring"
extends: safari

define:
  share(points, f): points     # tied players each get the full points (well attested)
  paid_at_end(f): leaders(f)   # at the end only the most meeples are paid (likely, not confirmed)
