"""The reference engine: the plain-Python definition of what a program means."""
