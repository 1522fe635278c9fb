"""Army lists in, an army out."""
