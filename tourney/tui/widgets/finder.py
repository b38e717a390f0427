"""A dialog that finds a player by a part of its name."""

from collections.abc import Sequence

from textual.content import Content

from rulesets.errors import name_key
from tourney.results.standings.tables import Standing
from tourney.tui.shell.dialogs import plain
from tourney.tui.shell.themes import MUTED
from tourney.tui.widgets.search_dialog import SearchDialog
from tourney.util.text import ordinal


class PlayerFinder(SearchDialog):
    """It is given each player's rank and name."""

    def __init__(self, players: Sequence[tuple[int, str]], title: str = "Find a player") -> None:
        super().__init__(title)
        self._players = players

    @classmethod
    def among(cls, rows: Sequence[Standing], title: str = "Find a player") -> "PlayerFinder":
        return cls([(row.rank, row.label) for row in rows], title)

    def matches(self, typed: str) -> dict[int, Content]:
        """A whole name comes first, so that Enter takes it, and then the best placed."""
        wanted = name_key(typed)
        found = sorted(
            (name_key(name) != wanted, rank, index, name)
            for index, (rank, name) in enumerate(self._players)
            if wanted in name_key(name)
        )
        return {
            index: Content.assemble((f"{ordinal(rank):>5}  ", MUTED), plain(name))
            for _, rank, index, name in found
        }
