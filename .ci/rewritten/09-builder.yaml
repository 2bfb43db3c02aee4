rulebook: The builder
extends: classic-expandable
pieces:
  builder: {each: 1}
counters:
  extra_turn: 0
define:
  plays_again: inherited or extra_turn == turn_number + 1
  may_stand(k, s): terrain(s) in [road, city] and follower of player in feature(s) if k == builder else inherited
rules:
  new earn-turn: {when: feature extended, if: builder of active in it and extra_turn != turn_number, do: extra_turn = turn_number + 1}
