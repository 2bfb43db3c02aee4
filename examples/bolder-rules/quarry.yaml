rulebook: Secret quarry
says: Each player secretly tracks one species, and may once try to expose a rival's.
extends: safari
parameters:
  quarry_points: {value: 2, says: Points for each animal of your secret species}
bags:
  cards: {holds: "copies(2, animal)", says: These are the quarry cards. Keep them apart from the other tokens.}
hands:
  secret: {holds: tokens, seen by: owner, says: ""}
counters:
  has_accused(player): false
actions:
  new keep:
    says: Keep one of your two cards. The other goes back in the box.
    asks: Keep one card. At the end it pays for each such animal in a completed trail or bush.
    tells: "{player} kept a card."
    seen by: owner
    choose:
      card: secret(player)
    do: |
      move everything from secret(player) to box
      move card from box to secret(player)
  new accuse:
    says: Once a game, name a rival's species. If right, score 5 and they lose the card. If wrong, lose 3.
    tells: "{player} guessed that {rival} tracks {guess}."
    menu: act
    choose:
      rival: p for p in players if p != player
      guess: animal
    require:
      the player has not accused yet: not has_accused(player)
    do: |
      has_accused(player) = true
      if guess in secret(rival):
        player scores 5 for "exposed {rival}"
        move guess from secret(rival) to box
      else: player scores -3 for "a wrong guess"
rules:
  new deal-cards:
    says: Each player is dealt two cards, and keeps one in secret.
    when: game starts
    do: |
      for p in players: draw 2 from cards to secret(p)
      for p in players: p must keep
  new pay-quarry:
    says: Your card pays {quarry_points} for each such animal in a completed trail or bush, whoever claimed it.
    when: game ends
    do: |
      for p in players:
        let seen = sum(count(secret(p), printed(f)) for f in features if completed(f))
        p scores quarry_points * seen for "the quarry: {secret(p)}"
