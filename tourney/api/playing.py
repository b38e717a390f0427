"""Games in the caller's own process: sampled from a view, and played on by any player."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import count
from threading import Lock
from typing import Any, Self

from players.base import AnyPlayer, FaultError, Host, Seat
from players.entrant import Entrant
from players.kinds import make_player
from players.llm.calls import Call, Request
from players.llm.ledger import Ledger
from players.llm.model import Model
from players.outside.process_cache import ProcessCache
from players.support import declarable, refuse_unsupported
from rulesets import get_ruleset
from rulesets.errors import InputError
from rulesets.game import ActionT, AnyGame
from rulesets.rng import stream
from tourney.core.referee import Referee
from tourney.core.schedule import Leg
from tourney.core.spending import Limits, currency_of, needs_prices
from tourney.core.start import Start
from tourney.util.errors import TourneyError


def samples(ruleset: str, view: Any, seed: int = 0) -> Iterator[AnyGame]:
    """Endless games that agree with the view, each with its own draw of what is hidden.

    A view that contradicts itself raises `InputError` at once.
    """
    rules = get_ruleset(ruleset)
    rules.check(view)
    return (rules.sample(view, stream(seed, "sample", number)) for number in count())


class _CappedLedger(Ledger):
    """It stores no call. Each counts at the most that it can cost until its reply says less."""

    keeps_results = True

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._calls = 0
        self._cost = 0.0
        self._models: set[Model] = set()
        self._lock = Lock()

    def obtain(self, model: Model, request: Request, send: Callable[[], Call]) -> Call:
        (most_cost, most_calls, _), bound = self._limits, model.cost_bound(request)
        if most_cost is not None and bound is None:
            raise InputError(needs_prices(model))
        with self._lock:
            self._models.add(model)
            if most_cost is not None:
                currency_of(self._models)  # refuses a hybrid whose parts are priced in several
            calls, cost = self._calls + 1, self._cost + (bound or 0)
            if (most_calls is not None and calls > most_calls) or (
                most_cost is not None and cost > most_cost
            ):
                raise TourneyError(f"{model.player!r} has reached its limit of {self._limits}")
            self._calls, self._cost = calls, cost
        call = send()
        if bound is not None and call.cost is not None:
            with self._lock:
                self._cost += call.cost - bound
        return call


class Policy:
    """A player as a function from a view and its legal actions to an action. Nothing is stored."""

    def __init__(self, start: Start, entrant: Entrant, limits: Limits) -> None:
        """`start` has the ruleset and its options, and the seed of the player's own luck."""
        if entrant.is_person:
            raise InputError("a person can play only in the app")
        if entrant.is_costly and not limits.are_set:
            raise InputError(
                f"{entrant.name!r} calls a model, so give the Arena max_calls or max_cost"
            )
        self._start = start
        self._entrant = entrant
        services = {
            Ledger: _CappedLedger(limits),
            ProcessCache: ProcessCache(keeps_processes=True),
        }
        self._host = _CallerHost(services)
        self._players: dict[int, AnyPlayer] = {}
        self._games = count()
        self._refuse_unsupported(None)

    def __call__(self, view: Any, actions: Sequence[ActionT]) -> ActionT:
        """It sees only the views that it is given, and none of the events between them."""
        self._refuse_unsupported(view)
        if len(actions) == 1:
            return actions[0]
        self._host.latest_view = view
        try:
            action: ActionT = self._player(getattr(view, "seat", 0)).choose(view, actions)
        except FaultError as error:
            raise TourneyError(f"{self._entrant.name!r} failed: {error.message}") from None
        return action

    def play_out(self, game: AnyGame) -> AnyGame:
        """A copy of the game, played to its end with this player in every seat."""
        self._refuse_unsupported(game.view(game.seat))
        seats = get_ruleset(self._start.ruleset).seats
        seed = stream(self._start.seed, "play out", next(self._games)).next64()
        leg = Leg(self._start._replace(seed=seed), (self._entrant,) * seats)
        referee = Referee(leg, self._host, game.clone())
        with closing(referee):
            referee.begin()
            referee.play_on()
            for seat in referee.seats:
                seat.player.finish(seat.view())
                if fault := next((each for each in seat.faults if each.replaced), None):
                    raise TourneyError(f"{self._entrant.name!r} failed: {fault.message}")
        return referee.game

    def close(self) -> None:
        """End the process of an outside bot. It also ends when Python does."""
        self._players.clear()
        while self._host.releases:
            self._host.releases.pop(0)()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _refuse_unsupported(self, view: Any) -> None:
        """A view may be from a game with other options than the policy's own."""
        ruleset, options = self._start[:2]
        shown = {
            each.name: getattr(view, each.name, options[each.name]) for each in declarable(ruleset)
        }
        refuse_unsupported([self._entrant], ruleset, shown)

    def _player(self, seat: int) -> AnyPlayer:
        if seat not in self._players:
            ruleset, options, seed = self._start[:3]
            player = make_player(self._entrant, ruleset)
            player.start(Seat(seat, ruleset, options, stream(seed, "player", seat), self._host))
            self._players[seat] = player
        return self._players[seat]


class _CallerHost(Host):
    def __init__(self, services: dict[type, Any]) -> None:
        super().__init__(services)
        self.latest_view: Any = None
        self.releases: list[Callable[[], object]] = []

    def view(self) -> Any:
        return self.latest_view

    def at_exit(self, release: Callable[[], object]) -> None:
        self.releases.append(release)
