# The mistake: a meeple that was outvoted is never sent home.
# `verify` finds: no meeple stays on a completed feature
rulebook: Homecoming
says: Each meeple that comes back from a completed feature earns a point.
extends: safari

turn:
  tidy: |
    for f in claimed if completed(f):
      for p in leaders(f):
        p scores count(meeple of p, f) for "back from {f}"
        move every meeple of p from f to p
