# Classic Carcassonne, with the names that expansions build on. By itself it plays just as `classic` does.
# An expansion extends this, and changes a definition only by way of `inherited`. So expansions stack in any order.
rulebook: "Carcassonne, ready for expansions"
extends: classic
tiles: classic-expandable

parameters:
  tiny_city_points: 2 * city_points   # a completed city of two tiles. The first edition has 2
  underpasses_are_tunnels: {value: false, says: ""}

groups:
  new prey: {says: ""}                # pieces that a dragon eats, besides followers

define:
  # Where a piece of the kind `k` may be put.
  unclaimed(f): {value: follower not in f, says: ""}
  off_limits(sq): {value: false, says: ""}
  reach(k): {value: segments(new_tile), says: ""}
  far_reach(k): {value: "[]", says: ""}
  may_stand(k, s): {value: k in follower and unclaimed(feature(s)), says: ""}
  new sheltered(s): {value: false, says: ""}   # no piece can be eaten or captured there
  # These three follow from those above.
  vacant(f): {value: unclaimed(f) and not off_limits(new_tile), says: ""}
  reachable_by(k): {value: reach(k) + far_reach(k), says: ""}
  can_deploy(k, s): {value: "k of player in player and not off_limits(square(s)) and may_stand(k, s)", says: ""}

  # The course of a turn.
  new plays_again: {value: false, says: ""}          # the same player takes an extra turn after this one
  new is_extra_turn: {value: false, says: ""}
  new follow_up_allowed: {value: true, says: ""}     # a second piece may follow this turn's action

  # What a feature pays.
  pays(f): {value: true, says: ""}
  is_finished(f): {value: completed(f), says: ""}
  extra_worth(f):
    says: ""
    value: |
      (tiny_city_points - 2 * city_points) * (2 + count(pennant, f)) / 2
      if terrain(f) == city and completed(f) and size(f) == 2 else 0
  farm_bonus(p, f): {value: 0, says: ""}
  city_weight(c): {value: 1, says: ""}
  city_bonus(c): {value: 0, says: ""}
  harvest(f, rate): {value: sum(rate * city_weight(c) + city_bonus(c) for c in cities_fed(f)), says: ""}

turn:
  tidy:
    says: Pieces on completed features go back to their owners.
    do: |
      for f in claimed if is_finished(f):
        for m in pieces(f): move m from f to owner(m)

actions:
  new deploy:
    says: Stand another of your pieces where its rules allow.
    menu: act
    choose:
      kind (a piece that the player has left): kind(m) for m in unique(pieces(player)) if owner(m) == player
      segment (within that piece's reach): reachable_by(kind)
    require:
      the piece may stand there: can_deploy(kind, segment)
      a meeple goes on the new tile by its own claim: kind not in claimer or square(segment) != new_tile
    do: stand(kind, segment)

procedures:
  stand(k, s): {do: move k of player from player to s, says: ""}
  new send(m, s, destination): {do: move m from s to destination, says: ""}
  scored(f, amount): {do: nothing, says: ""}   # for rules `when: after scored`
  settle(f, amount):
    says: ""
    do: |
      if pays(f):
        let total = amount + extra_worth(f)
        inherited(f, total)
        scored(f, total)
  pay_field(f, rate):
    says: ""
    do: |
      for p in leaders(f): pay(p, f, harvest(f, rate + farm_bonus(p, f)), "it borders {cities_fed(f)}")
      scored(f, harvest(f, rate))

rules:
  new join-underpass:
    says: ""
    when: after place
    if: underpass in tile and not underpasses_are_tunnels
    do: |
      let ends = [s for s in segments(square) if underpass in s]
      feature(first(ends)) joins feature(last(ends))
  pay-farmers:
    says: A field pays {farm_points} for each completed city that it borders.
    do: |
      for f in claimed if terrain(f) == field: pay_field(f, farm_points)

invariants:
  no meeple stays on a completed feature: {after turn: not any(is_finished(f) for f in claimed)}
  no follower is lost: follower not in box
