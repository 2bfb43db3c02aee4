rulebook: Recall
says: A meeple that is stuck can come home.
extends: safari or classic

actions:
  new recall:
    says: Take one of your meeples back, unscored.
    tells: "{player} took a meeple back from the {terrain(feature)}."
    menu: act
    choose:
      feature (a feature with a meeple): claimed
    require:
      the player has a meeple there: meeple of player in feature
    do: move meeple of player from feature to player
