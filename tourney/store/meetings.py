"""How each pair of players did in the games that both played.

Most pairs have running totals. Where those would be too many, or where players meet across games,
each player's results are read and a pair is worked out when it is asked for.
"""

import json
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise, product
from operator import itemgetter
from typing import Any, NamedTuple, Protocol, TypeAlias

from tourney.stats.field_size import MOST_IN_A_SMALL_FIELD
from tourney.stats.intervals import BlockSums
from tourney.stats.strength import Leads
from tourney.store.connection import Store
from tourney.store.pools import Scope
from tourney.store.totals import block_sums

# Two players' ids, the lower first.
Pair: TypeAlias = tuple[int, int]


class Meetings(NamedTuple):
    """How a player did beside one rival, in the games that both played."""

    ahead: int
    level: int
    behind: int
    lead: BlockSums  # of its score less the rival's

    def turned(self) -> "Meetings":
        """As the rival has it."""
        lead = self.lead._replace(
            score=-self.lead.score, score_by_matches=-self.lead.score_by_matches
        )
        return Meetings(self.behind, self.level, self.ahead, lead)


class MeetingsByPair(Protocol):
    """Nothing here takes longer than reading the results did."""

    def get(self, pair: Pair) -> Meetings | None:
        """None if they never met."""

    def links(self) -> Iterable[Pair]:
        """Enough of the pairs that met to link the same players as all of them do."""

    def leads(self) -> Leads:
        """What strengths are fitted to."""

    def representatives(self, players: list[int]) -> list[int]:
        """Some of them, who have met equally often only if all have."""


@dataclass(frozen=True)
class PairTotals:
    by_pair: Mapping[Pair, Meetings] = field(default_factory=dict)

    def get(self, pair: Pair) -> Meetings | None:
        return self.by_pair.get(pair)

    def links(self) -> Iterable[Pair]:
        return self.by_pair.keys()

    def leads(self) -> Leads:
        return {pair: met.lead for pair, met in self.by_pair.items()}

    def representatives(self, players: list[int]) -> list[int]:
        return players


class _Result(NamedTuple):
    merit: Any  # the greater finished ahead
    score: int
    matches: int
    is_counted: bool  # beside every other result of which this is true


class _Contest(NamedTuple):
    """Results that all meet each other."""

    seed: int
    results: Mapping[int, Sequence[_Result]]  # by player, in order of id


@dataclass(frozen=True)
class _Contests:
    by_player: Mapping[int, Sequence[_Contest]] = field(compare=False)
    by_lineup: Mapping[tuple[int, ...], Sequence[_Contest]]

    @classmethod
    def of(cls, rows: Iterable[Sequence[Any]]) -> "_Contests":
        """Each row is a contest's key, its seed, a player and a result, in order of those."""
        by_player, by_lineup = defaultdict(list), defaultdict(list)
        for (_, seed), own in groupby(rows, itemgetter(0, 1)):
            results = {
                player: tuple(_Result(*row[3:]) for row in seats)
                for player, seats in groupby(own, itemgetter(2))
            }
            contest = _Contest(seed, results)
            by_lineup[tuple(each for each in results for _ in results[each])].append(contest)
            for player in results:
                by_player[player].append(contest)
        return cls(dict(by_player), dict(by_lineup))

    def get(self, pair: Pair) -> Meetings | None:
        one, other = pair
        ahead = level = behind = 0
        blocks: dict[int, tuple[int, int]] = {}
        for seed, results in self.by_player.get(one, ()) if one != other else ():
            for own, its in product(results[one], results.get(other, ())):
                if not (own.is_counted and its.is_counted):
                    ahead += own.merit > its.merit
                    level += own.merit == its.merit
                    behind += own.merit < its.merit
                    lead, matches = blocks.get(seed, (0, 0))
                    more = max(own.matches, its.matches)
                    blocks[seed] = lead + own.score - its.score, matches + more
        if not blocks:
            return None
        return Meetings(ahead, level, behind, BlockSums.of(list(blocks.values())))

    def links(self) -> Iterator[Pair]:
        return (pair for lineup in self.by_lineup for pair in pairwise(dict.fromkeys(lineup)))

    def leads(self) -> Leads:
        """Over the average of each lineup, which gets a negative id.

        With the weight of as many rivals as the lineup has, these fit as those of all pairs would.
        """
        blocks: dict[Pair, list[tuple[int, int]]] = defaultdict(list)
        for number, (lineup, contests) in enumerate(self.by_lineup.items(), start=1):
            for _, results in contests:
                size, total = len(lineup), sum(e.score for own in results.values() for e in own)
                for player, own in results.items():
                    blocks[player, -number] += [
                        (size * each.score - total, size * each.matches) for each in own
                    ]
        return {pair: BlockSums.of(each) for pair, each in blocks.items()}

    def representatives(self, players: list[int]) -> list[int]:
        """Two of any that have been in all the same contests."""
        alike: dict[Hashable, list[int]] = defaultdict(list)
        for player in players:
            seats = [
                (id(contest), each.is_counted, each.matches)
                for contest in self.by_player.get(player, ())
                for each in contest.results[player]
            ]
            alike[tuple(seats)].append(player)
        return sorted(player for each in alike.values() for player in each[:2])


