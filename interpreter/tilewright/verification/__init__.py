"""Searching for the shortest game that breaks a rulebook, or tells two apart."""
