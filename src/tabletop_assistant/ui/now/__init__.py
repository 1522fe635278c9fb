"""The Now card: it draws any prompt."""
