rulebook: The last seat wins draws
says: There are no shared wins.
extends: safari or classic

game:
  winners:
    says: The highest score. Of tied players, the later seat wins.
    value: p for p in inherited if p == last(inherited)
