"""Every tournament, the latest first."""

from datetime import datetime
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets.option_list import Option

from tourney.tui.screens import listings
from tourney.tui.screens.listings import Listing
from tourney.tui.screens.tournament import TournamentScreen
from tourney.tui.shell.dialogs import plain
from tourney.tui.shell.page import NEW_TOURNAMENT, Page, when_empty
from tourney.tui.shell.themes import MUTED
from tourney.tui.widgets.rows import Rows


class TournamentList(Page[list[Listing]]):
    HEADING = "Tournament results"
    HELP = """\
Every tournament in this database, whether it was started here or with `tourney run`. Open one to
see its standings and games, to watch it, or to pause, resume or cancel it. One whose process was
killed is resumable like any other that is paused.

A tournament's number is the one that commands take, as in `tourney resume 4`. Single games draw on
the same numbers, so this list has gaps.
"""
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("t", "app.go('new tournament')", "New tournament")
    ]

    def body(self) -> ComposeResult:
        yield Rows(classes="when-filled", compact=True)
        advice = "Set one up here, or with [b]tourney run[/] in a shell."
        yield from when_empty("There are no tournaments yet.", advice, NEW_TOURNAMENT)

    def load(self) -> list[Listing]:
        return listings.listed(self.app)

    def show(self, data: list[Listing]) -> None:
        self.show_empty(not data)
        rows = self.query_one(Rows)
        rows.show([Option(_entry(each), id=str(each.tournament.id)) for each in data], ruled=True)

    def on_option_list_option_selected(self, event: Rows.OptionSelected) -> None:
        self.app.push_screen(TournamentScreen(int(event.option_id or 0)))


def _entry(listing: Listing) -> Content:
    stored = listing.tournament
    begun = datetime.fromisoformat(stored.created_at).astimezone()
    return Content.assemble(
        (listing.title, "bold"),
        f" · {listing.how_far} · ",
        listing.state.value,
        (f" · {begun:%Y-%m-%d %H:%M}\n", MUTED),
        plain(f"  {stored.pool.title} · {stored.kind}\n  {listing.players}").stylize(MUTED),
    )
