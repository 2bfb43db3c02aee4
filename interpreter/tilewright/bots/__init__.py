"""The built-in players. docs/bots.md describes them."""
