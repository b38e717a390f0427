"""One stretch of playing a tournament in the app: the runner's thread, and the screens it needs."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from threading import Thread
from typing import TYPE_CHECKING

from rulesets.errors import InputError
from tourney.errors import TourneyError
from tourney.experiment import Experiment
from tourney.runner import Runner
from tourney.schedule import Plan, fixtures
from tourney.store import games
from tourney.text import printable
from tourney.tui.llm.waits import Wait
from tourney.tui.play.parting import Parting
from tourney.tui.play.screen import PlayScreen
from tourney.updates import (
    GameStored,
    LegId,
    LegOpened,
    Moved,
    Notice,
    Progress,
    Question,
    SeatStatus,
    Update,
)

if TYPE_CHECKING:
    from tourney.tui.app import TourneyApp


class Sitting:
    """Use it from the UI thread, which is also where `on_progress` and `on_end` are called.

    The referee runs ahead of the screen, so `on_end` may come while a finished game is still shown.
    """

    def __init__(
        self,
        app: "TourneyApp",
        tournament: int,
        plan: Plan,
        *,
        workers: int | None = None,
        on_progress: Callable[[Progress], object] | None = None,
        on_end: Callable[[str | None], object] | None = None,
    ) -> None:
        self.tournament = tournament
        self.limits = plan.limits
        self.running = False
        # By leg and seat: each player that is waiting for its server, and why.
        self.waits: dict[tuple[LegId, int], tuple[str, Wait]] = {}
        self._app = app
        self._store = app.store
        self._plan = plan
        self._on_progress = on_progress
        self._on_end = on_end
        self._runner = Runner(self._store, tournament, plan, workers=workers, listener=self._hear)
        self._thread = Thread(target=self._run, name=f"tournament {tournament}", daemon=True)
        self._stopped = False
        self._failure: str | None = None
        # In the order opened. Only the first is shown; the others keep their updates until then.
        self._screens: dict[LegId, PlayScreen] = {}

    def start(self) -> None:
        self.running = True
        self._app.sittings.add(self)
        self._thread.start()

    def stop(self) -> None:
        """Returns at once. What has been played is there for a later sitting."""
        self._stopped = True
        self._runner.stop()

    def join(self, seconds: float) -> None:
        """Block until the runner has let go of the store and its workers, for a clean exit."""
        self._thread.join(seconds)

    # On the runner's threads. `call_later` only queues a message, so neither side waits.

    def _run(self) -> None:
        failure = None
        try:
            self._runner.run()
        except Exception as error:
            failure = _explain(error)
        self._app.call_later(self._end, failure)

    def _hear(self, update: Update) -> None:
        if isinstance(update, GameStored):
            self._app.call_later(self._deliver_result, games.get(self._store, update.game_id))
        elif isinstance(update, SeatStatus):
            fixture = next(f for f in fixtures(self._plan) if f.number == update.leg.number)
            player = fixture.legs[update.leg.leg].entrants[update.seat]
            self._app.call_later(self._deliver_status, update, player.name)
        elif isinstance(update, Notice):
            self._app.notify(printable(update.text), severity="warning", markup=False)
        else:
            self._app.call_later(self._deliver, update)

    # On the UI thread

    def _deliver(self, update: LegOpened | Moved | Question | Progress) -> None:
        if isinstance(update, Progress):
            if self._on_progress:
                self._on_progress(update)
        elif isinstance(update, LegOpened):
            if not self._stopped:
                self._open(update)
        elif update.leg in self._screens:
            self._screens[update.leg].receive(update)

    def _deliver_status(self, status: SeatStatus, player: str) -> None:
        self.waits.pop((status.leg, status.seat), None)
        if wait := Wait.of(status):
            self.waits[status.leg, status.seat] = player, wait
        if status.leg in self._screens:
            self._screens[status.leg].receive_wait(status.seat, wait)

    def _deliver_result(self, game: games.StoredGame) -> None:
        for leg, screen in self._screens.items():
            if leg.number == game.number:
                screen.receive_result(game)

    def _open(self, opened: LegOpened) -> None:
        # People play one game at a time, so an earlier one that has no result met an outage.
        if self._close_unfinished(but=opened.leg.number):
            self._app.notify("That game cannot go on for now. It is saved.", severity="warning")
        try:
            screen_type = import_module(f"tourney.tui.{self._plan.ruleset}").PLAY_SCREEN
            screen = screen_type(opened, self._plan, partial(self._part, opened.leg))
        except Exception as error:
            self._failure = _explain(error)
            self.stop()
            return
        for leg, earlier in self._screens.items():
            earlier.has_successor |= leg.number == opened.leg.number
        self._screens[opened.leg] = screen
        if len(self._screens) == 1:
            self._app.push_screen(screen)

    def _part(self, leg: LegId, parting: Parting) -> None:
        del self._screens[leg]
        if parting is Parting.LEAVE:
            self._screens.clear()
            self.stop()
        elif parting is Parting.AGAIN:
            self._app.call_later(self._app.play, _rematch(self._plan))
        elif self._screens:
            self._app.push_screen(next(iter(self._screens.values())))

    def _close_unfinished(self, but: int | None = None) -> bool:
        unfinished = [
            screen
            for leg, screen in self._screens.items()
            if leg.number != but and screen.result is None
        ]
        for screen in unfinished:
            screen.close(Parting.ONWARD)
        return bool(unfinished)

    def _end(self, failure: str | None) -> None:
        self.running = False
        self._app.sittings.discard(self)
        self._close_unfinished()
        if self._on_end:
            self._on_end(failure or self._failure)


def _explain(error: Exception) -> str:
    if isinstance(error, TourneyError | InputError):
        return str(error)
    return f"{type(error).__name__}: {error}"


def _rematch(plan: Plan) -> Experiment:
    """The same players and rules, on a fresh seed."""
    names = [entrant.name for entrant in plan.entrants]
    return Experiment(
        plan.ruleset,
        names,
        games=plan.games,
        options=plan.options,
        definitions=plan.definitions,
        casual=True,
    )
