"""The log beside the table: its lines, notes, filter and replay, and the way to paper."""
