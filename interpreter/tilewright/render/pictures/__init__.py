"""Tiles and boards as SVG, PNG and PDF, drawn from their definitions alone."""
