# The mistake: a bush that was scored while still open can go on growing, and is never scored again.
# `verify` finds: completes-once
rulebook: Impatient
says: A bush is scored as soon as it has five tiles.
extends: safari

features:
  bush: inherited or size(it) >= 5
