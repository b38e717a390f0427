"""Play one leg: show each player its view, apply its answer, and keep the record."""

from collections.abc import Callable, Container, Sequence
from concurrent.futures import CancelledError
from time import perf_counter
from typing import Any, Final, TypeVar

from mypy_extensions import mypyc_attr

from players import clock
from players.base import AnyPlayer, FaultError, Host, PastDecision, Player, Resignation, Seat
from players.kinds import make_player
from players.outside.process_cache import ProcessCache
from players.secrets.redaction import hide_secrets
from rulesets import get_ruleset
from rulesets.errors import IllegalActionError
from rulesets.game import Action, ActionT, AnyGame, SeatResult
from rulesets.rng import stream
from tourney.core.record import (
    Fault,
    LegRecord,
    Note,
    SeatRecord,
    forfeit,
    must_forfeit,
    pack_log,
)
from tourney.core.schedule import Leg
from tourney.core.start import RESIGN, apply_stored, open_game, scoring_of
from tourney.util.stopping import Stop

T = TypeVar("T")

# Each decision has this many bits of a player's stream to itself.
_DRAW_BITS: Final = 40

# A worker plays game after game, so it keeps outside bots' processes for the next.
WORKER_HOST: Final = Host({ProcessCache: ProcessCache(keeps_processes=True)})


@mypyc_attr(allow_interpreted_subclasses=True)
class SeatHost(Host):
    """One seat's player and its counts. The referee's host serves what concerns no one seat."""

    def __init__(self, referee: "Referee", index: int) -> None:
        super().__init__(referee.host.services)
        leg = referee.leg
        self._referee = referee
        self.index = index
        self.player: AnyPlayer = make_player(leg.entrants[index], leg.ruleset)
        self.rng = stream(leg.seed, "player", index)
        self.decisions = 0
        self._earlier_decisions = 0
        self.seconds = 0.0
        self.waited = 0.0
        self.faults: list[Fault] = []
        self.notes: list[Note] = []

    def begin_decision(self) -> None:
        self.decisions += 1
        self.rng.counter = (self._earlier_decisions + self.decisions) << _DRAW_BITS

    def retrace_earlier(self, actions: Sequence[Action], text: str) -> None:
        """A decision from before the start. The player is left as if it had made it itself."""
        self._earlier_decisions += 1
        self.rng.counter = self._earlier_decisions << _DRAW_BITS
        if text != RESIGN:
            action = get_ruleset(self._referee.leg.ruleset).parse_action(text)
            self.player.retrace(PastDecision(self.view(), actions, action, False, {}))

    def view(self) -> Any:
        return self._referee.game.view(self.index)

    def stop_calling(self, observe: Callable[[Any], None]) -> None:
        self._referee.remove_observer(observe)

    def excuse(self, seconds: float) -> None:
        self.seconds -= seconds

    def at_exit(self, release: Callable[[], object]) -> None:
        self._referee.releases.append(release)

    def fault(self, kind: str, message: str) -> None:
        self.faults.append(Fault(self._referee.step, kind, hide_secrets(message), replaced=False))

    def note(self, kind: str, value: Any) -> None:
        self.notes.append(Note(self._referee.step, kind, value))

    def compute(self, job: Callable[..., T], *arguments: Any) -> T:
        return self._referee.host.compute(job, *arguments)

    def check_stop(self) -> None:
        if self.service(Stop).requested:
            raise CancelledError

    def ask_person(self, view: Any, actions: Sequence[ActionT]) -> ActionT:
        return self._referee.host.ask_person(view, actions)

    def record(self, result: SeatResult) -> SeatRecord:
        if forfeited := must_forfeit(self.decisions, self.faults):
            result = forfeit(result, scoring_of(self._referee.leg.start, self._referee.game))
        return SeatRecord(
            result, self.decisions, self.seconds, self.faults, self.notes, self.waited, forfeited
        )


