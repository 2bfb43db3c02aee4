"""Designing without typing YAML: what the studio's forms show of a file, and the changes that they make to its text."""
