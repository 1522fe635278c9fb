"""The map of an open game."""
