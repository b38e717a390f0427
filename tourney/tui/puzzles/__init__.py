"""Puzzles: their list, a try at one on the game's own screen, and its verdict."""
