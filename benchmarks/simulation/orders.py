"""How often a board's order misleads, when its players have met different opponents."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations
from pathlib import Path
from random import Random
from typing import NamedTuple, TypeAlias
from zlib import crc32

from benchmarks.simulation.pools import play
from players.entrant import Definition
from rulesets import get_ruleset
from tourney.planning.experiment import Experiment
from tourney.stats.intervals import BlockSums, Scale
from tourney.stats.ratings import Rating, rate
from tourney.stats.strength import linked_groups, strengths

BOTS = [
    *("random", "larger-value", "fewest-highest", "most-lowest"),
    *("most-highest", "fewest-lowest", "champion", "apprentice"),
]
# Fixed, so that the figures do not move whenever a better network is trained.
CHAMPION = Definition("champion", {"kind": "builtin", "player": "veteran"})
CLONE = "clone of "
MATCHES = 5
ROTATIONS = 12  # really played at each table
CLEAR_GAP = 0.3  # in points, in the round robin of all

# The games of one seed, each as its seats' players and total scores.
Rotation: TypeAlias = list[list[tuple[str, int]]]


class Errors(NamedTuple):
    leaders: float  # of boards, those led by a player that is clearly worse than another on it
    clones: float  # of boards, those led by a clone although another player on it is better
    pairs: float  # of pairs with a clear gap, those listed the wrong way round


class Histories:
    """Made-up pasts of a pool, drawn from real games. A clone plays as its bot does."""

    def __init__(self, seed: int, kept_in: Path | None) -> None:
        self._seed, self._kept_in, self._luck = seed, kept_in, Random(seed)
        self._played = cache(self._play)
        points = defaultdict(list)
        for table in combinations(sorted(BOTS), 4):
            for name, score in (
                seat for games in self._played(table) for game in games for seat in game
            ):
                points[name].append(score / MATCHES)
        self.truth = {name: sum(each) / len(each) for name, each in points.items()}

    def sharing_random(self) -> list[Rotation]:
        """A clone plays `random` for 96 games, and three bots play `random` for 24."""
        others = self._table([*self._luck.sample(BOTS[1:], 3), "random"], 24)
        parts = [self._table([self._clone(), *["random"] * 3], 96), others]
        self._luck.shuffle(parts)
        return parts[0] + parts[1]

    def one_link(self) -> list[Rotation]:
        """The same clone, 24 games among four bots, and then one game with two of each side."""
        clone, four = self._clone(), self._luck.sample(BOTS[1:], 4)
        apart = self._table([clone, *["random"] * 3], 96) + self._table(four, 24)
        return apart + self._table([clone, "random", *four[:2]], 1)

    def mixed(self) -> list[Rotation]:
        """Five tables at random, of one game to 48."""
        tables = [(self._luck.sample(BOTS, 4), self._luck.choice([1, 4, 24, 48])) for _ in range(5)]
        return [each for table, games in tables for each in self._table(table, games)]

    def gauntlet(self) -> list[Rotation]:
        """Two newcomers at every table of a field of four, for eight games."""
        first, second, *field = self._luck.sample(BOTS, 6)
        tables = [[new, *rest] for rest in combinations(field, 3) for new in (first, second)]
        return [each for table in tables for each in self._table(table, 8)]

    def _clone(self) -> str:
        return CLONE + self._luck.choice(BOTS[1:])

    def _table(self, names: Sequence[str], games: int) -> list[Rotation]:
        pool = self._played(tuple(sorted(name.removeprefix(CLONE) for name in names)))

        def renamed(game: list[tuple[str, int]]) -> list[tuple[str, int]]:
            free = self._luck.sample(list(names), len(names))
            return [
                (free.pop([each.removeprefix(CLONE) for each in free].index(bot)), score)
                for bot, score in game
            ]

        drawn = [self._luck.choice(pool)[: games - done] for done in range(0, games, 4)]
        return [list(map(renamed, each)) for each in drawn]

    def _play(self, table: tuple[str, ...]) -> list[Rotation]:
        seed = (self._seed << 32) + crc32(" ".join(table).encode())
        asked = Experiment("chefshat", list(table), 4 * ROTATIONS, seed, definitions=[CHAMPION])
        pool = play(asked, self._kept_in)
        seats = zip(pool.names.tolist(), pool.scores.sum(2).tolist(), strict=True)
        games = [list(zip(*each, strict=True)) for each in seats]
        return [games[first : first + 4] for first in range(0, len(games), 4)]


def by_mean(history: list[Rotation]) -> dict[str, float]:
    scores = defaultdict(list)
    for name, score in (seat for games in history for game in games for seat in game):
        scores[name].append(score)
    return {name: sum(each) / len(each) for name, each in scores.items()}


def by_rating(history: list[Rotation]) -> dict[str, float]:
    ratings: dict[str, Rating] = defaultdict(Rating)
    for game in (game for games in history for game in games):
        ranks = [sum(other > score for _, other in game) for _, score in game]
        ratings |= rate([name for name, _ in game], ranks, ratings)
    return {name: rating.conservative for name, rating in ratings.items()}


def by_strength(history: list[Rotation]) -> dict[str, float]:
    """Of the largest linked group."""
    ids = {name: number for number, name in enumerate(by_mean(history))}
    matches: Counter[int] = Counter()
    leads = defaultdict(lambda: defaultdict(list))
    for seed, games in enumerate(history):
        for game in games:
            seats = sorted((ids[name], score) for name, score in game)
            matches.update([player for player, _ in seats] * MATCHES)
            for (one, score), (other, its_score) in combinations(seats, 2):
                if one != other:
                    leads[one, other][seed].append(score - its_score)
    sums = {
        pair: BlockSums.of([(sum(b), MATCHES * len(b)) for b in blocks.values()])
        for pair, blocks in leads.items()
    }
    group = linked_groups(ids.values(), sums)[0]
    found = strengths(group, matches, sums, Scale.of(get_ruleset("chefshat"), {}))
    return {name: found[player].value for name, player in ids.items() if player in found}


def errors(
    histories: Sequence[list[Rotation]],
    merits_of: Callable[[list[Rotation]], dict[str, float]],
    truth: dict[str, float],
) -> Errors:
    leaders = clones = wrong = clear = 0
    for history in histories:
        merits = merits_of(history)
        listed = sorted(merits, key=merits.__getitem__, reverse=True)
        points = [truth[name.removeprefix(CLONE)] for name in listed]
        leaders += max(points) - points[0] >= CLEAR_GAP
        clones += listed[0].startswith(CLONE) and max(points) > points[0]
        gaps = [above - below for above, below in combinations(points, 2)]
        wrong += sum(gap <= -CLEAR_GAP for gap in gaps)
        clear += sum(abs(gap) >= CLEAR_GAP for gap in gaps)
    return Errors(leaders / len(histories), clones / len(histories), wrong / clear)
