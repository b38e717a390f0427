"""A dialog that finds one line of a long list by a part of a player's name."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input
from textual.widgets.option_list import Option

from rulesets.errors import name_key
from tourney.results.standings.tables import Standing
from tourney.tui.shell.dialogs import Dialog, plain
from tourney.tui.shell.themes import MUTED
from tourney.tui.widgets.rows import Rows
from tourney.util.text import ordinal


class PlayerFinder(Dialog[int]):
    """It is given each player's rank and name, and returns the index of the one chosen."""

    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "Close"),
        Binding("up", "move('cursor_up')", show=False),
        Binding("down", "move('cursor_down')", show=False),
        Binding("pageup", "move('page_up')", show=False),
        Binding("pagedown", "move('page_down')", show=False),
    ]

    def __init__(self, players: Sequence[tuple[int, str]], title: str = "Find a player") -> None:
        super().__init__()
        self._players = players
        self._heading = title
        self._rows = Rows(compact=True)
        self._rows.can_focus = False

    @classmethod
    def among(cls, rows: Sequence[Standing], title: str = "Find a player") -> "PlayerFinder":
        return cls([(row.rank, row.label) for row in rows], title)

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = self._heading
            yield Input(placeholder="Type a part of its name", compact=True)
            yield self._rows

    def on_mount(self) -> None:
        self._list("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._list(event.value)

    def _list(self, typed: str) -> None:
        """A whole name comes first, so that Enter takes it, and then the best placed."""
        wanted = name_key(typed)
        found = sorted(
            (name_key(name) != wanted, rank, index, name)
            for index, (rank, name) in enumerate(self._players)
            if wanted in name_key(name)
        )
        self._rows.set_options(
            Option(Content.assemble((f"{ordinal(rank):>5}  ", MUTED), plain(name)), str(index))
            for _, rank, index, name in found
        )
        self._rows.highlighted = 0
        self.query_one(".dialog").border_subtitle = f"{len(found):,} of {len(self._players):,}"

    async def action_move(self, action: str) -> None:
        await self._rows.run_action(action)

    def on_input_submitted(self) -> None:
        self._rows.action_select()

    def on_option_list_option_selected(self, event: Rows.OptionSelected) -> None:
        self.close(int(event.option_id or 0))
