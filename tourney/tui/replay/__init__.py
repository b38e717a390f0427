"""Browsing, replaying and watching games. A module named after each ruleset has its `STAGE`."""

from tourney.tui.replay.games import GamesScreen as games_screen
from tourney.tui.replay.watching import WatchScreen as watch_screen

__all__ = ["games_screen", "watch_screen"]
