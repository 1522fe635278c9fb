"""TOML in, a checked scenario out."""
