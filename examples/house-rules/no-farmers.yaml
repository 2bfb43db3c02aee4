rulebook: No farmers
says: Fields cannot be claimed.
extends: classic

features:
  field: remove
actions:
  claim: {says: "Stand a meeple on a road, city or monastery of the new tile."}
rules:
  pay-farmers: remove
