rulebook: Double deck
says: There are two copies of every tile and token.
extends: safari

bags:
  tiles: copies(2, inherited)
  tokens: copies(2, inherited)
