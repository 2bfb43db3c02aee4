# yaml-language-server: $schema=.schemas/rulebook.json
# A house rule says only what differs from the game that it extends.
# After each change, run: tilewright check house-rule.yaml
rulebook: My house rule
extends: safari        # or safari-official, for the publisher's scoring
tiles: ./tiles.yaml    # delete this line to play with the box's tiles alone

# Numbers of the base game. `tilewright rules safari` lists them all.
parameters:
  ranger_points: 5     # 3 in the base game

# A name that the base game has changes that rule, and `NAME: remove` takes it away.
# To add a rule, write `new` before its name.
rules:
  new king-of-beasts:
    says: A trail with two lions or more pays 2 extra.
    when: trail completed
    if: count(lion, it) >= 2     # `it` is the trail
    do: |
      for p in leaders(it):
        p scores 2 for "a pride of lions"

# What you expect always to be true. `tilewright verify house-rule.yaml` looks for a game in which it is not.
invariants:
  nobody is in debt: all(score(p) >= 0 for p in players)
