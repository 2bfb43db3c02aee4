"""The inner loops of the trained bot: describing a position, valuing it, and choosing a move."""
