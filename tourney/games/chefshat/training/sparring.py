"""Many games at once, so that the network decides for all their tables in one pass."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from players.base import HaltError
from players.chefshat.policy import ChefsHatPolicy, Decisions, load
from players.entrant import Entrant
from players.kinds import make_player
from players.trained.checkpoint import Floats, decode
from players.trained.policy import PolicyPlayer
from rulesets.chefshat import RULESET
from rulesets.chefshat.cards import POINTS_BY_PLACE
from rulesets.game import Options
from rulesets.rng import stream
from tourney.core.record import SeatRecord
from tourney.core.referee import WORKER_HOST, Referee
from tourney.core.schedule import Leg
from tourney.core.start import Start
from tourney.training.experience import advantages_of, draw_actions

SELF: Final = "self"
SNAPSHOTS: Final = "snapshots"
OUR_KINDS: Final = ("builtin", "checkpoint")
_LEARNER: Final = 0
# How far a match's result is trusted over the network's own forecasts on the way to it. Less for
# judging a move, whose worth is small beside the luck of all that follows.
_TRACE_FOR_FORECASTS: Final = 0.85
_TRACE_FOR_MOVES: Final = 0.6
# The referee wants a player in every seat, and never asks the one in a network's.
_STAND_IN: Final = Entrant("network", "builtin", {"player": "random"}, "")


@dataclass(frozen=True)
class Sparring:
    """A job for a worker. The learner has one seat, and the others are drawn from `opponents`."""

    weights: Mapping[str, Floats]
    opponents: Sequence[Entrant | str]
    options: Sequence[Options]  # each game draws one
    games: int
    seed: int
    snapshot: Path | None = None


class Experience(NamedTuple):
    """A row for each of the learner's decisions."""

    states: NDArray[np.uint8]
    outputs: NDArray[np.uint8]
    chosen: NDArray[np.int64]
    log_chances: Floats
    advantages: Floats
    returns: Floats


class _Table:
    """It plays on by itself until one of the networks' seats has a choice."""

    def __init__(self, job: Sparring, number: int, networks: Sequence[int | None]) -> None:
        """`networks` has the number of each opponent's network, if it is one."""
        luck = stream(job.seed, "table", number)
        drawn = [luck.below(len(networks)) for _ in range(RULESET.seats)]
        self.networks = [networks[each] for each in drawn]
        self.networks[number % RULESET.seats] = _LEARNER
        self.held = {seat for seat, each in enumerate(self.networks) if each is not None}
        entrants = tuple(
            _STAND_IN if seat in self.held else cast(Entrant, job.opponents[each])
            for seat, each in enumerate(drawn)
        )
        leg = Leg(Start(RULESET.name, luck.choice(job.options), luck.next64()), entrants)
        self.game = RULESET.new_game(leg.options, leg.seed, logging=False)
        self.referee = Referee(leg, WORKER_HOST, self.game)


class _Room:
    """A job's tables, each in the queue of the network that it waits for."""

    def __init__(self, job: Sparring) -> None:
        self.luck = np.random.default_rng(job.seed)
        self.learner = ChefsHatPolicy(job.weights)
        self._rivals: dict[int, tuple[ChefsHatPolicy, bool]] = {}  # and whether it draws its moves
        networks: list[int | None] = []
        for opponent in job.opponents:
            number = job.opponents.index(opponent) + 1
            if opponent == SNAPSHOTS:
                earlier = job.snapshot and load(decode(job.snapshot.read_bytes()))
                self._rivals[number] = earlier or self.learner, True
            elif isinstance(opponent, Entrant) and (policy := _network_of(opponent)):
                self._rivals[number] = policy, False
            networks.append(number if number in self._rivals else None)
            if opponent == SELF:
                networks[-1] = _LEARNER
        self.tables = [_Table(job, number, networks) for number in range(job.games)]
        self._queues: dict[int | None, list[_Table]] = {n: [] for n in (_LEARNER, *self._rivals)}

    def turns_of_the_learner(self) -> Iterator[list[_Table]]:
        """The tables that the caller must `move` at, again and again until every game is over."""
        try:
            for table in self.tables:
                table.referee.begin()
                if table.referee.play_on(table.held):
                    self._queues[table.networks[table.game.seat]].append(table)
            while any(self._queues.values()):
                # The longest first, since a pass of a network costs much however few it serves.
                number = max(self._queues, key=lambda each: len(self._queues[each]))
                waiting, self._queues[number] = self._queues[number], []
                if number not in self._rivals:
                    yield waiting
                    continue
                policy, draws = self._rivals[number]
                scores, _ = policy.judge(_decisions(waiting))
                self.move(
                    waiting, draw_actions(scores, self.luck)[0] if draws else scores.argmax(axis=1)
                )
            _refuse_broken_bots(self.tables)
        finally:
            for table in self.tables:
                table.referee.close()

    def move(self, tables: list[_Table], chosen: NDArray[np.intp]) -> None:
        queues = self._queues
        for table, index in zip(tables, chosen.tolist(), strict=True):
            game, referee = table.game, table.referee
            referee.take(game.actions[index])
            if referee.play_on(table.held):
                queues[table.networks[game.seat]].append(table)


