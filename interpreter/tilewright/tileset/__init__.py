"""Tile sets: faces, derived ground and the merging of expansions."""
