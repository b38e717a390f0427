"""Have an entry make its first moves, to see whether it can play at all."""

import re
from collections.abc import Sequence
from contextlib import closing
from typing import Final

from players.base import HaltError, Host
from players.entrant import Entrant
from players.outside.player import LAST_PRINTED, OUTPUT_NOTE, WHILE_STARTING
from rulesets.game import Options
from tourney.core.record import Fault
from tourney.core.referee import Referee
from tourney.core.rejection import Rejection
from tourney.planning.player_check import practice_leg
from tourney.util.text import printable

# An entry is rejected only if it fails at so many decisions in a row.
TRIES: Final = 10
# It has nothing to do with the tournament's, and gives every entry the same check.
_SEED: Final = 0
_QUOTED_LENGTH: Final = 200
_FAILURES: Final = {
    "crashed": "it crashed",
    "late": "it ran out of time",
    "unreadable": "its answer was unreadable",
    "illegal": "its move was illegal",
}


def try_entry(entrant: Entrant, ruleset: str, options: Options, host: Host) -> Rejection | None:
    """It plays until its first usable answer."""
    referee = Referee(practice_leg(entrant, ruleset, options, _SEED), host)
    seat = referee.seats[0]
    try:
        with closing(referee):
            referee.begin()
            while seat.decisions < TRIES and (actions := referee.play_on(held=[0])):
                before = len(seat.faults)
                referee.ask(actions)
                if len(seat.faults) == before:
                    return None
                if seat.faults[0].message.startswith(WHILE_STARTING):
                    break
    except HaltError as error:
        return Rejection(entrant.name, "it cannot be run", printable(str(error)))
    printed = [note.value for note in seat.notes if note.kind == OUTPUT_NOTE]
    return _rejection(entrant.name, seat.faults[0], printed) if seat.faults else None


def _rejection(name: str, fault: Fault, printed: Sequence[str]) -> Rejection:
    failure = _FAILURES.get(fault.kind, "it failed")
    if fault.message.startswith(WHILE_STARTING):
        reason = f"{failure} while starting"
    else:
        reason = f"it made no usable move, and at its first decision {failure}"
    message = fault.message.removeprefix(WHILE_STARTING)
    # A traceback of a syntax error begins with the place, which is indented.
    headline = next((line for line in message.splitlines() if re.match(r"\S", line)), "")
    output = f"\n{LAST_PRINTED}\n{printed[0]}" if printed and LAST_PRINTED not in message else ""
    return Rejection(
        name,
        reason,
        printable(headline.partition("; the choices were")[0][:_QUOTED_LENGTH]),
        printable(message + output),
    )
