"""A tournament in rounds, whose tables are drawn from the results of the rounds before.

Swiss, a knockout, a final and a late entry are each a stage of such rounds. How many tables and
games each round has is known from the start. Only who sits at them has to wait.
"""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import Final, Literal, NamedTuple, TypeAlias

from rulesets.rng import derive
from tourney.core.schedule import Design, Race, RoundRobin, Schedule

Kind: TypeAlias = Literal["swiss", "knockout", "final", "late"]
SWISS: Final = "swiss"
KNOCKOUT: Final = "knockout"
FINAL: Final = "final"  # one round, in which the best play a round robin or races
LATE: Final = "late"


@dataclass(frozen=True)
class Stage:
    kind: Kind
    seed: int
    games: int  # at each table, in whole rotations
    # For each round, how many entrants are in it. At a late entry they are the newcomers.
    players: tuple[int, ...]
    tables: tuple[int, ...]  # for each round. A round of races has one.

    @property
    def decides_places(self) -> bool:
        return self.kind in (KNOCKOUT, FINAL)

    @property
    def total_games(self) -> int:
        return self.games * sum(self.tables)

    @property
    def newcomers(self) -> int:
        return self.players[0] if self.kind == LATE else 0


@dataclass(frozen=True)
class Round:
    """Who sits where, by the entrants' positions."""

    tables: tuple[tuple[int, ...], ...]
    # Those who complete a table besides their own and gain nothing there: its index, and theirs.
    fill_ins: tuple[tuple[int, int], ...] = ()
    byes: tuple[int, ...] = ()

    @cached_property
    def players(self) -> frozenset[int]:
        return frozenset(each for table in self.tables for each in table)


class Span(NamedTuple):
    """Where a round lies in its tournament, whether or not it has been drawn."""

    stage: Stage
    stage_number: int  # among the design's stages, from 0
    step: int  # among its stage's rounds, from 0
    field: int  # how many have entered by then
    before: int  # the games of all earlier rounds

    @property
    def players(self) -> int:
        return self.stage.players[self.step]

    @property
    def tables(self) -> int:
        return self.stage.tables[self.step]

    @property
    def games(self) -> int:
        return self.tables * self.stage.games

    @property
    def last(self) -> int:
        """The number of its last game."""
        return self.before + self.games

    @property
    def seed(self) -> int:
        return derive(self.stage.seed, "stage", self.stage_number, "round", self.step)


@dataclass(frozen=True, kw_only=True)
class InRounds(Design):
    """Its schedule has the games of the rounds that are drawn so far."""

    opening: Design | None = None  # the round robin or the races that its stages follow, if any
    stages: tuple[Stage, ...]
    rounds: tuple[Round, ...] = ()

    @property
    def name(self) -> str:
        return self.opening.name if self.opening else self.stages[0].kind

    @property
    def first_field(self) -> int:
        """How many entered at the start."""
        return self.players - sum(each.newcomers for each in self.stages)

    @property
    def first_games(self) -> int:
        """Those that come from the tournament's own seed. Each later stage has another."""
        return self.opening.total_games if self.opening else self.stages[0].total_games

    @property
    def later_stages(self) -> tuple[Stage, ...]:
        return self.stages if self.opening else self.stages[1:]

    @cached_property
    def spans(self) -> list[Span]:
        spans: list[Span] = []
        field, before = self.first_field, self.opening.total_games if self.opening else 0
        for number, stage in enumerate(self.stages):
            field += stage.newcomers
            for step in range(len(stage.tables)):
                spans.append(Span(stage, number, step, field, before))
                before = spans[-1].last
        return spans

    @property
    def total_games(self) -> int:
        return self.spans[-1].last

    @property
    def drawn_games(self) -> int:
        return self.spans[len(self.rounds) - 1].last if self.rounds else self.spans[0].before

    @property
    def games_a_seed(self) -> int:
        return self.seats

    def schedule(self, seed: int, people: Set[int]) -> Schedule:
        return self.schedule_after(seed, people, 0)

    def schedule_after(self, seed: int, people: Set[int], games: int) -> Schedule:
        """`games` is where a round begins."""
        if self.opening and not games:
            yield from self.opening.schedule(seed, people)
        for span, drawn in zip(self.spans, self.rounds, strict=False):
            if span.before >= games:
                yield from self._schedule_of(span, drawn, people)

    def seatings(self, index: int) -> Iterator[tuple[int, tuple[int, ...]]]:
        """For each game of the round of that index, its table's index and the positions by seat."""
        span, drawn = self.spans[index], self.rounds[index]
        for game, (_, seated) in enumerate(self._schedule_of(span, drawn, frozenset())):
            yield game // self.seats % span.tables, seated

    def games_left(self, position: int, done: int) -> tuple[float, float]:
        """The most is for an entrant that is never cut or knocked out."""
        fewest = most = 0.0
        if self.opening and position < self.opening.players and done < self.opening.total_games:
            fewest, most = self.opening.games_left(position, done)
        for index, span in enumerate(self.spans):
            if (left := min(span.games, span.last - done)) > 0:
                low, high = self._tables_of(position, index)
                fewest += max(0, low * span.stage.games - (span.games - left))
                most += min(high * span.stage.games, left)
        return fewest, most

    def problem(self) -> str | None:
        """What is wrong with one that was read from a database, if anything."""
        if not self.stages or not all(map(self._is_sound, self.stages)):
            return "its stages make no sense"
        if len(self.rounds) > len(self.spans) or not all(map(self._fits, self.rounds, self.spans)):
            return "its rounds do not fit its stages"
        return None

    def _schedule_of(self, span: Span, drawn: Round, people: Set[int]) -> Schedule:
        games = span.stage.games
        if self.seats == 1:
            races = Race(players=0, games=games).schedule(span.seed, people)
            return ((seed, drawn.tables[0]) for seed, _ in races)
        tables = RoundRobin(players=span.field, seats=self.seats, games=games, groups=drawn.tables)
        return tables.schedule(span.seed, people)

    def _tables_of(self, position: int, index: int) -> tuple[float, float]:
        """The fewest and the most at which an entrant sits in a round."""
        span = self.spans[index]
        if index < len(self.rounds):
            count = sum(position in table for table in self.rounds[index].tables)
            return count, count
        if position >= span.field:
            return 0, 0
        if span.stage.kind == LATE:
            return (1, 1) if position >= span.field - span.players else (0, span.tables)
        has_begun = index - span.step < len(self.rounds)
        if span.stage.kind == KNOCKOUT and has_begun and position not in self.rounds[-1].players:
            return 0, 0
        share = 1 if self.seats == 1 else span.tables * self.seats / span.players
        return share if span.players == span.field else 0, ceil(share)

    def _is_sound(self, stage: Stage) -> bool:
        counts = (stage.games, self.first_field, *stage.players, *stage.tables)
        is_whole = stage.games % self.seats == 0
        return len(stage.players) == len(stage.tables) > 0 and min(counts) > 0 and is_whole

    def _fits(self, drawn: Round, span: Span) -> bool:
        return (
            len(drawn.tables) == span.tables
            and all(0 <= each < span.field for each in (*drawn.players, *drawn.byes))
            and all(len(set(table)) == len(table) > 0 for table in drawn.tables)
            and all(self.seats in (1, len(table)) for table in drawn.tables)
        )


def leads_to(earlier: Design, later: Design) -> bool:
    """Whether all that one has drawn and entered is in the other, as after more play."""
    if not isinstance(earlier, InRounds):
        return True
    return (
        isinstance(later, InRounds)
        and later.players >= earlier.players
        and later.rounds[: len(earlier.rounds)] == earlier.rounds
    )
