"""What the games of a tournament in rounds come to: its tables' results, strengths and places."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import add, attrgetter
from typing import NamedTuple, TypeAlias

from tourney.core.rounds import FINAL, LATE, InRounds
from tourney.stats.evidence import Block, Evidence
from tourney.stats.intervals import Measurement, Scale

# Less is better, and those who are level have equal keys.
Key: TypeAlias = tuple[float, ...]


class SeatScore(NamedTuple):
    player: int  # the first position that it holds
    score: int
    matches: int
    rank: int


class GameScores(NamedTuple):
    number: int
    seed: int
    seats: Sequence[SeatScore]


class Total(NamedTuple):
    """Of one entrant's games."""

    games: int = 0
    score: int = 0
    matches: int = 0
    ranks: int = 0

    @property
    def mean(self) -> float:
        return self.score / self.matches

    def plus(self, other: Sequence[int]) -> "Total":
        return Total(*map(add, self, other))


class Scoreboard:
    """It knows a player who holds several positions by the first. `players` has that for each."""

    def __init__(self, design: InRounds, players: Sequence[int], scale: Scale) -> None:
        self.design = design  # whoever draws a round puts the new one here
        self.players = players
        self._scale = scale
        self._evidence = Evidence(len(players), scale)
        self._strengths: dict[int, Measurement] | None = None
        self._of_finals: dict[int, Evidence] = defaultdict(lambda: Evidence(len(players), scale))
        # By the index of a round, and then by that of a table and a position.
        self._totals: dict[int, dict[tuple[int, int], Total]] = defaultdict(dict)
        self.games_in: dict[int, int] = defaultdict(int)  # by the index of a round

    def add(self, games: Iterable[GameScores]) -> None:
        """In the order of their numbers. All that a round has must come at once."""
        self._strengths = None
        ends = [self.design.spans[0].before, *(each.last for each in self.design.spans)]
        for index, own in groupby(games, lambda game: bisect_left(ends, game.number) - 1):
            is_drawn = 0 <= index < len(self.design.rounds)
            for _, on_seed in groupby(
                self._tallied(index, own) if is_drawn else own, attrgetter("seed")
            ):
                blocks = _blocks(on_seed)
                self._evidence.add_seed(blocks)
                if is_drawn and self.design.spans[index].stage.kind == FINAL:
                    self._of_finals[index].add_seed(blocks)

    def is_complete(self, index: int) -> bool:
        return self.games_in[index] == self.design.spans[index].games

    def total(self, index: int, table: int, position: int) -> Total | None:
        return self._totals[index].get((table, position))

    def totals(self, index: int) -> dict[int, Total]:
        """By position, over all its tables in a round."""
        sums: dict[int, Total] = defaultdict(Total)
        for (_, position), total in self._totals[index].items():
            sums[position] = sums[position].plus(total)
        return sums

    def strengths(self) -> dict[int, Measurement]:
        """By player, from all the games."""
        if self._strengths is None:
            self._strengths = self._evidence.strengths()
        return self._strengths

    def strengths_in_final(self, index: int) -> dict[int, Measurement]:
        return self._of_finals[index].strengths()

    def weakness(self, position: int) -> float:
        """To sort by. One that has not played counts as average."""
        found = self.strengths().get(self.players[position])
        return -self._scale.sign * found.value if found else 0.0

    def places_at(self, index: int, table: int) -> dict[int, int]:
        """By position, so far. The mean decides, and then the places in the single games."""
        seated = self.design.rounds[index].tables[table]
        totals = {each: self.total(index, table, each) for each in seated}
        return _ranked({each: self._key(total) for each, total in totals.items() if total})

    def places_in(self, index: int) -> dict[int, int]:
        return _ranked(self.result_of(index))

    def result_of(self, index: int) -> dict[int, Key]:
        """By position, how each did in a final or in a round of a knockout, so far."""
        if self.design.spans[index].stage.kind == FINAL:
            found, sign = self.strengths_in_final(index), self._scale.sign
            return {
                position: (-sign * found[self.players[position]].value, total.ranks / total.games)
                for position, total in self.totals(index).items()
                if self.players[position] in found
            }
        drawn = self.design.rounds[index]
        return {
            position: (place, *self._key(self._totals[index][table, position]))
            for table in range(len(drawn.tables))
            for position, place in self.places_at(index, table).items()
            if (table, position) not in drawn.fill_ins
        }

    def places(self) -> dict[int, int]:
        """By player, from 1. Strength decides, except as far as a knockout or a final has."""
        keys: dict[int, Key] = {each: (self.weakness(each),) for each in self.strengths()}
        by_strength = sorted(keys, key=keys.__getitem__)
        order = [each for each in by_strength if each < self.design.first_field]
        finalists = 0
        for index, span in enumerate(self.design.spans[: len(self.design.rounds)]):
            if span.stage.decides_places:
                ahead = self._keys_after(index)
                keys |= ahead
                order = [
                    *sorted(ahead, key=keys.__getitem__),
                    *(e for e in order if e not in ahead),
                ]
                finalists = len(ahead)
            elif span.stage.kind == LATE and not span.step:
                for new in [e for e in by_strength if span.field - span.players <= e < span.field]:
                    stronger = sum(self.weakness(each) <= self.weakness(new) for each in order)
                    order.insert(max(stronger, finalists), new)
        places: dict[int, int] = {}
        for _, level in groupby(order, keys.__getitem__):
            places |= dict.fromkeys(level, len(places) + 1)
        return places

    def _keys_after(self, index: int) -> dict[int, Key]:
        """By player, for those in a round that decides places. Until it ends, strength does."""
        result = self.result_of(index) if self.is_complete(index) else {}
        keys: dict[int, Key] = {}
        for position in sorted(self.design.rounds[index].players):
            if (player := self.players[position]) in self.strengths():
                key = (index, *result.get(position, (self.weakness(position),)))
                keys[player] = min(key, keys.get(player, key))
        return keys

    def _key(self, total: Total) -> Key:
        return -self._scale.sign * total.mean, total.ranks / total.games

    def _tallied(self, index: int, games: Iterable[GameScores]) -> Iterator[GameScores]:
        """Pass a round's games on, and add each to its table's totals."""
        totals = self._totals[index]
        seatings = enumerate(self.design.seatings(index), self.design.spans[index].before + 1)
        for game in games:
            table, seated = next(each for number, each in seatings if number == game.number)
            for position, (_, *scored) in zip(seated, game.seats, strict=False):
                totals[table, position] = totals.get((table, position), Total()).plus((1, *scored))
            self.games_in[index] += 1
            yield game


def _blocks(games: Iterable[GameScores]) -> list[Block]:
    """Of one seed's games."""
    blocks: dict[frozenset[int], dict[int, list[int]]] = {}
    for game in games:
        players = frozenset([each.player for each in game.seats])
        if (block := blocks.get(players)) is None:
            block = blocks[players] = {each: [0, 0] for each in players}
        for player, score, matches, _ in game.seats:
            block[player][0] += score
            block[player][1] += matches
    return list(blocks.values())


def _ranked(keys: dict[int, Key]) -> dict[int, int]:
    """The place of each, from 1. Those who are level share the better one."""
    in_order = sorted(keys.values())
    return {each: bisect_left(in_order, key) + 1 for each, key in keys.items()}
