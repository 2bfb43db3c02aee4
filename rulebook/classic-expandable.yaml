# Classic Carcassonne, with the names that expansions build on. By itself it plays just as `classic` does.
# An expansion extends this, and changes a definition only by way of `inherited`. So expansions stack in any order.
rulebook: "Carcassonne, ready for expansions"
extends: classic
tiles: classic-expandable

parameters:
  tiny_city_points: {value: 2 * city_points, says: Points for a completed city of two tiles}
  underpasses_are_tunnels: {value: false, says: ""}

game:
  next: active if plays_again else inherited

groups:
  follower: {says: "A follower is a meeple, or any other piece that counts towards a majority."}
  new prey: []                        # pieces that a dragon eats, besides followers

define:
  may_lay(t, sq): true

  # Where a piece of the kind `k` may be put.
  unclaimed(f): follower not in f
  off_limits(sq): false
  reach(k): segments(new_tile)
  far_reach(k): "[]"
  may_stand(k, s): k in follower and unclaimed(feature(s))
  new sheltered(s): false   # no piece can be eaten or captured there
  # These follow from those above.
  vacant(f): unclaimed(f) and not off_limits(new_tile)
  reachable_by(k): reach(k) + far_reach(k)
  can_deploy(k, s): k of player in player and not off_limits(square(s)) and may_stand(k, s)

  new stands_of(x): s for s in occupied if x in s   # of a piece, a kind or a group
  new followers_on(s): m for m in pieces(s) if kind(m) in follower

  # The course of a turn.
  plays_again: false          # the same player takes an extra turn after this one
  new is_extra_turn: false
  new follow_up_allowed: true     # a second piece may follow this turn's action

  # What a feature pays.
  pays(f): true
  is_finished(f): completed(f)
  extra_worth(f): |
    (tiny_city_points - 2 * city_points) * (2 + count(pennant, f)) / 2
    if terrain(f) == city and completed(f) and size(f) == 2 else 0
  final_worth(f, amount): amount
  farm_bonus(p, f): 0
  city_weight(c): 1
  city_bonus(c): 0
  bonus_weight(c): city_weight(c)   # how often `farm_bonus` is paid for it
  harvest(f, rate): sum(rate * city_weight(c) + city_bonus(c) for c in cities_fed(f))

turn:
  new follow-up: {do: nothing, after: act, says: ""}   # for a second piece
  new aftermath: {do: nothing, after: follow-up, says: ""}   # for what comes of the pieces
  score: [last_word, inherited]
  tidy:
    do: |
      for f in claimed if is_finished(f):
        for m in pieces(f): move m from f to owner(m)

actions:
  place:
    require:
      new the tile may be laid there: may_lay(tile, square)
  new deploy:
    says: Stand another of your pieces where its rules allow.
    tells: "{player} put the {kind} on the {segment}."
    menu: act
    choose:
      kind (a piece that the player has left): kind(m) for m in unique(pieces(player)) if owner(m) == player
      segment (within that piece's reach): reachable_by(kind)
    require:
      it is not a meeple on the new tile, which is the usual claim: kind not in claimer or square(segment) != new_tile
      the piece may stand there: can_deploy(kind, segment)
    do: stand(kind, segment)

procedures:
  stand(k, s): move k of player from player to s
  new send(m, s, destination): move m from s to destination
  new send_home(kinds, s): |
    for m in pieces(s) if kind(m) in kinds:
      if m in s: send(m, s, owner(m))   # a rule for an earlier one may have taken it
  new bring(k, there): |
    if k in box: move k from box to there
    elif len(squares(k)) > 0: move k from first(squares(k)) to there
    elif any(k in p for p in players): move k from first(p for p in players if k in p) to there
    else: move k from first(stands_of(k)) to there
  new hand_points(payer, payee, amount, why): |
    payer scores -amount for why
    if payee != nobody: payee scores amount for why
  last_word: nothing           # after all else that comes before scoring
  scored(f, amount): nothing   # for rules `when: after scored`
  settle(f, amount): |
    if pays(f):
      let total = final_worth(f, amount + extra_worth(f))
      inherited(f, total)
      scored(f, total)
  pay_field(f, rate): |
    let weight = sum(bonus_weight(c) for c in cities_fed(f))
    for p in leaders(f): pay(p, f, harvest(f, rate) + weight * farm_bonus(p, f), "it borders {cities_fed(f)}")
    scored(f, harvest(f, rate))

rules:
  new join-underpass:
    when: after place
    if: underpass in tile and not underpasses_are_tunnels
    do: |
      let ends = [s for s in segments(square) if underpass in s]
      first(ends) joins last(ends)
  pay-farmers:
    do: |
      for f in claimed if terrain(f) == field: pay_field(f, farm_points)

invariants:
  no meeple stays on a completed feature: {after turn: not any(is_finished(f) for f in claimed)}
  no follower is lost: follower not in box
