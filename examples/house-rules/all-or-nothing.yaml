rulebook: All or nothing
extends: safari

define:
  paid_at_end(f):
    says: Unfinished features pay nothing.
    value: []
