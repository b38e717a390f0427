"""Which games a plan asks for: who sits where, on which seed, in what order.

Each design of tournament is a type with its own schedule, its count of games and its name.
A design knows the entrants only by their positions in the plan.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, combinations, cycle, islice, permutations, product
from math import ceil, comb
from typing import Any, ClassVar, Final, NamedTuple, TypeAlias

from players.entrant import Definition, Entrant
from rulesets import get_ruleset
from rulesets.game import Options, Scoring
from rulesets.rng import derive
from rulesets.seeds import SeedFormat
from tourney.core.rejection import Rejection
from tourney.core.start import Start
from tourney.core.suite import Suite
from tourney.core.table_choice import Group

BALANCED: Final = "balanced"
ROTATE: Final = "rotate"
# In a start's lineup, the seat that each newcomer takes in turn.
OPEN_SEAT: Final = -1
# A comparison's seeds: for each its games, and for each game the entrants' positions by seat.
SeatOrders: TypeAlias = list[tuple[tuple[int, ...], ...]]
# Each game's seed, or the bits that it is drawn from, and the entrants' positions by seat.
Schedule: TypeAlias = Iterator[tuple[int, tuple[int, ...]]]


@dataclass(frozen=True, kw_only=True)
class Design(ABC):
    may_end_early: ClassVar[bool] = False

    players: int
    seats: int = 1  # of the ruleset
    games: int
    # The first so many entrants, who play against the rest.
    newcomers: int = 0
    # Game seeds that the user chose, in place of those that the tournament's seed gives.
    seeds: tuple[int, ...] = ()
    # For each of the plan's starts, if it has any, the entrants' positions by seat.
    lineups: tuple[tuple[int, ...], ...] = ()

    @property
    @abstractmethod
    def name(self) -> str: ...

    @abstractmethod
    def schedule(self, seed: int, people: Set[int]) -> Schedule:
        """The games for a tournament's seed. `people` are the positions that people hold."""

    def schedule_after(self, seed: int, people: Set[int], games: int) -> Schedule:
        return islice(self.schedule(seed, people), games, None)

    @property
    def table_count(self) -> int:
        return 1

    @property
    def total_games(self) -> int:
        return self.games * self.table_count

    @property
    def fewest_games(self) -> int:
        return self.total_games

    @property
    def drawn_games(self) -> int:
        """Those that the schedule has. In a tournament in rounds, the rest wait for results."""
        return self.total_games

    @property
    def games_a_seed(self) -> int:
        """How many games one table of bots plays on each seed."""
        return 1

    def share_of_games(self, position: int) -> float:
        """Those that the entrant is in. Under a cap on tables it is right to within a table."""
        if self.seats == 1 or (self.seats == self.players and not self.lineups):
            return 1
        if position < self.newcomers:
            return 1 / self.newcomers
        if self.lineups:
            return sum(position in each for each in self.lineups) / len(self.lineups)
        return (self.seats - bool(self.newcomers)) / (self.players - self.newcomers)

    def games_left(self, position: int, done: int) -> tuple[float, float]:
        """The fewest and the most that the entrant has still to play, after `done` in all."""
        share = self.share_of_games(position)
        return share * max(0, self.fewest_games - done), share * (self.total_games - done)

    def renumbered_for(self, games: int) -> dict[int, int]:
        """The new numbers of those of its games that would move if it had that many `games`."""
        return {}

    def raced_run(self, number: int) -> "RacedRun | None":
        """The imported run that the game of that number is against."""
        return None

    def start_of(self, number: int) -> tuple[int, int]:
        """Which start the game of that number is played from, and which try of it, from 0."""
        attempt, index = divmod((number - 1) // self.games_a_seed, len(self.lineups))
        return index, attempt

    def _in_open_seat(self, lineup: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
        """The positions by seat, with each newcomer in turn."""
        return tuple(
            tuple(newcomer if each == OPEN_SEAT else each for each in lineup)
            for newcomer in range(self.newcomers)
        )

    def _game_seed(self, seed: int, purpose: str, number: int) -> int:
        return self.seeds[number] if self.seeds else derive(seed, purpose, number)


class Race(Design):
    """Every entrant makes a run of its own on each of `games` seeds."""

    @property
    def name(self) -> str:
        return "gauntlet" if self.newcomers else "race"

    def schedule(self, seed: int, people: Set[int]) -> Schedule:
        for game in range(self.games):
            yield self._game_seed(seed, "deals", game), tuple(range(self.players))


@dataclass(frozen=True, kw_only=True)
class RealRuns(Race):
    """A race in the real game, where each entrant's run is a game of its own."""

    real_seeds: tuple[int, ...]

    @property
    def total_games(self) -> int:
        return self.games * self.players

    def share_of_games(self, position: int) -> float:
        return 1 / self.players

    def schedule(self, seed: int, people: Set[int]) -> Schedule:
        return product(self.real_seeds, [(each,) for each in range(self.players)])


class RacedRun(NamedTuple):
    game: int  # as which it was imported
    position: Any  # from which its seed gives the same rooms, if the seed alone does not


@dataclass(frozen=True, kw_only=True)
class RaceAgainst(Race):
    """A race on the seeds of a person's imported runs. Each joins its game without being played."""

    person: str
    runs: tuple[RacedRun, ...]  # one for each of its seeds
    only: str = ""  # the result by which they were chosen, if they were

    @property
    def name(self) -> str:
        return "race against"

    def raced_run(self, number: int) -> RacedRun:
        return self.runs[number - 1]


class ImportedRuns(Race):
    """One person's runs of the original game. They arrive finished, so nothing is to be played."""

    @property
    def name(self) -> str:
        return "import"

    def schedule(self, seed: int, people: Set[int]) -> Schedule:
        return iter(())


@dataclass(frozen=True, kw_only=True)
class RoundRobin(Design):
    """Every group of entrants that fills a table plays `games` games.

    With newcomers it is a gauntlet: the groups are of the rest, and each newcomer joins them all.
    """

    seating: str = BALANCED
    # The groups that were chosen under a cap on tables.
    groups: tuple[Group, ...] = ()

    @property
    def name(self) -> str:
        return "gauntlet" if self.newcomers else "round robin"

    @property
    def field(self) -> range:
        """The positions from which groups are made."""
        return range(self.newcomers, self.players)

    @property
    def group_size(self) -> int:
        return self.seats - bool(self.newcomers)

    @property
    def table_count(self) -> int:
        groups = len(self.groups) or comb(len(self.field), self.group_size)
        return groups * max(self.newcomers, 1)

    @property
    def games_a_seed(self) -> int:
        return self.seats if self.seating == BALANCED else 1

    def schedule(self, seed: int, people: Set[int]) -> Schedule:
        """Every table plays a rotation before any plays its next, so part-way standings are fair.

        All tables get the same deals in a rotation, which makes rotations independent.
        """
        for index, (game, seated) in enumerate(self._seatings()):
            if self.seeds:
                # They are spread evenly over each table's games, or over all a person's games.
                place, places = (index, self.total_games) if people else (game, self.games)
                yield self.seeds[place * len(self.seeds) // places], seated
            elif people.isdisjoint(seated):
                yield self._game_seed(seed, "deals", game // self.games_a_seed), seated
            else:
                yield self._game_seed(seed, "person", index + 1), seated

    def renumbered_for(self, games: int) -> dict[int, int]:
        """A last rotation that is not whole grows at every table."""
        whole = self.games - self.games % self.seats
        had, has = self.games - whole, min(games - whole, self.seats)
        first = whole * self.table_count + 1
        return {
            first + table * had + game: first + table * has + game
            for table in range(1, self.table_count if has > had else 0)
            for game in range(had)
        }

    def _seatings(self) -> Iterator[tuple[int, tuple[int, ...]]]:
        """Each game's number at its table, from 0, and the positions by seat."""
        seats = self.seats
        circles = _circles(seats) if self.seating == BALANCED else [tuple(range(seats))]
        for first, circle in zip(range(0, self.games, seats), cycle(circles)):
            for table in self._tables():
                for game in range(first, min(first + seats, self.games)):
                    yield game, tuple(table[circle[(seat - game) % seats]] for seat in range(seats))

    def _tables(self) -> Iterator[Group]:
        for group in self.groups or combinations(self.field, self.group_size):
            yield from [(each, *group) for each in range(self.newcomers)] or [group]


class TablesFromStarts(Design):
    """Each newcomer in turn takes the open seat of each start, for `games` games each."""

    @property
    def name(self) -> str:
        return "gauntlet"

    @property
    def table_count(self) -> int:
        return self.newcomers

    @property
    def games_a_seed(self) -> int:
        return self.newcomers

    def schedule(self, seed: int, people: Set[int]) -> Schedule:
        for lineup in islice(cycle(self.lineups), self.games):
            yield from ((seed, seated) for seated in self._in_open_seat(lineup))


@dataclass(frozen=True, kw_only=True)
class PairedComparison(Design):
    """The first two entrants play the same seeds until a verdict, or for `games` games at most."""

    may_end_early = True

    margin: float  # the difference that is too small to matter

    @property
    def name(self) -> str:
        return "comparison"

    @cached_property
    def round(self) -> SeatOrders:
        """Every order of seats. At a table a seed has two games, in which 0 and 1 change places.

        They sit together if the field leaves them two seats. A seed that the user chose is played
        in every order, so that any number of such seeds is fair. Starts are played in turn.
        """
        if self.seats == 1:
            return [((0, 1),)] * max(1, len(self.lineups))
        if self.lineups:
            return list(map(self._in_open_seat, self.lineups))
        together = self.players == self.seats
        table = [each for each in range(self.players) if together or each != 1]
        pairs: SeatOrders = [
            (order, tuple({0: 1, 1: 0}.get(each, each) for each in order))
            for order in permutations(table)
            if not together or order.index(0) < order.index(1)
        ]
        return [tuple(chain(*pairs))] if self.seeds else pairs

    @property
    def fewest_games(self) -> int:
        return sum(map(len, self.round))

    @property
    def games_a_seed(self) -> int:
        return len(self.round[0])

    def schedule(self, seed: int, people: Set[int]) -> Schedule:
        games = (
            (self._game_seed(seed, "deals", deal), order)
            for deal, orders in enumerate(cycle(self.round))
            for order in orders
        )
        return islice(games, self.games)


@dataclass(frozen=True)
class Plan:
    """A checked experiment. The same plan always gives the same schedule."""

    ruleset: str
    options: Options
    entrants: tuple[Entrant, ...]
    design: Design
    seed: int
    definitions: tuple[Definition, ...] = ()
    casual: bool = False
    # Where its games begin, if not at the beginning, and how all those games are scored.
    starts: tuple[Start, ...] = field(default=(), repr=False)
    scoring: Scoring | None = None
    # What whoever asked for it should know before it starts. They are not stored.
    remarks: tuple[str, ...] = field(default=(), compare=False)
    # For a bench, whose starts are all the suite's items, and whose design plays a prefix of them.
    suite: Suite | None = field(default=None, repr=False)
    # Whether a costly leg that another tournament has played is taken from there.
    reuses: bool = True
    # The submissions that do not play. A resumed plan has none, as they are stored by then.
    rejected: tuple[Rejection, ...] = field(default=(), compare=False)

    @property
    def until(self) -> str:
        return self.starts[0].until if self.starts else ""

    @property
    def total_games(self) -> int:
        return self.design.total_games

    @property
    def has_person(self) -> bool:
        return any(entrant.is_person for entrant in self.entrants)

    @property
    def people(self) -> set[int]:
        """The positions that they hold."""
        return {position for position, each in enumerate(self.entrants) if each.is_person}

    @property
    def seed_format(self) -> SeedFormat:
        is_real = isinstance(self.design, RealRuns)
        return get_ruleset(self.ruleset).seed_format(self.options, is_real)


class Leg(NamedTuple):
    """One run of the engine: the whole game at a table, or one entrant's run in a race."""

    start: Start
    entrants: tuple[Entrant, ...]

    @property
    def ruleset(self) -> str:
        return self.start.ruleset

    @property
    def options(self) -> Options:
        return self.start.options

    @property
    def seed(self) -> int:
        return self.start.seed

    @property
    def is_costly(self) -> bool:
        return any(entrant.is_costly for entrant in self.entrants)


class Fixture(NamedTuple):
    """A scheduled game, the unit that is rated. Its seats are its legs' seats, end to end."""

    number: int  # from 1
    seed: int
    entrants: tuple[Entrant, ...]
    legs: tuple[Leg, ...]
    start: int | None = None  # its index among the plan's starts, if the plan has any
    against: int | None = None  # the imported game whose run is stored with it, as a last leg

    @property
    def open_seat(self) -> int | None:
        """At a table from a start, the one seat whose result counts in the standings."""
        is_table = len(self.legs[0].entrants) > 1
        return self.legs[0].start.seat if is_table and self.start is not None else None

    @property
    def has_person(self) -> bool:
        return any(entrant.is_person for entrant in self.entrants)

    @property
    def is_costly(self) -> bool:
        return any(leg.is_costly for leg in self.legs)


def fixtures(plan: Plan, after: int = 0) -> Iterator[Fixture]:
    """Without the first so many."""
    seats, as_seed = plan.design.seats, plan.seed_format.from_bits
    schedule = plan.design.schedule_after(plan.seed, plan.people, after)
    for number, (seed, positions) in enumerate(schedule, start=after + 1):
        seated = tuple(plan.entrants[each] for each in positions)
        start, index = Start(plan.ruleset, plan.options, as_seed(seed)), None
        if plan.starts:
            index, attempt = plan.design.start_of(number)
            start = nth_try(plan.starts[index], attempt)
        if raced := plan.design.raced_run(number):
            start = start._replace(position=raced.position)
        legs = tuple(Leg(start, seated[at : at + seats]) for at in range(0, len(seated), seats))
        yield Fixture(number, start.seed, seated, legs, index, raced.game if raced else None)


def nth_try(start: Start, attempt: int) -> Start:
    """The first try has the start's own seed. Starts with one seed share it in every try."""
    if not attempt:
        return start
    return start._replace(seed=start.seed_format.from_bits(derive(start.seed, "try", attempt)))


def seeds_per_table(games: int, seats: int, seating: str) -> int:
    return ceil(games / seats) if seating == BALANCED else games


def _circles(seats: int) -> list[tuple[int, ...]]:
    """Each way to sit round a table, followed by its mirror image, which reverses who follows."""
    circles: list[tuple[int, ...]] = []
    for rest in permutations(range(1, seats)):
        for circle in ((0, *rest), (0, *reversed(rest))):
            if circle not in circles:
                circles.append(circle)
    return circles
