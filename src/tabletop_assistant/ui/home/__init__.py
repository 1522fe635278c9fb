"""The Home tab: scenarios, games and armies."""
