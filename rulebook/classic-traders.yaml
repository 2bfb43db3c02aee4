# The expansion Traders & Builders, unofficially.
rulebook: "Carcassonne: Traders & Builders"
says: Builders bring extra turns, pigs raise a field's worth, and cities hold goods.
extends: classic-expandable
tiles: classic-traders

parameters:
  builders: {value: 1, says: Builders for each player}
  pigs: {value: 1, says: Pigs for each player}
  goods_points: {value: 10, says: Points for having the most of one kind of goods}
  pig_points: {value: 1, says: "Further points for each city, with your pig in the field"}
  herd_points: {value: 1, says: "Further points for each city, with a herd of pigs in the field"}

pieces:
  builder: {each: builders, says: A builder goes to a road or city that holds a follower of yours. He is no follower.}
  pig: {each: pigs, says: A pig goes to a field that holds a follower of yours. It is no follower.}

groups: {helper: [builder, pig], prey: [builder, pig]}

counters:
  goods_held(player, symbol): 0
  extra_turn: 0                 # the number of the builder's latest one

define:
  plays_again: inherited or extra_turn == turn_number + 1
  is_extra_turn: inherited or extra_turn == turn_number
  suits_helper(k, s): terrain(s) in ([field] if k == pig else [road, city]) and follower of player in feature(s)
  may_stand(k, s): suits_helper(k, s) if k in helper else inherited
  farm_bonus(p, f):
    says: A field pays you {pig_points} more for each city if your pig is in it, and {herd_points} more if it has a herd.
    value: inherited + (pig_points if pig of p in f else 0) + (herd_points if herd in f else 0)

rules:
  new build-on:
    says: If your tile extends your builder's road or city, you take one more turn. That one brings no third.
    when: road or city extended
    if: builder of active in it and new_tile in squares(it) and not is_extra_turn
    do: extra_turn = turn_number + 1
  new collect-goods:
    says: Whoever completes a city takes its goods, with or without a follower in it.
    when: city completed
    do: "for g in goods if pays(it): goods_held(active, g) += count(g, it)"
  new call-off-helpers:
    says: A builder or pig goes home with its owner's last follower in the feature.
    when: after send
    if: follower of owner(m) not in feature(s)
    do: move every helper of owner(m) from feature(s) to owner(m)
  new pay-goods:
    says: For each of cloth, grain and wine, those who have the most score {goods_points}.
    when: game ends
    do: |
      for g in goods:
        for p in players if goods_held(p, g) == max(1, max(goods_held(q, g) for q in players)): p scores goods_points for "the most {g}"

invariants:
  no builder or pig is left alone: all(follower of p in f for f in claimed for p in players if helper of p in f)
