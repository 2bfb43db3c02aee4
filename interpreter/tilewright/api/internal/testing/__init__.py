"""What `tilewright.testing` stands on."""
