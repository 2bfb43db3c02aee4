"""The same game as machine code. docs/native.md says how it fits together."""
