"""One tournament as it is played, here or by another process, or as it ended."""

from time import monotonic
from typing import ClassVar, Final, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from rulesets import get_ruleset
from tourney.resuming import HOW_A_REAL_ONE_GOES_ON, resume_command
from tourney.saves import Saves
from tourney.spending import Limits, Spend
from tourney.standings import Standings, tournament_standings
from tourney.store import calls
from tourney.store.tournaments import unrated_games
from tourney.text import counted, money
from tourney.tui import listings
from tourney.tui.dialogs import plain
from tourney.tui.listings import Listing, State
from tourney.tui.pace import Pace, duration
from tourney.tui.screens.leaderboard import COLUMNS_HELP
from tourney.tui.screens.page import Page
from tourney.tui.widgets.bars import progress_bar
from tourney.tui.widgets.standings import StandingsTable

_MOST_WAITS_SHOWN: Final = 3


class Report(NamedTuple):
    listing: Listing
    standings: Standings
    unrated: dict[str, int]  # games, by the reason
    spend: Spend


class TournamentScreen(Page[Report]):
    HEADING = "Tournament"
    HELP = f"""\
Players are ranked by their mean score in this tournament. A bar has a dot at the mean and a line
across its 95% interval. The rating is the player's present one, from all games under these rules.

{COLUMNS_HELP}
A tournament keeps running while you look at other screens, and stops when you quit. Stopping
loses no finished game. Resume it here, from Home, or in a shell with the command shown.
"""
    RELOAD_SECONDS = 0.5
    AUTO_FOCUS = "Rows"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "stop", "Stop"),
        Binding("r", "resume", "Resume"),
        Binding("l", "app.go('leaderboard')", "Leaderboard"),
    ]

    def __init__(self, tournament: int) -> None:
        super().__init__()
        self.tournament = tournament
        self._pace = Pace()
        self._models = Static(id="models")

    def body(self) -> ComposeResult:
        yield Static(id="status")
        yield Static(id="progress")
        yield self._models
        yield StandingsTable()
        yield Static(classes="legend")

    def load(self) -> Report:
        with self.app.store.reading():
            listing = listings.one(self.app, self.tournament)
            standings = tournament_standings(self.app.store, self.tournament)
            unrated = unrated_games(self.app.store, self.tournament)
            return Report(listing, standings, unrated, calls.spend(self.app.store, self.tournament))

    def on_mount(self) -> None:
        self.set_interval(0.25, self._draw_models)

    def show(self, data: Report) -> None:
        listing, stored = data.listing, data.listing.tournament
        if listing.state in (State.HERE, State.ELSEWHERE):
            self._pace.note(monotonic(), stored.done)
        else:
            self._pace = Pace()
        self.set_heading(listing.title, stored.pool.title)
        self.query_one("#status", Static).update(self._status(listing))
        self.query_one(StandingsTable).show(data.standings)
        self.query_one(".legend", Static).update(self._notes(data))
        self._draw_progress()
        self._draw_models()
        self.refresh_bindings()

    def on_resize(self) -> None:
        self.call_after_refresh(self._draw_progress)

    def _draw_progress(self) -> None:
        if self.data:
            bar, stored = self.query_one("#progress", Static), self.data.listing.tournament
            bar.update(progress_bar(stored.done, stored.total, bar.size.width))

    def _draw_models(self) -> None:
        """What they have used, and which are waiting for a server."""
        sitting = self.app.playing.get(self.tournament)
        waits = list(sitting.waits.items()) if sitting else []
        lines = []
        if self.data and (self.data.spend.calls or waits):
            limits = sitting.limits if sitting else Limits()
            lines.append(plain(f"Models: {self.data.spend}{_limits_text(limits)}"))
        for (leg, _), (player, wait) in waits[:_MOST_WAITS_SHOWN]:
            line = f"{player} waits in game {leg.number}: {wait.countdown} · {wait.cause}"
            lines.append(plain(line).stylize("$text-warning"))
        if waits[_MOST_WAITS_SHOWN:]:
            lines.append(Content(f"and {len(waits) - _MOST_WAITS_SHOWN} more"))
        if lines or self._models.display:
            self._models.display = bool(lines)
            self._models.update(Content("\n").join(lines))

    def _status(self, listing: Listing) -> Content:
        wording, style = listing.state.value
        seconds = self._pace.seconds_left(listing.tournament.total)
        left = "" if seconds is None else f" · about {duration(seconds)} left"
        state = Content.styled(wording.capitalize(), f"bold {style}")
        return Content.assemble(state, " · ", listing.how_far, left)

    def _notes(self, data: Report) -> Content:
        listing, stored = data.listing, data.listing.tournament
        ruleset = get_ruleset(stored.pool.ruleset)
        seating = "" if ruleset.is_race else f" · {stored.seating} seating"
        lines = [
            Content.assemble(
                ("──●──", "$accent"), f" mean and its 95% interval · seed {stored.seed}{seating}"
            )
        ]
        for row in data.standings.rows:
            if row.flagged:
                flag = f"! {row.label}: {row.replaced_share:.0%} of its moves were replaced."
                lines.append(plain(flag).stylize("$text-error"))
        for reason, count in data.unrated.items():
            lines.append(plain(f"{counted(count, 'game')} stored but not rated: {reason}."))
        if not stored.finished and stored.pool.is_real:
            lines.append(plain(HOW_A_REAL_ONE_GOES_ON))
        elif not stored.finished:
            folder = None if Saves.find() == self.app.saves else self.app.saves.folder
            command = plain(resume_command(stored.id, folder)).stylize("bold")
            stopped = listing.state is State.STOPPED
            how = "Press r to resume, or run: " if stopped else "If it stops, resume it with: "
            lines.append(Content.assemble(how, command))
        return Content("\n").join(lines)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        state = self.data.listing.state if self.data else None
        return {"stop": state is State.HERE, "resume": state is State.STOPPED}.get(action, True)

    def action_stop(self) -> None:
        if sitting := self.app.playing.get(self.tournament):
            sitting.stop()

    def action_resume(self) -> None:
        self.app.resume(self.tournament)


def _limits_text(limits: Limits) -> str:
    words = [] if limits.max_calls is None else [counted(limits.max_calls, "call")]
    words += [] if limits.max_cost is None else [f"cost {money(limits.max_cost)}"]
    return f" · stops at {' or '.join(words)}" if words else ""
