# The expansion The Abbot, with the gardens of the second edition, unofficially.
rulebook: "Carcassonne: The Abbot"
says: Each player has an abbot, for a monastery or a garden, who can score early.
extends: classic-expandable
tiles: classic-abbot

parameters:
  abbots: {value: 1, says: Abbots for each player}
  gardens: {value: true, says: An abbot may go to a garden}

pieces:
  abbot: {each: abbots, strength: 1, says: An abbot goes only to a monastery or a garden. No other piece goes to a garden.}

groups:
  follower: [abbot]

features:
  garden:
    says: A garden is complete when eight tiles surround it.
    complete: gardens and tiles_around(it) == 8
    after: monastery

define:
  unclaimed(f): inherited and terrain(f) != garden
  suits_abbot(s): terrain(s) == monastery or gardens and terrain(s) == garden
  may_stand(k, s): suits_abbot(s) and follower not in s if k == abbot else inherited

actions:
  new recall-abbot:
    says: Take your abbot back. He scores {monastery_points} for his tile and for each tile around it.
    previews: "Points: {monastery_worth(feature(segment))}"
    tells: "{player} took the abbot back."
    menu: act
    choose: {segment (where your abbot stands): stands_of(abbot of player)}
    do: |
      let f = feature(segment)
      pay(player, f, monastery_worth(f), "the abbot leaves, with {tiles_around(f)} around it")
      send(abbot of player, segment, player)

rules:
  new pay-garden:
    says: It pays as a monastery does.
    when: garden completed
    do: settle(it, monastery_worth(it))
  new pay-unfinished-gardens:
    says: An unfinished garden pays as a monastery does.
    when: game ends
    after: pay-unfinished
    do: |
      for f in claimed if terrain(f) == garden: settle(f, monastery_worth(f))

invariants:
  an abbot stands only in a monastery or a garden: all(suits_abbot(s) for s in stands_of(abbot))
  only an abbot stands in a garden: all(kind(m) == abbot for s in occupied if terrain(s) == garden for m in pieces(s))
