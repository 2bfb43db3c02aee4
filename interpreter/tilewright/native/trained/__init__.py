"""The trained bot as Python sees it: its weights, and the memory that they are loaded into."""
