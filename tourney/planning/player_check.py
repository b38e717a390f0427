"""Have a player make real decisions, to see that it works. Nothing is stored."""

from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import closing
from typing import Final, NamedTuple, TypeVar

from players.base import Host, OutageError
from players.entrant import Entrant
from players.kinds.builtin import quick_rivals
from players.llm.calls import Call
from players.llm.ledger import Ledger
from players.outside.player import OUTPUT_NOTE
from players.roster import Roster
from rulesets import get_ruleset
from rulesets.game import Options
from tourney.core.record import Fault
from tourney.core.referee import Referee
from tourney.core.schedule import Leg
from tourney.core.start import Start
from tourney.planning.experiment import FILLER
from tourney.util.stopping import Stop

T = TypeVar("T")

# An outside bot plays on until its first fault, the end of the game, or this much thinking.
_OUTSIDE_SECONDS: Final = 10


class Trial(NamedTuple):
    """The choices and the move are those of its last decision."""

    choices: Sequence[str]
    chosen: str
    seconds: float
    faults: Sequence[Fault]
    calls: Sequence[Call] = ()
    decisions: int = 1
    output: str = ""  # the end of what an outside bot printed

    @property
    def failed(self) -> bool:
        """A model may be asked again, but an outside bot has no second try."""
        return any(fault.replaced or not self.calls for fault in self.faults)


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


def practice_leg(
    entrant: Entrant, ruleset_name: str, options: Options, seed: int, *, runs_bots: bool = False
) -> Leg:
    """The entrant in the first seat, and `random` in any others.

    Unless it `runs_bots`, a built-in stands in for a hybrid's parts that call no model.
    """
    ruleset = get_ruleset(ruleset_name)
    roster = Roster(ruleset.name)
    if entrant.kind == "hybrid" and not runs_bots:
        from players.kinds.hybrid import with_only_models

        entrant = with_only_models(entrant, roster.entrant(quick_rivals(ruleset.name)[0]))
    rivals = (roster.entrant(FILLER),) * (ruleset.seats - 1)
    return Leg(Start(ruleset.name, ruleset.settle_options(options), seed), (entrant, *rivals))


def may_play_other_games(entrant: Entrant) -> bool:
    """Whether a failure may only mean that it was tried at the wrong game."""
    return entrant.kind in ("python", "program") and "ruleset" not in entrant.settings


def try_player(
    entrant: Entrant, ruleset_name: str, seed: int = 0, stop: Stop | None = None
) -> Trial:
    """A server can make it raise `HaltError` or `OutageError`, and `stop` `CancelledError`."""
    stop = stop or Stop()
    host = Host({Stop: stop})
    options = {option: values[0] for option, values in entrant.support.items() if values}
    referee = Referee(practice_leg(entrant, ruleset_name, options, seed, runs_bots=True), host)
    seat = referee.seats[0]
    with closing(referee):
        referee.begin()
        while actions := referee.play_on(held=[0]):
            ledger = host.services[Ledger] = _TrialLedger(stop)
            referee.ask(actions)
            choices, chosen = [action.text for action in actions], referee.actions[-1]
            trial = Trial(choices, chosen, seat.seconds, seat.faults, ledger.calls, seat.decisions)
            if _has_seen_enough(referee.leg.entrants[0], trial):
                break
        else:
            referee.finish()
    printed = [note.value for note in seat.notes if note.kind == OUTPUT_NOTE]
    return trial._replace(output="".join(printed))


def _has_seen_enough(entrant: Entrant, trial: Trial) -> bool:
    if trial.calls or trial.faults:
        return True
    # A player may leave its first decisions to fixed rules, which prove nothing of a model.
    if entrant.is_costly or entrant.kind == "llm":
        return False
    return not entrant.is_outside or trial.seconds > _OUTSIDE_SECONDS
