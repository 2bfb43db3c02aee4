# The mistake: whoever closes a tied feature may not be one of those who tie.
# `verify` finds: no-rule-fails
rulebook: The closer takes all
says: Of tied players, only the one who completed the feature is paid.
extends: safari

define:
  leaders(f): inherited if len(inherited) < 2 else [first(p for p in inherited if p == active)]
