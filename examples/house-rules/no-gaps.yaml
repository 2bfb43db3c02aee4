rulebook: No gaps
says: A tile may not leave an empty square with tiles on all four sides.
extends: safari or classic

define:
  shut_in(gap, filled): empty(gap) and all(s == filled or not empty(s) for s in neighbours(gap))
actions:
  place:
    require:
      new no empty square is shut in: not any(shut_in(gap, square) for gap in neighbours(square))
