"""Game files, the libraries and the settings."""
