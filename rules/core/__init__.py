"""The values that all rules are written in. Nothing here knows of the engine or of a game."""
