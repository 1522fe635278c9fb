"""The dice tray: the bag, the last roll and a free roll."""
