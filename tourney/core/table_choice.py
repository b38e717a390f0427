"""Choose some of a large field's tables, so that everyone plays and meets about equally often."""

from collections import Counter
from itertools import combinations
from math import comb
from typing import Final, TypeAlias

from rulesets.rng import Rng
from tourney.stats.field_size import is_large
from tourney.stats.strength import linked_groups

# Those who share a table, as positions among the entrants, in rising order.
Group: TypeAlias = tuple[int, ...]

_TRIES_PER_PAIR: Final = 40
_TRIES_PER_CROWDED_PAIR: Final = 12


def choose_tables(players: int, seats: int, count: int, rng: Rng) -> list[Group]:
    """`count` different tables. No player sits at two more of them than another does.

    A large field is also linked by chains of games, if so many tables can link it.
    """
    if 2 * count > comb(players, seats):
        # The whole round robin is even, so what is left of it is as even as what is taken away.
        left_out = set(choose_tables(players, seats, comb(players, seats) - count, rng))
        return [each for each in combinations(range(players), seats) if each not in left_out]
    draft = _Draft(players, rng)
    tables_a_shuffle = players // seats if is_large(players) else 1
    while len(draft.tables) < count:
        everyone = list(range(players))
        rng.shuffle(everyone)
        for table in range(min(tables_a_shuffle, count - len(draft.tables))):
            draft.add(tuple(sorted(everyone[table * seats : (table + 1) * seats])))
    draft.level_sittings()
    if is_large(players):
        draft.part_crowded_pairs()
        if count * (seats - 1) >= players - 1:
            draft.link_groups()
    else:
        draft.level_meetings()
    return sorted(draft.tables)


class _Draft:
    def __init__(self, players: int, rng: Rng) -> None:
        self.tables: set[Group] = set()
        self._rng = rng
        self._players = range(players)
        self._tables_of: list[list[Group]] = [[] for _ in self._players]
        self._meetings = [[0] * players for _ in self._players]

    def add(self, table: Group) -> None:
        if table not in self.tables:
            self.tables.add(table)
            for player in table:
                self._tables_of[player].append(table)
            self._count_meetings(table, 1)

    def level_sittings(self) -> None:
        """The busier of two players always has a table whose seat the other can take."""
        while True:
            idlest, *_, busiest = sorted(self._players, key=lambda each: len(self._tables_of[each]))
            if len(self._tables_of[busiest]) - len(self._tables_of[idlest]) <= 1:
                return
            table = next(t for t in self._tables_of[busiest] if self._can_take(t, busiest, idlest))
            self._hand_over(table, busiest, idlest)

    def level_meetings(self) -> None:
        """Two players trade tables whenever that does not raise the sum of squared meetings."""
        pairs = list(combinations(self._players, 2))
        for _ in range(_TRIES_PER_PAIR):
            counts = Counter(self._meetings[one][other] for one, other in pairs)
            if max(counts) - min(counts) <= 1:
                return
            mean = sum(counts.elements()) / len(pairs)
            crowded = [pair for pair in pairs if self._meetings[pair[0]][pair[1]] > mean]
            for _ in pairs:
                self._try_to_part(self._rng.choice(crowded))

    def part_crowded_pairs(self) -> None:
        """As `level_meetings`, at a cost that grows with the tables and not with the pairs."""
        for _ in range(_TRIES_PER_CROWDED_PAIR):
            met = self._pairs_met()
            fair = max(1, met.total() / comb(len(self._players), 2))
            for one, other in met:
                if self._meetings[one][other] > fair:
                    self._try_to_part((one, other))

    def link_groups(self) -> None:
        """A trade between two groups joins them, unless each of the seats held its own together."""
        while len(groups := linked_groups(self._players, self._pairs_met())) > 1:
            self._rng.shuffle(groups)
            for two in zip(groups[::2], groups[1::2], strict=False):
                one, other = map(self._rng.choice, two)
                here, there = (self._rng.choice(self._tables_of[each]) for each in (one, other))
                self._hand_over(here, one, other)
                self._hand_over(there, other, one)

    def _pairs_met(self) -> Counter[tuple[int, int]]:
        return Counter(pair for table in sorted(self.tables) for pair in combinations(table, 2))

    def _try_to_part(self, pair: tuple[int, int]) -> None:
        one, rival = pair if self._rng.below(2) else pair[::-1]
        shared = [table for table in self._tables_of[one] if rival in table]
        other = self._rng.choice(self._players)
        if not shared or not self._tables_of[other]:
            return
        here, there = self._rng.choice(shared), self._rng.choice(self._tables_of[other])
        if not (self._can_take(here, one, other) and self._can_take(there, other, one)):
            return
        # Whoever sits at both tables meets both players as often as before.
        left, joined = set(here) - set(there) - {one}, set(there) - set(here) - {other}
        ones, others = self._meetings[one], self._meetings[other]
        rise = sum(others[each] - ones[each] + 1 for each in left)
        rise += sum(ones[each] - others[each] + 1 for each in joined)
        if rise <= 0:
            self._hand_over(here, one, other)
            self._hand_over(there, other, one)

    def _can_take(self, table: Group, leaver: int, joiner: int) -> bool:
        return joiner not in table and _exchanged(table, leaver, joiner) not in self.tables

    def _hand_over(self, table: Group, leaver: int, joiner: int) -> None:
        self.tables.remove(table)
        for player in table:
            self._tables_of[player].remove(table)
        self._count_meetings(table, -1)
        self.add(_exchanged(table, leaver, joiner))

    def _count_meetings(self, table: Group, change: int) -> None:
        for one, other in combinations(table, 2):
            self._meetings[one][other] += change
            self._meetings[other][one] += change


def _exchanged(table: Group, leaver: int, joiner: int) -> Group:
    return tuple(sorted(joiner if each == leaver else each for each in table))
