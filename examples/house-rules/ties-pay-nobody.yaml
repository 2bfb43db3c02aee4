rulebook: Ties pay nobody
says: Sharing a feature is no longer worth it.
extends: safari

define:
  leaders(f):
    says: A completed feature pays the one player with the most meeples in it. A tied feature pays no one.
    value: inherited if len(inherited) == 1 else []
