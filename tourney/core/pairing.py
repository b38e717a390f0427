"""Draw a round: who sits at which table, from the plan and the earlier rounds' results alone.

Whatever the results leave open is decided by lot, from the stage's seed.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace
from itertools import combinations, permutations, product
from math import comb, inf
from typing import Final, TypeAlias

from rulesets.rng import Rng, stream
from tourney.core.rounds import FINAL, LATE, SWISS, InRounds, Round, Span
from tourney.core.scoreboard import Scoreboard
from tourney.core.table_choice import choose_tables

Tables: TypeAlias = list[list[int]]

# To spare two players another meeting, one may be seated so many places further from its level.
_PLACES_FOR_A_REMATCH: Final = 6
_PLACES_SEARCHED: Final = 32
_RIVALS_IN_A_RACE: Final = 3  # of each late entrant


class Pairing:
    def __init__(self, board: Scoreboard, people: Set[int] = frozenset()) -> None:
        """`people` are the positions that people hold."""
        self._board = board
        self._people = people
        self._seats = board.design.seats
        self._meetings: Counter[tuple[int, int]] = Counter()
        self._byes: Counter[int] = Counter()
        for drawn in board.design.rounds:
            self._remember(drawn)

    def draw(self, places: Mapping[int, int] | None = None) -> InRounds:
        """The design with one more round. The board must have all the games before it.

        `places` are those of the standings, by player, where they are not the board's own.
        """
        design = self._board.design
        span = design.spans[len(design.rounds)]
        lots = stream(span.seed, "lots")
        field = list(range(span.field))
        lots.shuffle(field)
        if span.stage.kind == SWISS:
            drawn = self._swiss(span, sorted(field, key=self._board.weakness))
        elif span.stage.kind == LATE:
            drawn = self._late(span, sorted(field, key=self._board.weakness))
        elif span.step:
            result = self._board.result_of(len(design.rounds) - 1)
            order = sorted((each for each in field if each in result), key=result.__getitem__)
            drawn = self._knockout(span, order[: span.players], lots)
        else:
            best = self._best(field, places or self._board.places())[: span.players]
            drawn = (self._final if span.stage.kind == FINAL else self._knockout)(span, best, lots)
        drawn = replace(drawn, tables=tuple(self._seated(each, lots) for each in drawn.tables))
        self._remember(drawn)
        self._board.design = replace(design, rounds=(*design.rounds, drawn))
        return self._board.design

    def _seated(self, table: Sequence[int], lots: Rng) -> tuple[int, ...]:
        """It matters whom a player follows, so that must not go by standing."""
        if self._seats == 1:
            return tuple(sorted(table))
        seated = list(table)
        lots.shuffle(seated)
        return tuple(seated)

    def _best(self, field: list[int], places: Mapping[int, int]) -> list[int]:
        """A player's further positions come after everyone's first, except in a first round."""
        if not places:
            return field
        players = self._board.players
        return sorted(field, key=lambda at: (players[at] != at, places.get(players[at], inf)))

    def _swiss(self, span: Span, order: list[int]) -> Round:
        """Only the best so many play. A bye goes to the lowest of those who have had fewest."""
        order = order[: span.players]
        if self._seats == 1:
            return _round([order])
        spare = len(order) - span.tables * self._seats
        lowest_first = order[::-1]
        byes = sorted(lowest_first, key=self._byes.__getitem__)[:spare]
        waiting, tables = [each for each in order if each not in byes], []
        while waiting:
            table = [waiting.pop(0)]
            while len(table) < self._seats:
                table.append(self._nearest(waiting, 0, table))
                waiting.remove(table[-1])
            tables.append(table)
        self._relieve_last(tables)
        return _round(tables, byes=byes)

    def _relieve_last(self, tables: Tables) -> None:
        """The last table has whoever was left, so it may trade with the two above it."""
        last = tables[-1]
        for above in tables[-2:-4:-1]:
            for one, other in product(range(self._seats), reversed(range(self._seats))):
                before = self._rematches(last) + self._rematches(above)
                last[one], above[other] = above[other], last[one]
                if self._rematches(last) + self._rematches(above) >= before:
                    last[one], above[other] = above[other], last[one]

    def _late(self, span: Span, order: list[int]) -> Round:
        """Each newcomer meets rivals of its own level, as far as its games have shown that."""
        first = span.field - span.players
        count = self._seats - 1 or _RIVALS_IN_A_RACE
        earlier = [each for each in order if each < first]
        # A person is not made to play for somebody else's sake.
        bots = [each for each in earlier if each not in self._people]
        rivals = bots if len(bots) >= (self._seats - 1 or 1) else earlier
        tables = []
        for new in range(first, span.field):
            own = self._board.weakness(new)
            level = sum(self._board.weakness(each) < own for each in rivals) - 0.5
            table, free = [new], list(rivals)
            while free and len(table) <= count:
                table.append(self._nearest(free, level, [new]))
                level -= free.index(table[-1]) < level
                free.remove(table[-1])
            tables.append(table)
        return _round(
            [{each for table in tables for each in table}] if self._seats == 1 else tables
        )

    def _knockout(self, span: Span, order: list[int], lots: Rng) -> Round:
        """The best are kept apart. Nobody has a bye: rivals from other tables fill empty seats."""
        tables: Tables = [[] for _ in range(span.tables)]
        for place, position in enumerate(order):
            lap, table = divmod(place, span.tables)
            tables[-1 - table if lap % 2 else table].append(position)
        free, fill_ins = list(order), []
        lots.shuffle(free)
        for index, seated in enumerate(tables):
            while len(seated) < self._seats:
                seated.append(next(each for each in free if each not in seated))
                free.remove(seated[-1])
                fill_ins.append((index, seated[-1]))
        return _round(tables, fill_ins=fill_ins)

    def _final(self, span: Span, best: list[int], lots: Rng) -> Round:
        if self._seats == 1:
            return _round([best])
        if span.tables == comb(len(best), self._seats):
            return _round(combinations(best, self._seats))
        chosen = choose_tables(len(best), self._seats, span.tables, lots)
        return _round([best[each] for each in table] for table in chosen)

    def _nearest(self, order: list[int], level: float, rivals: list[int]) -> int:
        """The one to join `rivals`: near that index of the order, and new to them."""
        best, least = order[0], inf
        first = max(0, int(level) - _PLACES_SEARCHED)
        for at, player in enumerate(order[first : int(level) + _PLACES_SEARCHED], start=first):
            if (cost := abs(at - level)) < least:
                cost += _PLACES_FOR_A_REMATCH * sum(self._meetings[player, each] for each in rivals)
                if cost < least:
                    best, least = player, cost
        return best

    def _rematches(self, table: Sequence[int]) -> int:
        return sum(self._meetings[pair] for pair in combinations(table, 2))

    def _remember(self, drawn: Round) -> None:
        self._byes.update(drawn.byes)
        if self._seats > 1:
            self._meetings.update(pair for each in drawn.tables for pair in permutations(each, 2))


def _round(
    tables: Iterable[Iterable[int]],
    fill_ins: Iterable[tuple[int, int]] = (),
    byes: Iterable[int] = (),
) -> Round:
    return Round(tuple(map(tuple, tables)), tuple(fill_ins), tuple(byes))
