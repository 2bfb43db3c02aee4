# The two places where the publisher's rules differ from the summary that `safari` follows.
rulebook: "Carcassonne: Safari, with the publisher's scoring"
says: Ties and unfinished features are scored as in the publisher's rules.
extends: safari

define:
  share(points, f):    # well attested
    says: Tied players each get the full points.
    value: points
  paid_at_end(f):      # likely, not confirmed
    says: An unfinished feature pays only those with the most meeples in it.
    value: leaders(f)
