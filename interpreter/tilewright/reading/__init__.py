"""From bytes on disk to YAML nodes with positions, and the diagnostics that point back at them."""
