rulebook: Second wind
says: A large bush earns another turn.
extends: safari

parameters:
  big_bush: {value: 4, says: Tiles that a bush needs to earn another turn}
game:
  next: {value: player if earned else inherited, says: 'You, if you have earned another turn. Otherwise the next player.'}
counters:
  earned: false
  extra_turn: false
rules:
  new earn-turn:
    says: If it has {big_bush} tiles or more, whoever laid the tile earns another turn. That turn cannot earn a third.
    when: bush completed
    if: size(it) >= big_bush and not extra_turn
    do: earned = true
  new spend-turn:
    says: ""
    when: turn starts
    do: |
      extra_turn = earned
      earned = false
