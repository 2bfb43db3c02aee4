"""Records: reading them, replaying them and writing them."""
