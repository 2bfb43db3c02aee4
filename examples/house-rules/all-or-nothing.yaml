rulebook: All or nothing
says: Only what you complete counts.
extends: safari

define:
  paid_at_end(f):
    says: Unfinished features pay nothing.
    value: []
