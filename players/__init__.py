"""Who decides: heuristics, checkpoints and people."""

from players.base import Player, Seat

__all__ = ["Player", "Seat"]
