rulebook: Ties pay nobody
says: Sharing a feature is no longer worth it.
extends: safari or classic

define:
  leaders(f):
    says: A completed feature pays the one player with the most meeples in it. Wherever a majority is paid, a tie pays no one.
    value: inherited if len(inherited) == 1 else []
