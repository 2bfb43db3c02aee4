"""What is wrong with a game: its seats, options, draws, luck and tension. docs/balance.md gives the method."""
