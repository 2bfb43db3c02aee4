"""The search for rare games, as Python drives it. Its inner loops are in native/kernel/search."""
