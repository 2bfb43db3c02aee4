"""Importing JCloisterZone's tile files. This alone may name the classic game's things: they are that format's words."""
