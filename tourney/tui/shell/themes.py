"""The app's own two themes. Textual's others work too, as all but drawings use theme variables."""

from typing import Final

from textual.theme import Theme

# For spans of text, where Textual's own `$text-muted` comes out at full strength.
MUTED: Final = "dim"

DARK: Final = Theme(
    name="tourney-dark",
    primary="#5aa9c9",
    secondary="#8f88d8",
    accent="#f0b04c",
    warning="#f0b04c",
    error="#e5646e",
    success="#72c089",
    foreground="#e4e6eb",
    background="#14171f",
    surface="#1d222d",
    panel="#2a3140",
    dark=True,
    variables={"footer-key-foreground": "#f0b04c", "block-cursor-foreground": "#14171f"},
)
LIGHT: Final = Theme(
    name="tourney-light",
    primary="#1f6a8a",
    secondary="#5b52b0",
    accent="#b5620a",
    warning="#b5620a",
    error="#bb2d3b",
    success="#2c7a45",
    foreground="#23262e",
    background="#faf7f0",
    surface="#f0ebdf",
    panel="#e2dbca",
    dark=False,
    variables={"footer-key-foreground": "#9a4f00", "block-cursor-foreground": "#faf7f0"},
)