def of_scope(store: Store, scope: Scope) -> MeetingsByPair:
    if scope.pool.is_real:
        return _on_seeds(store, scope)
    if scope.pool.has_starts and not scope.pool.rules.is_race:
        return _in_open_seats(store, scope)
    if has_large_race(store, scope):
        return _in_races(store, scope)
    rows = store.rows("SELECT * FROM meetings WHERE pool_id = ? AND tournament_id = ?", scope.keys)
    return PairTotals(
        {
            (row["player_id"], row["rival_id"]): Meetings(
                row["ahead"], row["level"], row["behind"], block_sums(row)
            )
            for row in rows
        }
    )


def has_large_race(store: Store, scope: Scope) -> bool:
    """Seats count from 0, and an index holds those of this number."""
    return scope.pool.rules.is_race and bool(
        store.value(
            "SELECT 1 FROM seats CROSS JOIN games ON games.id = game_id"
            f" WHERE seat = {MOST_IN_A_SMALL_FIELD} AND {scope.condition} LIMIT 1"
        )
    )


def _in_races(store: Store, scope: Scope) -> MeetingsByPair:
    """The small ones too, since they may share a seed with a large one."""
    is_counted = "raced_before" if scope.tournament is None else "0"
    with store.reading() as connection:
        return _Contests.of(
            connection.execute(
                f"""
                SELECT games.id, seed, player_id, -rank, score, (
                    SELECT count(*) FROM matches WHERE game_id = games.id AND seat = seats.seat
                ), {is_counted}
                FROM games CROSS JOIN seats ON game_id = games.id
                WHERE {scope.condition} AND NOT EXISTS (
                    SELECT 1 FROM starts WHERE tournament_id = games.tournament_id
                        AND number = games.start AND change != ''
                )
                ORDER BY games.id, player_id
                """
            )
        )


def _on_seeds(store: Store, scope: Scope) -> MeetingsByPair:
    """A run of the real game is a game of its own."""
    runs = store.rows(
        "SELECT seed, player_id, score, merit FROM games JOIN seats ON seats.game_id = id"
        f" JOIN real_runs USING (game_id) WHERE {scope.condition}"
        " AND id IN (SELECT min(id) FROM games JOIN seats ON game_id = id"
        f" WHERE {scope.condition} GROUP BY seed, player_id) ORDER BY seed, player_id"
    )
    return _Contests.of(
        (0, run["seed"], run["player_id"], json.loads(run["merit"]), run["score"], 1, False)
        for run in runs
    )


def _in_open_seats(store: Store, scope: Scope) -> MeetingsByPair:
    """The entrants never share a table. They meet in taking the same seat of the same start."""
    with store.reading() as connection:
        return _Contests.of(
            connection.execute(
                "SELECT (games.number - 1) / newcomers AS turn, games.seed, player_id, seats.score,"
                " seats.score,"
                " (SELECT count(*) FROM matches WHERE game_id = games.id AND seat = open_seat), 0"
                " FROM games JOIN tournaments ON tournaments.id = tournament_id"
                f" JOIN seats ON game_id = games.id AND seat = open_seat WHERE {scope.condition}"
                " ORDER BY turn, games.seed, player_id"
            )
        )
