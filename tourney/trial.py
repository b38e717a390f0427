"""Have a player make one real decision, to see that it works. Nothing is stored."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from players.entrant import Entrant
from players.roster import Roster
from rulesets import get_ruleset
from rulesets.game import Action
from tourney.experiment import FILLER
from tourney.record import Fault
from tourney.referee import Chair, Referee
from tourney.schedule import Leg


class Trial(NamedTuple):
    choices: Sequence[str]
    chosen: str
    seconds: float
    faults: Sequence[Fault]


class _DecidedError(Exception):
    pass


class _TrialReferee(Referee):
    trial: Trial

    def decide(self, chair: Chair, actions: Sequence[Action]) -> str:
        chosen = super().decide(chair, actions)
        if chair.index == 0:
            choices = [action.text for action in actions]
            self.trial = Trial(choices, chosen, chair.seconds, chair.faults)
            raise _DecidedError
        return chosen


def try_player(entrant: Entrant, ruleset_name: str, seed: int = 0) -> Trial:
    ruleset = get_ruleset(ruleset_name)
    rivals = (Roster(ruleset.name).entrant(FILLER),) * (ruleset.seats - 1)
    referee = _TrialReferee(Leg(ruleset.name, ruleset.settle_options({}), seed, (entrant, *rivals)))
    with suppress(_DecidedError):
        referee.play()
    return referee.trial
