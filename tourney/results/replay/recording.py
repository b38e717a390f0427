"""A stored game, opened for someone to look at."""

import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec

from players.llm.calls import Call
from tourney.core.record import Fault, unpack_log
from tourney.core.updates import LegId
from tourney.results.replay.frames import Frame, read_frames
from tourney.store import Store, calls, games, pools, seats
from tourney.store.games import StoredGame
from tourney.store.pools import Pool
from tourney.util.errors import TourneyError


class Recording(NamedTuple):
    """One leg: the whole game at a table, or one entrant's run."""

    frames: Sequence[Frame]
    calls: Mapping[int, Sequence[Call]] = {}  # by step
    faults: Mapping[int, Sequence[tuple[int, Fault]]] = {}  # by step, each with its seat in the leg


def seats_of(pool: Pool, leg: int) -> range:
    """A leg's seats, as its game numbers them."""
    size = pool.rules.seats
    return range(leg * size, (leg + 1) * size)


def frames_of(store: Store, game: StoredGame, leg: int) -> list[Frame]:
    pool = pools.get(store, game.pool_id)
    try:
        return read_frames(pool.ruleset, unpack_log(games.leg(store, game.id, leg)[1]))
    except (zlib.error, msgspec.DecodeError, LookupError, TypeError, ValueError) as error:
        raise TourneyError(
            f"the log of game {game.id} is damaged, or from a newer release: {error!r}"
        ) from error


def load(store: Store, game: StoredGame, leg: int) -> Recording:
    pool, frames = pools.get(store, game.pool_id), frames_of(store, game, leg)
    by_step: defaultdict[int, list[Call]] = defaultdict(list)
    for each in calls.of_leg(store, LegId(game.tournament_id, game.number, leg)):
        by_step[each.step].append(each.call)
    faults: defaultdict[int, list[tuple[int, Fault]]] = defaultdict(list)
    for within, seat in enumerate(seats_of(pool, leg)):
        for fault in seats.faults(store, game.id, seat):
            faults[min(fault.step, len(frames) - 1)].append((within, fault))
    return Recording(frames, dict(by_step), dict(faults))
