"""Scoring terms, and the score that they add up to."""