@mypyc_attr(allow_interpreted_subclasses=True)
class Referee:
    """`play` runs the whole leg.

    A caller that makes some seats' moves itself uses `begin`, `play_on`, `take` or `ask`,
    `finish` and `close` instead.
    """

    def __init__(
        self,
        leg: Leg,
        host: Host | None = None,
        game: AnyGame | None = None,
        *,
        is_followed: bool = False,
    ) -> None:
        """Without a `game`, it is a new one from the leg's start.

        If it `is_followed`, every action is announced, even while no player observes.
        """
        self.leg = leg
        self.host = host or Host()
        self.game = game or open_game(leg.start.beginning)
        # Compiled code would not see a `seat` or an `over` that a plug-in's class defines itself.
        self._untyped_game: Any = self.game
        self._is_followed = is_followed
        # Most players ignore events, and passing them on would slow every move.
        self._has_audience = is_followed
        self.actions: list[str] = []
        self.releases: list[Callable[[], object]] = []
        self.seats = [SeatHost(self, index) for index in range(len(leg.entrants))]
        self._observers: list[Callable[[Any], None]] = []

    @property
    def step(self) -> int:
        return len(self.actions)

    def play(self) -> LegRecord:
        try:
            self.begin()
            self.play_on()
            return self.finish()
        finally:
            self.close()

    def begin(self) -> None:
        for seat in self.seats:
            player, leg = seat.player, self.leg
            player.start(Seat(seat.index, leg.ruleset, dict(leg.options), seat.rng, seat))
            if type(player).observe is not Player.observe:
                self._observers.append(player.observe)
                self._has_audience = True
        mover = None
        for text in self.leg.start.actions:
            self.announce(mover)
            mover, actions = self._untyped_game.seat, self.game.legal_actions()
            if len(actions) > 1:
                self.seats[mover].retrace_earlier(actions, text)
            apply_stored(get_ruleset(self.leg.ruleset), self.game, text)
            self.actions.append(text)
        if self.leg.start.until:
            self.game.end_after(self.leg.start.until)
        self.announce(mover)

    def play_on(self, held: Container[int] = ()) -> Sequence[Action]:
        """Play until a seat in `held` has a choice, and return its actions, or none at the end."""
        game, untyped = self.game, self._untyped_game
        # Calling `take` and `ask` here would slow games among bots by a few percent.
        while not untyped.over:
            mover, actions = untyped.seat, game.legal_actions()
            if len(actions) == 1:
                game.apply(actions[0])
                self.actions.append(actions[0].text)
            elif mover in held:
                return actions
            else:
                self.actions.append(self.decide(self.seats[mover], actions))
            if self._has_audience:
                self.announce(mover)
        return ()

    def take(self, action: Action) -> None:
        """Play this for the seat to move, without asking its player."""
        mover = self._untyped_game.seat
        self.game.apply(action)
        self.actions.append(action.text)
        if self._has_audience:
            self.announce(mover)

    def resign(self) -> None:
        """Give up for the seat to move, without asking its player."""
        mover = self._untyped_game.seat
        self.game.resign()
        self.actions.append(RESIGN)
        if self._has_audience:
            self.announce(mover)

    def ask(self, actions: Sequence[Action]) -> None:
        """Have the player of the seat to move choose among the legal actions."""
        mover = self._untyped_game.seat
        self.actions.append(self.decide(self.seats[mover], actions))
        if self._has_audience:
            self.announce(mover)

    def close(self) -> None:
        while self.releases:
            self.releases.pop(0)()

    def finish(self) -> LegRecord:
        records = []
        for seat, result in zip(self.seats, self._untyped_game.results(), strict=True):
            seat.player.finish(self.game.view(seat.index))
            records.append(seat.record(result))
        return LegRecord("\n".join(self.actions), pack_log(self.game.log()), records)

    def decide(self, seat: SeatHost, actions: Sequence[Action]) -> str:
        """Get one decision made and applied, and return its text."""
        view = self.game.view(seat.index)
        seat.begin_decision()
        began = clock.now()
        try:
            try:
                action = seat.player.choose(view, actions)
            finally:
                seat.seconds += clock.now() - began
            if not isinstance(action, Action):
                raise FaultError("unreadable", f"{action!r} is not an action")
            self.game.apply(action)
        except Resignation:
            self.game.resign()
            return RESIGN
        except IllegalActionError as error:
            legal = ", ".join(each.text for each in actions)
            return self._replace(seat, actions, "illegal", f"{error}; the choices were {legal}")
        except FaultError as fault:  # compiled, one name can hold only one type
            return self._replace(seat, actions, fault.kind, fault.message)
        return action.text

    def announce(self, mover: int | None) -> None:
        """Pass on what `mover`'s action, or else the start of the game, made public."""
        for event in self.game.recent_events():
            for observe in self._observers:
                observe(event)

    def remove_observer(self, observe: Callable[[Any], None]) -> None:
        self._observers = [each for each in self._observers if each != observe]
        self._has_audience = bool(self._observers) or self._is_followed

    def _replace(self, seat: SeatHost, actions: Sequence[Action], kind: str, message: str) -> str:
        seat.faults.append(Fault(self.step, kind, hide_secrets(message), replaced=True))
        action = stream(self.leg.seed, "replacement", self.step).choice(actions)
        seat.player.recall(self.game.view(seat.index), action)
        self.game.apply(action)
        return action.text


def play_legs(legs: Sequence[Leg]) -> tuple[list[LegRecord], float]:
    """A worker's job. The seconds that it took decide the size of the next one."""
    began = perf_counter()
    return [Referee(leg, WORKER_HOST).play() for leg in legs], perf_counter() - began
