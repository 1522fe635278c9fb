"""A state as plain shapes, for QPainter or SVG to render."""
