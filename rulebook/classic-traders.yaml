# The expansion Traders & Builders, unofficially.
rulebook: "Carcassonne: Traders & Builders"
extends: classic-expandable
tiles: classic-traders

parameters:
  builders: 1
  pigs: 1
  goods_points: 10              # for having the most of one kind
  pig_points: 1                 # more for each completed city
  herd_points: 1                # likewise, for the herd of pigs in The River II

pieces:
  builder: {each: builders, says: A builder goes to a road or city that holds a follower of yours. He is no follower.}
  pig: {each: pigs, says: A pig goes to a field that holds a follower of yours. It is no follower.}

groups:
  prey: [builder, pig]

counters:
  goods_held(player, symbol): 0
  extra_turn: 0                 # the number of the builder's latest one

define:
  plays_again: inherited or extra_turn == turn_number + 1
  is_extra_turn: inherited or extra_turn == turn_number
  may_stand(k, s): |
    inherited if k not in [builder, pig]
    else follower of player in feature(s) and terrain(s) in ([field] if k == pig else [road, city])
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
    do: move every [builder, pig] of owner(m) from feature(s) to owner(m)
  new pay-goods:
    says: For each of cloth, grain and wine, those who have the most score {goods_points}.
    when: game ends
    do: |
      for g in goods:
        let most = max(goods_held(p, g) for p in players)
        for p in players if most > 0 and goods_held(p, g) == most: p scores goods_points for "the most {g}"

invariants:
  no builder or pig is left alone: all(follower of p in f for f in claimed for p in players if [builder, pig] of p in f)
