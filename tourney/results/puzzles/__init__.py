"""Puzzles: a position in which a clear mistake was made, and the verdict on another try."""
