"""Chef's Hat in the app. `Table` draws a view, and `TableScreen` lets people play on it."""

from tourney.tui.chefshat.screen import TableScreen

PLAY_SCREEN = TableScreen
