"""Have a player make one real decision, to see that it works. Nothing is stored."""

from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import NamedTuple, TypeVar

from players.base import OutageError
from players.entrant import Entrant
from players.llm.calls import Call
from players.llm.ledger import Ledger
from players.roster import Roster
from rulesets import get_ruleset
from rulesets.game import Action, Options
from tourney.experiment import FILLER
from tourney.record import Fault
from tourney.referee import Chair, Referee
from tourney.schedule import Leg
from tourney.stopping import Stop

T = TypeVar("T")


class Trial(NamedTuple):
    choices: Sequence[str]
    chosen: str
    seconds: float
    faults: Sequence[Fault]
    calls: Sequence[Call] = ()


class _DecidedError(Exception):
    pass


class _TrialLedger(Ledger):
    def __init__(self, stop: Stop) -> None:
        self.calls: list[Call] = []
        self._stop = stop

    def result_of(self, future: "Future[T]") -> T:
        return self._stop.result_of(future)

    def witness(self, call: Call) -> None:
        self.calls.append(call)

    def pause(self, cause: str, attempt: int, seconds: float) -> None:
        """Someone is waiting to hear whether it works, and this is the answer."""
        raise OutageError(cause)


class _TrialReferee(Referee):
    trial: Trial
    stop: Stop

    def decide(self, chair: Chair, actions: Sequence[Action]) -> str:
        ledger = chair.ledger = _TrialLedger(self.stop)
        chosen = super().decide(chair, actions)
        if chair.index == 0:
            choices = [action.text for action in actions]
            self.trial = Trial(choices, chosen, chair.seconds, chair.faults, ledger.calls)
            # A player may leave its first decisions to fixed rules, which prove nothing of a model.
            entrant = self.leg.entrants[0]
            if ledger.calls or not (entrant.is_costly or entrant.kind == "llm"):
                raise _DecidedError
        return chosen


def practice_leg(entrant: Entrant, ruleset_name: str, options: Options, seed: int) -> Leg:
    """The entrant in the first seat, and `random` in any others."""
    ruleset = get_ruleset(ruleset_name)
    rivals = (Roster(ruleset.name).entrant(FILLER),) * (ruleset.seats - 1)
    return Leg(ruleset.name, ruleset.settle_options(options), seed, (entrant, *rivals))


def try_player(
    entrant: Entrant, ruleset_name: str, seed: int = 0, stop: Stop | None = None
) -> Trial:
    """A server can make it raise `HaltError` or `OutageError`, and `stop` `CancelledError`."""
    referee = _TrialReferee(practice_leg(entrant, ruleset_name, {}, seed))
    referee.stop = stop or Stop()
    with suppress(_DecidedError):
        referee.play()
    return referee.trial
