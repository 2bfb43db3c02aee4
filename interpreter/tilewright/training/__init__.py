"""Teaching the `trained` bot a rulebook, by games against itself. docs/bots.md has the method."""
