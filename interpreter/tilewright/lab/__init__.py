"""Bots, and playing many games to learn about the rules."""
