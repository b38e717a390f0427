"""One tournament as it is played, here or by another process, or as it ended."""

from functools import partial
from time import monotonic
from typing import ClassVar, Final, NamedTuple

from textual import work
from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from tourney.core.schedule import PairedComparison
from tourney.core.spending import Spend
from tourney.display.commands import shell_command
from tourney.planning.resuming import HOW_A_REAL_ONE_GOES_ON
from tourney.results.bench import wording as bench_wording
from tourney.results.bench.reading import read_bench
from tourney.results.bench.results import BenchResult
from tourney.results.comparison import Comparison, read_comparison
from tourney.results.findings import Findings, findings_of
from tourney.results.replay.seeds import reveal_seed
from tourney.results.stages import wording as stage_wording
from tourney.results.standings.tables import Standings, tournament_standings
from tourney.results.standings.wording import on_many_flagged
from tourney.running import spectating
from tourney.running.later_stages import MakeWork, may_have_stages
from tourney.running.spectating import Feed, WatchedLeg
from tourney.running.status_files import StatusFiles
from tourney.store import calls, limits, locks
from tourney.store.limits import StoredLimits
from tourney.store.pools import Scope
from tourney.store.reviews import Selection
from tourney.store.tournaments import unrated_games
from tourney.tui.forms.setup import offers
from tourney.tui.replay.games import GamesScreen
from tourney.tui.replay.watching import WatchScreen
from tourney.tui.review.screen import open_review
from tourney.tui.review.subjects import of_tournament
from tourney.tui.screens import control, listings
from tourney.tui.screens.leaderboard import COLUMNS_HELP, Leaderboard
from tourney.tui.screens.listings import Listing, State
from tourney.tui.screens.new_stage import FinalDialog, LateEntryDialog, StageDialog
from tourney.tui.screens.player_page import PlayerPage
from tourney.tui.screens.rounds import RoundsPage
from tourney.tui.screens.tables import TableList, duration
from tourney.tui.shell.background import EXPLAINED, in_background
from tourney.tui.shell.dialogs import plain
from tourney.tui.shell.footer import fitted
from tourney.tui.shell.page import Page
from tourney.tui.widgets.bars import progress_bar
from tourney.tui.widgets.bench_table import BenchTable
from tourney.tui.widgets.standings import StandingsTable, bar_legend, cautions
from tourney.util.text import capitalised, counted

_LATEST_GAMES: Final = 3
# With no more than these, the standings can spare half of the screen.
_FEW_PLAYERS: Final = 4


class Report(NamedTuple):
    listing: Listing
    standings: Standings
    unrated: dict[str, int]  # games, by the reason
    spend: Spend
    limits: StoredLimits
    ends_at: float | None
    tables: list[WatchedLeg]
    comparison: Comparison | None
    findings: Findings | None
    has_judge: bool
    bench: BenchResult | None


