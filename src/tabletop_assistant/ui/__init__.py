"""The window: it draws a game's state and sends actions to the referee."""
