"""The rule language: YAML nodes, Lark syntax, overlays and type checks, ending in a `Program`."""
