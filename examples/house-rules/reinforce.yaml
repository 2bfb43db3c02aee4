rulebook: Reinforce
says: You may claim a feature that holds only your own meeples.
extends: safari or classic

actions:
  claim:
    require:
      the feature holds no meeple: remove
      new the feature holds no meeple of another player: all(p == player for p in owners(feature))
