"""The app: what its screens share, and how it starts and ends."""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing import resource_tracker
from textwrap import shorten
from typing import Any, ClassVar, Final

from textual import work
from textual.binding import Binding, BindingType
from textual.screen import Screen

from tourney.core.schedule import Plan
from tourney.core.spending import Limits
from tourney.planning.experiment import Experiment
from tourney.planning.proposal import Proposal, from_estimates
from tourney.running.later_stages import MakeWork
from tourney.running.remaining_seeds import RulesChangedError
from tourney.running.runner import RunOptions
from tourney.running.starting import Work, prepare, remaining_work, start
from tourney.store import calls, games, limits, tournaments
from tourney.store.games import StoredGame
from tourney.store.tournaments import Tournament
from tourney.tui.llm.budget import BudgetDialog
from tourney.tui.play.progress import PlayingOn
from tourney.tui.play.screen import PlayScreen
from tourney.tui.play.session import Session
from tourney.tui.profile.naming import with_name
from tourney.tui.replay.screen import ReplayScreen, first_seat
from tourney.tui.review.screen import open_review
from tourney.tui.review.subjects import of_game
from tourney.tui.screens import tutorial
from tourney.tui.screens.home import Home, home_for
from tourney.tui.screens.palette import Destinations, Palette
from tourney.tui.screens.places import find_places
from tourney.tui.screens.tournament import TournamentScreen
from tourney.tui.shell.background import in_background
from tourney.tui.shell.base import BaseApp
from tourney.tui.shell.dialogs import Confirm, ErrorDialog
from tourney.tui.shell.page import Page
from tourney.util.saves import Saves
from tourney.util.signals import quitting_first
from tourney.util.text import some_of

_SECONDS_TO_QUIT: Final = 1.5
_LONGEST_REMARK: Final = 160


