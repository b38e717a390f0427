"""Stored tournaments that are just past the size of a large field."""

from tests.tourney.results.scripted import Game, scripted

# Best first.
NAMES = [f"p{number:02}" for number in range(1, 61)]


def ordered_races(saves, store, races=2):
    """Made up. Every race ends in the order of the names."""
    games = [Game(seed, NAMES, range(60, 0, -1)) for seed in range(races)]
    return scripted(saves, store, games, ruleset="spire")
