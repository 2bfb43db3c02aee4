"""JCloisterZone's saved games, turned into records. names.yaml holds all that is known about its games."""