class TourneyApp(BaseApp):
    TITLE = "tourney"
    CSS_PATH: ClassVar = [
        "app.tcss",
        "shell/dialogs.tcss",
        "screens/screens.tcss",
        "forms/forms.tcss",
        "widgets/widgets.tcss",
        "llm/llm.tcss",
    ]
    COMMANDS: ClassVar = {Destinations}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+q", "quit", "Quit; everything is saved", show=False, priority=True),
        Binding("ctrl+c", "quit", show=False),
    ]

    def __init__(
        self,
        saves: Saves,
        opening: tuple[int, Plan] | Experiment | None = None,
        options: RunOptions | None = None,
        showing: Callable[[], Screen[Any]] | None = None,
    ) -> None:
        super().__init__(saves, find_places())
        # By tournament, so that one that is paused and resumed keeps its workers.
        self._options_of: dict[int, RunOptions | None] = {}
        self._casual: set[int] = set()
        self._opening = opening
        self._opening_options = options
        self._showing = showing

    def get_default_screen(self) -> Screen[Any]:
        return home_for(self.places)

    def on_mount(self) -> None:
        if self._opening and isinstance(self.screen, Home):
            self.screen.hide_until_covered()
        if isinstance(self._opening, Experiment):
            given = self._opening_options.limits if self._opening_options else None
            play = partial(self.play, self._opening, given)
            tutorial.offer_first(self._opening.ruleset, self, play, then_plays=True)
        elif self._opening:
            self.begin(*self._opening, self._opening_options)
        elif self._showing:
            self.push_screen(self._showing())

    async def on_unmount(self) -> None:
        sessions = list(self.playing.values())
        for session in sessions:
            session.stop()

        def close_all() -> None:
            for session in sessions:
                session.join(_SECONDS_TO_QUIT)
            self.store.close()

        with suppress(TimeoutError):
            await asyncio.wait_for(in_background(close_all), _SECONDS_TO_QUIT)

    # Getting around

    def action_command_palette(self) -> None:
        if not isinstance(self.screen, Palette):
            self.push_screen(Palette(id="--command-palette"))

    @property
    def at_table(self) -> bool:
        attended = [id for id, each in self.playing.items() if not each.is_left_to_rivals]
        return self._table_is_open or self._is_seating or not self._casual.isdisjoint(attended)

    @property
    def is_mid_game(self) -> bool:
        return (
            self._is_seating
            or any(each.holds_keyboard for each in self.playing.values())
            or any(isinstance(each, PlayScreen) and not each.result for each in self.screen_stack)
        )

    @property
    def _is_seating(self) -> bool:
        return any(each.group == "seating" and not each.is_finished for each in self.workers)

    @property
    def _table_is_open(self) -> bool:
        return any(isinstance(each, PlayScreen) for each in self.screen_stack)

    def go_home(self) -> None:
        while len(self.screen_stack) > 1 and not self._table_is_open:
            self.pop_screen()

    def show(self, page: Screen[Any]) -> None:
        while isinstance(self.screen, Page) and type(page) in map(type, self.screen_stack):
            self.pop_screen()
        self.push_screen(page)

    def replay(self, game: StoredGame) -> None:
        self.push_screen(ReplayScreen(game))

    def review(self, game: StoredGame, seat: int | None = None) -> None:
        seat = first_seat(game) if seat is None else seat
        open_review(self, partial(of_game, self.store, game, seat, self.preferences.name))

    # Playing

    @work(group="seating")
    async def play(self, experiment: Experiment, given: Limits | None = None) -> None:
        with self.showing_errors():
            if named := await with_name(self, experiment):
                self.begin(*await self.enter(named, given))

    async def enter(self, experiment: Experiment, given: Limits | None = None) -> tuple[int, Plan]:
        options = RunOptions(limits=given or Limits())
        return await self._start(*await in_background(prepare, self.store, experiment, options))

    async def _start(self, work: Work, proposal: Proposal) -> tuple[int, Plan]:
        """A proposal that the user declines is not accepted, so `start` refuses it."""
        if await self._accepts(proposal):
            proposal = proposal.accepted()
        return (await in_background(start, self.store, work, proposal))[0]

    async def _accepts(self, proposal: Proposal) -> bool:
        proposal.check()
        question = Confirm("\n\n".join(proposal.lines()), yes="Start", no="Cancel")
        return not proposal.needs_consent or await self.push_screen_wait(question)

    def begin(
        self,
        tournament: int,
        plan: Plan,
        options: RunOptions | None = None,
        page: Screen[Any] | None = None,
    ) -> None:
        self._options_of[tournament] = options
        if not plan.casual:
            self.show(page or TournamentScreen(tournament))
        self._open_session(tournament, plan)

    @work(group="seating")
    async def resume(self, tournament: int) -> None:
        if tournament in self.playing:
            return
        with self.showing_errors():
            stored = await in_background(tournaments.get, self.store, tournament)
            try:
                left = await in_background(remaining_work, self.store, stored)
            except RulesChangedError as offer:
                await self._offer_remaining_seeds(stored, str(offer))
                return
            if proposal := await self._settle_limits(stored, left):
                self._open_session(*await self._start(left, proposal.accepted()))

    @work(group="seating")
    async def add_stage(self, tournament: int, make: MakeWork) -> None:
        with self.showing_errors():
            stored = await in_background(tournaments.get, self.store, tournament)
            self.notify("Checking the players…", timeout=2)
            longer = await in_background(make, self.store, stored)
            plan = longer.parts[0].plan
            rejected = [f"{each.player} was rejected: {each.full_reason}" for each in plan.rejected]
            if lines := [shorten(each, _LONGEST_REMARK) for each in (*rejected, *plan.remarks)]:
                question = Confirm(some_of(lines, "\n", most=4), yes="Start", no="Cancel")
                if not await self.push_screen_wait(question):
                    return
            if proposal := await self._settle_limits(stored, longer):
                self._open_session(*await self._start(longer, proposal.accepted()))

    async def _offer_remaining_seeds(self, tournament: Tournament, offer: str) -> None:
        question = Confirm(offer, yes="Start it", no="Not now")
        if not isinstance(self.screen, Confirm) and await self.push_screen_wait(question):
            left = await in_background(remaining_work, self.store, tournament, True)
            prepared = await in_background(prepare, self.store, left, RunOptions())
            self.begin(*await self._start(*prepared))

    async def _settle_limits(self, tournament: Tournament, left: Work) -> Proposal | None:
        """What the user accepts, if anything. A casual game asks only if a limit is in the way."""
        store = self.store
        # The checks come last, since the dialog can change a limit that would fail them.
        _, proposal = await in_background(partial(prepare, store, left, RunOptions(), check=False))
        reached = (await in_background(limits.get, store, tournament.id)).reached
        estimates = proposal.estimates
        if estimates and (reached or proposal.needs_consent or not tournament.casual):
            spend = await in_background(calls.spend, store, tournament.id)
            if isinstance(self.screen, BudgetDialog):
                return None
            chosen = await self.push_screen_wait(BudgetDialog(proposal, spend))
            if chosen is None:
                return None
            proposal = Proposal(estimates, chosen)
            if not chosen.are_set:
                proposal = await in_background(from_estimates, store, left.accounts, estimates)
        return proposal if await self._accepts(proposal) else None

    def _open_session(self, tournament: int, plan: Plan) -> None:
        if tournament in self.playing:
            return
        with self.showing_errors():
            options = self._options_of.get(tournament)
            is_take_over = plan.casual and plan.starts and not plan.has_person
            progress = PlayingOn(tournament, plan) if is_take_over else None
            on_end = partial(self._session_ended, tournament, progress)
            Session(self, tournament, plan, options=options, on_end=on_end).start()
            if progress:
                self.push_screen(progress)
            if plan.casual:
                self._casual.add(tournament)
            self.preferences.latest = tournament
            self.preferences.save()
            self.reload_page()

    def _session_ended(
        self, tournament: int, progress: PlayingOn | None, error: str | None
    ) -> None:
        if progress:
            self.close_screen(progress)
            self._replay_if_finished(tournament)
        self.reload_page()
        if error:
            saved = "Everything played so far is saved. Home offers to continue it."
            self.push_screen(ErrorDialog(f"{error}\n\n{saved}", "Play has stopped"))

    @work
    async def _replay_if_finished(self, tournament: int) -> None:
        with self.showing_errors():
            for game in await in_background(games.latest_of, self.store, tournament, 1):
                self.replay(game)

    def reload_page(self) -> None:
        for screen in self.screen_stack[-1:]:
            if isinstance(screen, Page):
                screen.reload()


def launch(
    saves: Saves,
    opening: tuple[int, Plan] | Experiment | None = None,
    options: RunOptions | None = None,
    showing: Callable[[], Screen[Any]] | None = None,
) -> None:
    """Run the app until the user quits. It plays `opening` at once, or opens on `showing()`.

    An experiment is a person's first game, which is stored once they have been asked their name.
    """
    if os.name == "posix":
        # It cannot start once the app has taken over stderr, and worker processes need it.
        resource_tracker.ensure_running()
    app = TourneyApp(saves, opening, options, showing)
    with quitting_first(app.exit):
        app.run()