class TournamentScreen(Page[Report]):
    HEADING = "Tournament"
    HELP = f"""\
If the players have all met equally often, they are ranked by their mean score in this tournament.
A bar then has a dot at the mean and a line across its 95% interval. The rating is the player's
present one, from all games under these rules. Enter opens a player's page, and **v** reviews
the finished games. A bench shows its suite's scores instead.

{COLUMNS_HELP}
Below them are the tables or runs in play, and the latest that ended. Choose one to **watch** it.
No game is shown while a person has yet to finish its seed.

Swiss and knockouts are played in **rounds**, and rank by strength and by the round reached. While a
tournament is not running, you can add a **final** of its best players, or **enter** more players.

A tournament keeps running while you look at other screens, or leave your own game in it to wait.
**Pausing** and quitting stop it and lose no finished game: resume it here, from Home, or in a
shell with the command shown. **Cancelling** gives up its remaining games for good. Both also reach
a tournament that another process is playing.
"""
    RELOAD_SECONDS = 1.0
    AUTO_FOCUS = "StandingsTable Rows"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "sit_down", "Sit down", tooltip="Go back to your game"),
        Binding("w", "watch", "Watch", show=False, tooltip="Watch the chosen table or run"),
        Binding("p", "pause", "Pause"),
        Binding("r", "resume", "Resume"),
        Binding("x", "cancel", "Cancel", tooltip="Give up the remaining games"),
        Binding("g", "games", "Games", tooltip="Replay its finished games"),
        Binding("v", "review", "Review", tooltip="The decisions that cost the most, by player"),
        Binding("o", "rounds", "Rounds", tooltip="Its rounds, or its bracket"),
        Binding("f", "final", "Final", tooltip="Add a final of its best players"),
        Binding("e", "late_entry", "Enter", tooltip="Enter players late"),
        Binding("l", "leaderboard", "Leaderboard", show=False),
    ]

    def __init__(self, tournament: int) -> None:
        super().__init__()
        self.tournament = tournament
        self._status = Static(id="status")
        self._tables = TableList()
        self._scores = BenchTable()
        self._scores.display = False
        self._offered: dict[str, bool] = {}

    def body(self) -> ComposeResult:
        yield self._status
        yield Static(id="progress")
        yield Static(id="models")
        yield StandingsTable()
        yield self._scores
        yield self._tables
        yield Static(classes="legend")

    def load(self) -> Report:
        store = self.app.store
        with store.reading():
            listing = listings.one(self.app, self.tournament)
            stored, ends_at, tables = listing.tournament, None, []
            if listing.is_running and not stored.pool.is_real:
                ends_at = StatusFiles(locks.status_folder(store, self.tournament)).end_time()
                tables = spectating.watched_legs(store, stored, _LATEST_GAMES)
            standings = tournament_standings(store, self.tournament)
            return Report(
                listing,
                standings,
                unrated_games(store, self.tournament),
                calls.spend(store, self.tournament),
                limits.get(store, self.tournament),
                ends_at,
                tables,
                read_comparison(store, stored)
                if isinstance(stored.design, PairedComparison)
                else None,
                None if stored.is_bench else findings_of(store, standings),
                Selection(Scope(stored.pool)).has_judge,
                read_bench(store, self.tournament) if stored.is_bench else None,
            )

    def on_mount(self) -> None:
        self.set_interval(1, self._draw_clocks)

    def show(self, data: Report) -> None:
        if not self._offered:
            of = data.bench and f"Suite {data.bench.suite.title}"
            self.set_heading(data.listing.title, of or data.listing.tournament.pool.title)
        models = self.query_one("#models", Static)
        most = data.limits.limits
        stops = f" · stops at {most.text(data.limits.currency)}" if most.are_set else ""
        models.update(plain(f"Models: {data.spend}{stops}"), layout=False)
        models.display = bool(data.spend.calls)
        standings = self.query_one(StandingsTable)
        rows = self._scores.rows if data.bench else standings.rows
        if data.bench and not self._scores.display:
            standings.display, self._scores.display = False, True
            rows.focus()
        if data.bench and self._scores.result != data.bench:
            self._scores.show(data.bench)
        elif not data.bench and standings.standings != data.standings:
            standings.show(data.standings)
        if self._tables.has_focus and not data.tables:
            rows.focus()
        self._tables.display = bool(data.tables)
        self._tables.set_class(len(data.standings.rows) <= _FEW_PLAYERS, "-roomy")
        legend, notes = self.query_one(".legend", Static), self._notes(data)
        if legend.content != notes:
            legend.update(notes)
        self._draw_progress()
        self._draw_clocks()
        self._offer_keys(data)

    def on_resize(self) -> None:
        self.call_after_refresh(self._draw_progress)

    def _draw_progress(self) -> None:
        if self.data:
            bar, stored = self.query_one("#progress", Static), self.data.listing.tournament
            bar.update(progress_bar(stored.done, stored.total, bar.size.width), layout=False)

    def _draw_clocks(self) -> None:
        """Whatever changes with the time alone."""
        if not self.data or not self.is_current:
            return
        listing, ends_at = self.data.listing, self.data.ends_at
        wording, style = listing.state.value
        parts = [Content.styled(wording.capitalize(), f"bold {style}"), Content(listing.how_far)]
        if (stages := self.data.standings.stages) and not listing.is_over:
            parts.append(Content(stage_wording.now_playing(stages)))
        if ends_at is not None and ends_at > monotonic():
            until = "to the next look" if self.data.comparison else "left"
            parts.append(Content(f"about {duration(ends_at - monotonic())} {until}"))
        if listing.state is State.WAITING:
            parts.append(Content.assemble("press ", ("s", "bold $text-accent"), " to sit down"))
        self._status.update(Content(" · ").join(parts), layout=False)
        is_race = listing.tournament.pool.rules.is_race
        self._tables.show_tables(self.data.tables, is_race, self.data.standings.is_large)

    def _notes(self, data: Report) -> Content:
        listing, stored = data.listing, data.listing.tournament
        if data.bench:
            said = bench_wording.summary(data.bench, listing.is_running)
            lines = list(map(plain, said + bench_wording.flags(data.bench.rows)))
        else:
            lines = self._on_standings(data)
        if listing.state is State.STOPPED and stored.pool.is_real:
            lines.append(plain(HOW_A_REAL_ONE_GOES_ON))
        elif listing.state is State.STOPPED:
            folder = self.app.saves.folder_to_name
            command = plain(shell_command(["resume", str(stored.id)], folder)).stylize("bold")
            lines.append(Content.assemble("Press r to resume, or run: ", command))
        return Content("\n").join(lines)

    def _on_standings(self, data: Report) -> list[Content]:
        listing, stored = data.listing, data.listing.tournament
        ruleset = stored.pool.rules
        # With the seed, a person could have bots play their games first.
        is_secret = stored.hides_seed or (stored.has_person and not listing.is_over)
        seed = "" if is_secret or stored.person_raced else f" · tournament seed {stored.seed}"
        seating = "" if ruleset.is_race else f" · {stored.seating} seating"
        lines = [bar_legend(data.standings) + seed + seating]
        # While it runs they would come and go, and take room from its tables.
        lines += [] if listing.is_running else cautions(data.standings)
        if (comparison := data.comparison) and comparison.games:
            lead = comparison.answer if stored.finished else f"After {comparison.games:,} games:"
            lines.append(plain(f"{lead} {capitalised(comparison.figures)}.").stylize("bold $text"))
        if (stages := data.standings.stages) and (verdict := stage_wording.verdict(stages)):
            lines.append(plain(verdict).stylize("bold $text"))
        for line in data.findings.answer if data.findings else ():
            lines.append(plain(line).stylize("bold $text"))
        flagged = [row for row in data.standings.rows if row.flagged]
        flags = [
            f"! {e.label}: {e.replaced_share:.0%} of its moves were replaced." for e in flagged
        ]
        if len(flagged) > _FEW_PLAYERS:
            flags = [on_many_flagged(flagged)]
        lines += [plain(flag).stylize("$text-error") for flag in flags]
        for reason, count in data.unrated.items():
            lines.append(plain(f"{counted(count, 'game')} stored but not rated: {reason}."))
        return lines

    def _offer_keys(self, data: Report) -> None:
        listing = data.listing
        is_open = listing.state in (State.STOPPED, State.FINISHED) and may_have_stages(
            listing.tournament
        )
        offered = {
            "rounds": data.standings.stages is not None,
            "final": is_open and len(listing.tournament.entrants) > 1,
            "late_entry": is_open,
            "sit_down": listing.state is State.WAITING,
            "pause": listing.is_running,
            "resume": listing.state is State.STOPPED,
            "cancel": not listing.is_over,
            "games": listing.tournament.done > 0,
            "review": listing.tournament.done > 0
            and data.has_judge
            and not listing.tournament.is_import,
        }
        if offered != self._offered:  # or the footer would be built anew after every game
            self._offered = offered
            self.refresh_bindings()

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        spare = "vef" if self.data and self.data.listing.is_over else "efv"
        return fitted(self, super().active_bindings, spare, compact=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.data is None:
            return action in ("back", "help")
        return self._offered.get(action, True)

    def on_option_list_option_selected(self, event: TableList.OptionSelected) -> None:
        if event.option_list is self._tables:
            self.action_watch()
        elif self.data:
            standings = self.data.standings
            chosen = (self.data.bench or standings).rows[event.option_index].player_id
            row = next(each for each in standings.rows if each.player_id == chosen)
            self.app.push_screen(PlayerPage(standings, row))

    def action_watch(self) -> None:
        table = self._tables.chosen
        if table is None or self.data is None:
            return
        if self.data.listing.state is State.WAITING and table.status and table.status.has_person:
            self.action_sit_down()
        else:
            self._open_table(self.data.listing, table)

    @work(exclusive=True, group="watch")
    async def _open_table(self, listing: Listing, table: WatchedLeg) -> None:
        store, pool, viewer = self.app.store, listing.tournament.pool, self.app.preferences.name
        try:
            await in_background(reveal_seed, store, pool, table.seed, table.leg, viewer)
        except EXPLAINED as error:
            self.notify(f"Cannot watch it: {error}.", markup=False)
            return
        feed = await in_background(Feed, store, listing.tournament, table)
        if self.is_active:
            self.app.push_screen(WatchScreen(pool.ruleset, table.names, feed.fetch))

    def action_sit_down(self) -> None:
        self.app.sit_down(self.tournament)

    def action_pause(self) -> None:
        if self.data:
            control.pause(self.app, self.data.listing)

    def action_resume(self) -> None:
        self.app.resume(self.tournament)

    def action_cancel(self) -> None:
        if self.data:
            control.cancel(self.app, self.data.listing)

    def action_rounds(self) -> None:
        if self.data and (stages := self.data.standings.stages):
            rows, line = self.data.standings.rows, self.query_one(StandingsTable).rows.highlighted
            player = rows[line or 0].player_id if rows else min(stages.names)
            self.app.push_screen(RoundsPage(self.tournament, stages.names[player]))

    def action_final(self) -> None:
        if self.data:
            self._ask_for_stage(FinalDialog(self.data.listing.tournament, self.data.standings))

    @work(exclusive=True, group="late entry")
    async def action_late_entry(self) -> None:
        by_ruleset = await in_background(offers, self.app.saves)
        if self.data and self.is_active:
            stored = self.data.listing.tournament
            self._ask_for_stage(LateEntryDialog(stored, by_ruleset[stored.pool.ruleset].summaries))

    def _ask_for_stage(self, dialog: StageDialog) -> None:
        def add(make: MakeWork | None) -> None:
            if make:
                self.app.add_stage(self.tournament, make)

        self.app.push_screen(dialog, add)

    def action_leaderboard(self) -> None:
        self.app.show(Leaderboard(self.tournament))

    def action_games(self) -> None:
        self.app.push_screen(GamesScreen(tournament=self.tournament))

    def action_review(self) -> None:
        open_review(self.app, partial(of_tournament, self.app.store, self.tournament))
