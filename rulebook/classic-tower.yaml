# The expansion The Tower, unofficially.
rulebook: "Carcassonne: The Tower"
says: Towers rise floor by floor, and capture the followers in their sight.
extends: classic-expandable
tiles: classic-tower

parameters:
  floors: {value: "[10, 10, 10, 9, 7, 6, 5][min(len(players), 6)]", says: Tower floors for each player}
  ransom_points: {value: 3, says: Points for a ransom}
  ransom_on_credit: {value: false, says: A ransom may take a score below nothing}

pieces:
  floor: {each: floors}

counters:
  has_paid: false
  raised: none(square)     # the tower that has just grown
  rival: nobody            # whose follower it has just captured

features:
  tower: {says: A follower may stand on a tower that has a floor. The tower then grows no higher.}

define:
  open_towers: s for t in features(tower) if follower not in t for s in segments(t)
  unclaimed(f): inherited and (terrain(f) != tower or floor in first(squares(f)))
  reach(k): inherited + (open_towers if k in follower else [])
  in_sight(sq): (x(sq) == x(raised) or y(sq) == y(raised)) and distance(sq, raised) <= count(floor, raised)
  held_by(p): unique(m for m in pieces(p) if owner(m) == player and p != player)

turn:
  new buy-back: {do: player may ransom, before: lay, says: You may pay a ransom.}
  act:
    says: You may take one action. You may pay a ransom before it or after it.
    do: [player may ransom, inherited, player may ransom]

actions:
  new add-floor:
    says: Add a floor to a tower that nobody stands on. You may then capture a follower.
    previews: "It will reach as many tiles as it has floors: {count(floor, square) + 1}"
    tells: "{player} added a floor to a tower."
    menu: act
    choose: {square (a tile with an open tower): square(s) for s in open_towers if floor of player in player}
    do: [move floor of player from player to square, raised = square, player may capture]
  new capture:
    says: >
      Take a follower in the tower's row or column, at most as far away as the tower is high. Your own goes home.
      Two players who hold each other's followers exchange them at once.
    asks: "You may capture a follower within the tower's reach."
    tells: "{player} captured {piece}."
    choose:
      segment (within the tower's reach): s for s in occupied if in_sight(square(s)) and not sheltered(s)
      piece (a follower there): followers_on(segment)
    do: |
      send(piece, segment, player)
      rival = owner(piece)
      if len(held_by(rival)) > 0: move piece from player to rival
      if len(held_by(rival)) > 1: player must swap-prisoner
      elif len(held_by(rival)) == 1: move first(held_by(rival)) from rival to player
  new swap-prisoner:
    says: Choose which of your followers comes back in the exchange.
    asks: "You exchange prisoners with {rival}. Choose which of yours comes back."
    tells: "{player} took back {piece} in the exchange."
    choose: {piece (a follower of yours that they hold): held_by(rival)}
    do: move piece from rival to player
  new ransom:
    says: Once in your turn, pay {ransom_points} points to a player who holds a follower of yours, and take it back.
    asks: "You may pay {ransom_points} points to take back a captured follower."
    tells: "{player} paid a ransom for {piece}."
    choose: {piece (a captured follower of yours): m for p in players for m in held_by(p)}
    require:
      a follower of the player's is held: any(p != player and follower of player in p for p in players)
      no ransom has been paid in this turn: not has_paid
      the player has the points: ransom_on_credit or score(player) >= ransom_points
    do: |
      let jailer = first(p for p in players if piece in held_by(p))
      hand_points(player, jailer, ransom_points, "a ransom")
      move piece from jailer to player
      has_paid = true

rules:
  new allow-ransom: {when: turn starts, if: not is_extra_turn, do: has_paid = false}

invariants:
  no two players hold each other's followers:
    after turn: not any(p != q and follower of p in q and follower of q in p for p in players for q in players)
  a follower stands only on a tower with a floor: all(floor in square(s) for s in occupied if terrain(s) == tower)
