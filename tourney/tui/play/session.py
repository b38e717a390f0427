"""One stretch of playing a tournament in the app: the runner's thread, and the screens it needs."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from threading import Thread
from typing import Final

from rulesets.errors import InputError, PluginError
from rulesets.plugins import load_part
from tourney.core.schedule import Plan
from tourney.core.updates import (
    GameStored,
    ItemsScored,
    LegId,
    LegOpened,
    Moved,
    Notice,
    Progress,
    Question,
    SeatStatus,
    Update,
)
from tourney.planning.experiment import Experiment, casual_game
from tourney.results.career.base import Level
from tourney.results.career.levels import level_above
from tourney.running.runner import RunOptions, StoppedElsewhereError
from tourney.running.starting import play
from tourney.store import Store, games, tournaments
from tourney.tui.llm.waits import Wait
from tourney.tui.play.practice import entry_name, title_of
from tourney.tui.play.result import Parting
from tourney.tui.play.screen import PlayScreen
from tourney.tui.play.text import TextScreen
from tourney.tui.shell.base import BaseApp
from tourney.util.errors import TourneyError
from tourney.util.stopping import Stop
from tourney.util.text import ordinal, printable

# A notice can be a few sentences long, and comes while the person is looking at the game.
_NOTICE_SECONDS: Final = 12


class Session:
    """Use it from the UI thread, which is also where `on_end` is called.

    The referee runs ahead of the screen, so `on_end` may come while a finished game is still shown.
    A person who leaves a tournament's table is `away`: their game waits, and the others go on.
    """

    def __init__(
        self,
        app: BaseApp,
        tournament: int,
        plan: Plan,
        *,
        options: RunOptions | None = None,
        on_end: Callable[[str | None], object] | None = None,
    ) -> None:
        self.tournament = tournament
        self.away = False
        self._app = app
        # A connection of its own, so that no screen's query waits for the runner or holds it up.
        self._store = Store(app.store.path)
        self._plan = plan
        self._on_end = on_end
        self._options = options or RunOptions()
        self._stop = Stop()
        self._thread = Thread(target=self._run, name=f"tournament {tournament}", daemon=True)
        self._failure: str | None = None
        self._practice_title = ""
        self._coach = app.coaches.pop(tournament, None)
        self._has_result = False
        # In the order opened. Only the first is shown; the others keep their updates until then.
        self._screens: dict[LegId, PlayScreen] = {}
        # People's unfinished legs as they stand now, to open anew for someone who comes back.
        self._legs: dict[LegId, LegOpened] = {}
        # What each of them waits for: a person's answer, or a model's server.
        self._pending: dict[LegId, Question | SeatStatus] = {}

    def start(self) -> None:
        self._app.playing[self.tournament] = self
        self._thread.start()

    def stop(self) -> None:
        """Returns at once. What has been played is there for a later session."""
        self._stop.request()

    def join(self, seconds: float) -> None:
        """Block until the runner has let go of the store and its workers, for a clean exit."""
        self._thread.join(seconds)

    @property
    def awaits_person(self) -> bool:
        return self.away and bool(self._legs) and not self._stop.requested

    @property
    def holds_keyboard(self) -> bool:
        """Whether it is a casual game that is neither finished nor left, on screen or not yet."""
        return self._plan.casual and not (self._has_result or self._stop.requested or self.away)

    @property
    def is_left_to_rivals(self) -> bool:
        """Whether it is a casual race that the person has finished and left, and that goes on."""
        return self._plan.casual and self.away and not self._stop.requested

    def sit_down(self) -> None:
        if self.awaits_person:
            self.away = False
            for opened in self._legs.values():
                self._open(opened)

    # On the runner's threads. `call_later` only queues a message, so neither side waits.

    def _run(self) -> None:
        failure = None
        try:
            with self._store:
                if len(self._plan.starts) == 1 and self._plan.has_person:
                    self._practice_title = title_of(self._store, self._plan.starts[0])
                started = [(self.tournament, self._plan)]
                play(self._store, started, self._options, self._hear, self._stop)
                if self._coach and self._coach.is_active and not self._is_stored:
                    tournaments.cancel(self._store, self.tournament)  # there is nothing to continue
        except StoppedElsewhereError as news:
            self._app.notify(f"{str(news).capitalize()}.")
        except Exception as error:
            failure = _explain(error)
        self._app.call_later(self._end, failure)

    @property
    def _is_stored(self) -> bool:
        return tournaments.get(self._store, self.tournament).finished

    def _hear(self, update: Update) -> None:
        if isinstance(update, GameStored):
            self._app.call_later(self._deliver_result, games.get(self._store, update.game_id))
        elif isinstance(update, Notice):
            text = printable(update.text)
            self._app.notify(text, severity="warning", timeout=_NOTICE_SECONDS, markup=False)
        elif not isinstance(update, Progress | ItemsScored):
            self._app.call_later(self._deliver, update)

    # On the UI thread

    def _deliver(self, update: LegOpened | Moved | Question | SeatStatus) -> None:
        self._keep_track(update)
        if isinstance(update, LegOpened):
            if not (self._stop.requested or self.away):
                self._open(update)
        elif screen := self._screens.get(update.leg):
            _pass_on(update, screen)

    def _keep_track(self, update: LegOpened | Moved | Question | SeatStatus) -> None:
        leg = update.leg
        if isinstance(update, LegOpened):
            # People play one game at a time, so an earlier one that is still here met an outage.
            self._legs = {key: each for key, each in self._legs.items() if key.number == leg.number}
            self._legs[leg] = update
            self._pending.pop(leg, None)
        elif not isinstance(update, Moved):
            self._pending[leg] = update
        elif update.over:
            del self._legs[leg]
        else:
            past = [*self._legs[leg].past, *((update.step, event) for event in update.events)]
            self._legs[leg] = replace(self._legs[leg], views=update.views, resumed=True, past=past)

    def _deliver_result(self, game: games.StoredGame) -> None:
        self._has_result = True
        if self.is_left_to_rivals:
            (rank,) = [seat.rank for seat in game.seats if seat.is_person]
            news = f"Your race has ended, and you came {ordinal(rank)}. It is under Games."
            self._app.notify(news, timeout=_NOTICE_SECONDS)
        for leg, screen in self._screens.items():
            if leg.number == game.number:
                screen.receive_result(game)

    def _open(self, opened: LegOpened) -> None:
        if self._close_unfinished(but=opened.leg.number):
            self._app.notify("That game cannot go on for now. It is saved.", severity="warning")
        try:
            screen_type = load_part(self._plan.ruleset, "play_screen") or TextScreen
        except PluginError as error:
            self._failure = str(error)
            self.stop()
            return
        screen = screen_type(opened, self._plan, partial(self._part, opened.leg))
        screen.practice_title, screen.coach = self._practice_title, self._coach
        if undone := self._screens.get(opened.leg):
            if undone.give_way_to(screen):
                self._screens[opened.leg] = screen
            return
        pending = self._pending.get(opened.leg)
        if pending and not (isinstance(pending, Question) and pending.reply.done()):
            _pass_on(pending, screen)
        for leg, earlier in self._screens.items():
            if leg.number == opened.leg.number:
                earlier.receive_successor()
        self._screens[opened.leg] = screen
        if len(self._screens) == 1:
            self._app.push_screen(screen)

    def _part(self, leg: LegId, parting: Parting) -> None:
        if parting is Parting.UNDO:
            return
        screen = self._screens.pop(leg)
        if parting is Parting.LEAVE:
            self._screens.clear()
            self.away = True
            if self._plan.casual and not screen.can_go_on_alone:
                self.stop()
        elif parting is Parting.AGAIN:
            self._app.call_later(self._app.play, _rematch(self._plan))
        elif parting is Parting.HARDER:
            self._app.call_later(self._app.play, _rematch(self._plan, level_above(self._plan)))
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
        del self._app.playing[self.tournament]
        self._close_unfinished()
        if self._on_end:
            self._on_end(failure or self._failure)


def _pass_on(update: Moved | Question | SeatStatus, screen: PlayScreen) -> None:
    if isinstance(update, SeatStatus):
        screen.receive_wait(update.seat, Wait.of(update))
    else:
        screen.receive(update)


def _explain(error: Exception) -> str:
    if isinstance(error, TourneyError | InputError):
        return str(error)
    return f"{type(error).__name__}: {error}"


def _rematch(plan: Plan, level: Level | None = None) -> Experiment:
    """The same players and rules, but for what the level changes, on a fresh seed."""
    # A challenge may have seated the person anywhere.
    others = list(plan.entrants)
    person = others.pop(next(at for at, each in enumerate(others) if each.is_person))
    level = level or Level("", plan.options)
    rivals = level.rivals or list(map(entry_name, others))
    game = casual_game(plan.ruleset, person.name, rivals, level.options, may_run_alone=True)
    return replace(game, definitions=plan.definitions)
