"""The parts of `tourney.runner`: where games are played, and how they reach the store."""
