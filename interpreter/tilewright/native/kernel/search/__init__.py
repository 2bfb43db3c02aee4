"""The inner loops of the search for rare games."""
