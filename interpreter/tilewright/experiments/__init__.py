"""What a change does to the game: many games, their measures, and what can be said of those."""
