"""What a finished game leaves behind."""

import zlib
from bisect import bisect_right
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from rulesets.game import MatchResult, Scoring, SeatResult
from tourney.core.schedule import Fixture


class Fault(NamedTuple):
    """A bad answer. `step` counts the leg's actions before it; a retried one is not `replaced`."""

    step: int
    kind: str
    message: str
    replaced: bool


class Note(NamedTuple):
    step: int
    kind: str
    value: Any


class SeatRecord(NamedTuple):
    result: SeatResult
    decisions: int
    seconds: float
    faults: Sequence[Fault]
    notes: Sequence[Note]
    waited: float = 0.0  # for a model's server; not part of `seconds`
    forfeited: bool = False  # if so, `result` is that of `forfeit`
    # For a run that a person played in the original game, the game as which it was imported.
    imported_from: int | None = None
    # In a game with copied legs: whether its player has been in a rated game with one of those
    # runs, and whether it is one of them and the pool's totals have it already.
    raced_before: bool = False
    counted_before: bool = False


class StoredLegId(NamedTuple):
    game: int
    leg: int


class LegRecord(NamedTuple):
    actions: str  # one text form a line
    log: bytes  # see `pack_log`
    seats: Sequence[SeatRecord]
    source: StoredLegId | None = None  # if it is a copy, and was not played for this game


class GameRecord(NamedTuple):
    fixture: Fixture
    legs: Sequence[LegRecord]
    unrated_because: str | None = None  # a reason that only its referee can know

    @property
    def seats(self) -> list[SeatRecord]:
        return [seat for leg in self.legs for seat in leg.seats]


def ranks(results: Sequence[SeatResult]) -> list[int]:
    """By seat, from 1. Seats of equal merit share the better rank.

    An imported run may lack the last tie-break. All who are level with it that far then draw.
    """
    merits = [result.merit for result in results]
    if len(set(map(len, merits))) > 1:
        known = sorted(filter(None, merits), key=len)
        merits = [next((k for k in known if merit[: len(k)] == k), merit) for merit in merits]
    rising = sorted(merits)
    return [1 + len(merits) - bisect_right(rising, merit) for merit in merits]


def must_forfeit(decisions: int, faults: Sequence[Fault]) -> bool:
    """Whether random moves replaced most of a seat's answers, so that the result is not its own."""
    return 2 * sum(fault.replaced for fault in faults) > decisions


def forfeit(played: SeatResult, scoring: Scoring) -> SeatResult:
    """The worst score in every match, and a merit below that of any seat that played."""
    matches = tuple(MatchResult(scoring.worst, False, each.details) for each in played.matches)
    return SeatResult(scoring.worst * len(matches), (), matches)


def pack_log(log: Any) -> bytes:
    return zlib.compress(msgspec.json.encode(log), 1)


def unpack_log(packed: bytes) -> Any:
    return msgspec.json.decode(zlib.decompress(packed))
