"""The army library, the review table and the choice of an army for a game."""
