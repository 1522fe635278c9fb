"""The scenario editor: its text beside a live map."""
