"""The pure core: no Qt, files, clock or randomness of its own."""
