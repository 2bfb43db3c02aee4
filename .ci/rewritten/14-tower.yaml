rulebook: The tower
extends: classic-expandable
pieces:
  floor: {each: "[0, 0, 10, 9, 7, 6][len(players)]"}
features:
  foundation: {}
counters:
  ransomed_on: 0
define:
  open_towers: s for t in features(foundation) if meeple not in t for s in segments(t)
  unclaimed(f): inherited and (terrain(f) != foundation or floor in first(squares(f)))
  reach(k): inherited + open_towers
  in_sight(s, t): (x(s) == x(t) or y(s) == y(t)) and distance(s, t) <= count(floor, t)
turn:
  new buy-back: {do: player may ransom, after: lay}
  new buy-back-late: {do: player may ransom, after: tidy}
actions:
  new add-floor:
    menu: act
    choose: {square: square(s) for s in open_towers if floor of player in player}
    do: [move floor of player from player to square, player may capture(square)]
  new capture:
    given: {tower: square}
    choose: {spot: "s for s in occupied if in_sight(square(s), tower)"}
    do: |
      let victim = owner(first(pieces(spot)))
      move meeple from spot to (victim if meeple of player in victim else player)
      if meeple of player in victim: move meeple of player from victim to player
  new ransom:
    choose: {jailer: p for p in players if p != player and meeple of player in p}
    require: {"once a turn, if the player can pay": ransomed_on != turn_number and score(player) >= 3}
    do: [ransomed_on = turn_number, 'hand_points(player, jailer, 3, "a ransom")', move meeple of player from jailer to player]
