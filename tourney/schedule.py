"""Which games a plan asks for: who sits where, on which seed, in what order."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations, permutations, product
from math import comb
from typing import Final, NamedTuple

from players.entrant import Definition, Entrant
from rulesets import get_ruleset
from rulesets.game import Options
from rulesets.rng import derive
from tourney.spending import Limits

BALANCED: Final = "balanced"
ROTATE: Final = "rotate"
# Seeds stay exact in any program that reads JSON numbers as doubles.
SEED_LIMIT: Final = 1 << 53


@dataclass(frozen=True)
class Plan:
    """A checked experiment. The same plan always gives the same schedule."""

    ruleset: str
    options: Options
    entrants: tuple[Entrant, ...]
    games: int  # per table, or seeds of a race
    seed: int
    seating: str = BALANCED
    definitions: tuple[Definition, ...] = ()
    casual: bool = False
    # With these it is played in the real game, where each entrant's run is a game of its own.
    real_seeds: tuple[int, ...] = ()
    # For this sitting only: they are not stored.
    limits: Limits = field(default_factory=Limits)
    scheduler: str | None = None  # a Dask address; like the limits, it is not stored

    @property
    def total_games(self) -> int:
        if self.real_seeds:
            return len(self.real_seeds) * len(self.entrants)
        ruleset = get_ruleset(self.ruleset)
        return self.games * (1 if ruleset.is_race else comb(len(self.entrants), ruleset.seats))


class Leg(NamedTuple):
    """One run of the engine: the whole game at a table, or one entrant's run in a race."""

    ruleset: str
    options: Options
    seed: int
    entrants: tuple[Entrant, ...]

    @property
    def is_live(self) -> bool:
        return any(entrant.is_costly for entrant in self.entrants)


class Fixture(NamedTuple):
    """A scheduled game, the unit that is rated. Its seats are its legs' seats, end to end."""

    number: int  # from 1
    seed: int
    entrants: tuple[Entrant, ...]
    legs: tuple[Leg, ...]

    @property
    def has_person(self) -> bool:
        return any(entrant.is_person for entrant in self.entrants)

    @property
    def is_live(self) -> bool:
        return any(leg.is_live for leg in self.legs)


def fixtures(plan: Plan) -> Iterator[Fixture]:
    if plan.real_seeds:
        return _real_runs(plan)
    seats = get_ruleset(plan.ruleset).seats
    return _races(plan) if seats == 1 else _round_robin(plan, seats)


def _races(plan: Plan) -> Iterator[Fixture]:
    for game in range(plan.games):
        seed = _seed(plan, "deals", game)
        legs = tuple(Leg(plan.ruleset, plan.options, seed, (each,)) for each in plan.entrants)
        yield Fixture(game + 1, seed, plan.entrants, legs)


def _real_runs(plan: Plan) -> Iterator[Fixture]:
    for number, (seed, entrant) in enumerate(product(plan.real_seeds, plan.entrants), start=1):
        leg = Leg(plan.ruleset, plan.options, seed, (entrant,))
        yield Fixture(number, seed, leg.entrants, (leg,))


def _round_robin(plan: Plan, seats: int) -> Iterator[Fixture]:
    """Every table plays a rotation before any plays its next, so part-way standings are fair.

    All tables get the same deals in a rotation, which makes rotations independent of each other.
    """
    circles = _circles(seats) if plan.seating == BALANCED else [tuple(range(seats))]
    number = 0
    for rotation, first_game in enumerate(range(0, plan.games, seats)):
        circle = circles[rotation % len(circles)]
        for table in combinations(plan.entrants, seats):
            for shift in range(min(seats, plan.games - first_game)):
                number += 1
                seated = tuple(table[circle[(seat - shift) % seats]] for seat in range(seats))
                if any(entrant.is_person for entrant in table):
                    seed = _seed(plan, "person", number)
                elif plan.seating == BALANCED:
                    seed = _seed(plan, "deals", rotation)
                else:
                    seed = _seed(plan, "deals", first_game + shift)
                yield Fixture(
                    number, seed, seated, (Leg(plan.ruleset, plan.options, seed, seated),)
                )


def _circles(seats: int) -> list[tuple[int, ...]]:
    """Each way to sit round a table, followed by its mirror image, which reverses who follows."""
    circles: list[tuple[int, ...]] = []
    for rest in permutations(range(1, seats)):
        for circle in ((0, *rest), (0, *reversed(rest))):
            if circle not in circles:
                circles.append(circle)
    return circles


def _seed(plan: Plan, purpose: str, number: int) -> int:
    return derive(plan.seed, purpose, number) % SEED_LIMIT
