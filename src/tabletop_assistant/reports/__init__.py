"""The narrator, and a game's log as a document."""