def gather(job: Sparring) -> Experience:
    room = _Room(job)
    batches: list[tuple[NDArray[Any], ...]] = []
    # By decision. An episode is one seat's match.
    episodes: list[tuple[_Table, int, int]] = []
    for tables in room.turns_of_the_learner():
        decisions = _decisions(tables)
        scores, forecasts = room.learner.judge(decisions)
        chosen, log_chances = draw_actions(scores, room.luck)
        batches.append((*decisions, chosen, log_chances, forecasts))
        episodes += [(table, table.game.seat, table.game.match) for table in tables]
        room.move(tables, chosen)

    states, outputs, chosen, log_chances, forecasts = map(
        np.concatenate, zip(*batches, strict=True)
    )
    rows_by_episode = defaultdict(list)
    for row, episode in enumerate(episodes):
        rows_by_episode[episode].append(row)
    values = forecasts.tolist()
    advantages, errors = np.zeros_like(forecasts), np.zeros_like(forecasts)
    for (table, seat, match), rows in rows_by_episode.items():
        points = POINTS_BY_PLACE[table.game.past_orders[match - 1].index(seat)]
        foreseen = [values[row] for row in rows]
        advantages[rows] = advantages_of(foreseen, points, _TRACE_FOR_MOVES)
        errors[rows] = advantages_of(foreseen, points, _TRACE_FOR_FORECASTS)
    return Experience(states, outputs, chosen, log_chances, advantages, forecasts + errors)


def examine(job: Sparring) -> list[int]:
    """The learner's points in each match, when it always plays the move that it likes best."""
    room = _Room(job)
    for tables in room.turns_of_the_learner():
        room.move(tables, room.learner.judge(_decisions(tables))[0].argmax(axis=1))
    return [
        match.score
        for table in room.tables
        for match in table.game.results()[table.networks.index(_LEARNER)].matches
    ]


def _decisions(tables: list[_Table]) -> Decisions:
    return Decisions.at([table.game for table in tables])


def _network_of(entrant: Entrant) -> ChefsHatPolicy | None:
    if entrant.kind not in OUR_KINDS:
        return None
    player = make_player(entrant, RULESET.name)
    return cast(ChefsHatPolicy, player.policy) if isinstance(player, PolicyPlayer) else None


def _refuse_broken_bots(tables: list[_Table]) -> None:
    """Faults are replaced by random moves, so a broken bot would pass for a weak one."""
    by_name: dict[str, list[SeatRecord]] = {}
    for referee in [table.referee for table in tables]:
        for entrant, seat in zip(referee.leg.entrants, referee.finish().seats, strict=True):
            by_name.setdefault(entrant.name, []).append(seat)
    for name, seats in by_name.items():
        faults = [fault for seat in seats for fault in seat.faults]
        if 2 * len(faults) > sum(seat.decisions for seat in seats):
            raise HaltError(f"most of the answers of {name!r} are faults: {faults[0].message}")
