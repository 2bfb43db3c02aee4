rulebook: The abbot
extends: classic-expandable
pieces:
  abbot: {each: 1, strength: 1}
features:
  garden: {complete: tiles_around(it) == 8}
define:
  unclaimed(f): inherited and terrain(f) != garden
  may_stand(k, s): terrain(s) in [monastery, garden] if k == abbot else inherited
actions:
  new recall-abbot:
    menu: act
    choose: {spot: stands_of(abbot of player)}
    do: ["settle(feature(spot), monastery_worth(feature(spot)))", "send(abbot of player, spot, player)"]
rules:
  pay-monastery: {when: monastery or garden completed}
  new pay-gardens: {when: game ends, do: "for f in claimed if terrain(f) == garden: settle(f, monastery_worth(f))"}
