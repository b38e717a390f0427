"""What a player is, and what it may ask of whoever hosts its game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from rulesets.game import ActionT, Options, ViewT
from rulesets.rng import Rng

T = TypeVar("T")


class FaultError(Exception):
    """The player has no usable answer. A seeded random legal action replaces it."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(kind, message)
        self.kind = kind
        self.message = message


class OutageError(Exception):
    """Nobody's fault: this game stays unfinished and unrated while the others go on."""


class HaltError(Exception):
    """No game can go on until the user acts. The message says what to fix."""


class Resignation(Exception):
    """Raised from `choose` to give up the game."""


class Host:
    """What a player may ask for. This base serves one that plays alone, and keeps nothing."""

    def __init__(self, services: dict[type, Any] | None = None) -> None:
        self.services = {} if services is None else services

    def service(self, kind: type[T]) -> T:
        """An object that only some players need, such as the `Ledger` for their model calls.

        If the host was given none of that class, it makes a plain one.
        """
        if kind not in self.services:
            self.services[kind] = kind()
        service: T = self.services[kind]
        return service

    def view(self) -> Any:
        """The seat's view as it is now, for a player that follows the game between its turns."""
        raise HaltError("this player needs a referee")

    def fault(self, kind: str, message: str) -> None:
        """Count a bad answer that the player is about to retry."""

    def note(self, kind: str, value: Any) -> None:
        """Store JSON data about the current decision with the game."""

    def compute(self, job: Callable[..., T], *arguments: Any) -> T:
        """Call a slow, pure function. Beside a person or a model, that is in another process."""
        return job(*arguments)

    def check_stop(self) -> None:
        """Call it while waiting for long. A host that is stopped raises `CancelledError`."""

    def stop_calling(self, observe: Callable[[Any], None]) -> None:
        """The player has no use for further events, and passing them on slows every move."""

    def excuse(self, seconds: float) -> None:
        """That much of the current decision's time was not spent on thinking."""

    def at_exit(self, release: Callable[[], object]) -> None:
        """Call this when the referee leaves the game, whether or not it is over."""

    def ask_person(self, view: Any, actions: Sequence[ActionT]) -> ActionT:
        """Wait for the person at this seat to choose."""
        raise HaltError("a person can play only in the app")


@dataclass(frozen=True)
class Seat:
    """Where a player sits. The referee moves `rng` to a fresh place before every decision."""

    index: int
    ruleset: str
    options: Options
    rng: Rng
    host: Host = field(default_factory=Host)


class PastDecision(NamedTuple):
    """One that a seat made before its game was stopped and resumed."""

    view: Any
    actions: Sequence[Any]
    action: Any  # the one that was played
    replaced: bool  # whether that was a random one, in place of a bad answer
    notes: Mapping[str, Any]  # by kind, what was passed to `Host.note`


class Player(ABC, Generic[ViewT, ActionT]):
    """Made afresh for every game. Only `choose` is required."""

    seat: Seat

    def start(self, seat: Seat) -> None:
        self.seat = seat

    @abstractmethod
    def choose(self, view: ViewT, actions: Sequence[ActionT]) -> ActionT:
        """One of `actions`. It is never asked when there is only one."""

    def observe(self, event: Any) -> None:
        """Told of each public event, its own included."""

    def recall(self, view: ViewT, action: ActionT) -> None:
        """Told of a move of its own that `choose` did not return.

        That is one from before the game was resumed, or the one that replaced a bad answer.
        """

    def retrace(self, past: PastDecision) -> None:
        """Regain the state that a decision left. A host calls it on a resume, in their order."""
        self.recall(past.view, past.action)

    def finish(self, view: ViewT) -> None:
        """Told that the game is over."""


AnyPlayer = Player[Any, Any]
