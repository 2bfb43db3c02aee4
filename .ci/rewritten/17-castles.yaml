rulebook: Castles
extends: classic-expandable
pieces:
  castle: {each: 3 if len(players) < 5 else 2}
counters:
  built_on(feature): 0
  prize(feature): -1
define:
  pays(f): inherited and built_on(f) == 0
  is_finished(f): inherited and (built_on(f) == 0 or prize(f) >= 0)
  city_bonus(c): inherited + min(1, built_on(c))
  waiting: c for c in claimed if built_on(c) > 0 and built_on(c) < turn_number
  is_in_fief(f, c): any(sq in squares(c) or all(sq in around(own) for own in squares(c)) for sq in squares(f))
actions:
  new fortify:
    given: {feature: feature}
    require: {the player has a castle: castle of player in player}
    do: [move castle of player from player to box, built_on(feature) = turn_number]
procedures:
  notify(f, amount): "for c in waiting if is_in_fief(f, c): prize(c) = max(prize(c), amount)"
turn:
  score: |
    inherited
    for c in copies(len(waiting), waiting): notify(c, prize(c))
    for c in waiting if prize(c) >= 0:
      for p in leaders(c): pay(p, c, prize(c), "a castle")
rules:
  new offer-castle: {when: city completed, before: pay-city, if: size(it) == 2, do: "for p in leaders(it): p may fortify(it)"}
  new feed-castles: {when: after scored, if: completed(f), do: "notify(f, amount)"}
