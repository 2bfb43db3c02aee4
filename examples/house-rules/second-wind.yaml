rulebook: Second wind
says: Completing a bush of {big_bush} tiles or more earns another turn, once in a row.
extends: safari

parameters:
  big_bush: {value: 4, says: Tiles that a bush needs to earn another turn}
game:
  next: player if earned else inherited
counters:
  earned: false
  extra_turn: false
rules:
  new earn-turn: {when: bush completed, if: size(it) >= big_bush and not extra_turn, do: earned = true}
  new spend-turn:
    when: turn starts
    do: |
      extra_turn = earned
      earned = false
