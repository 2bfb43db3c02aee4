"""The commands. Exit 0 is fine, 1 a fault in the input or a failed check, 2 a wrong call."""
