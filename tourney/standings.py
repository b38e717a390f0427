"""Leaderboards and tournament tables."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from rulesets.errors import name_key
from tourney.intervals import BlockSums
from tourney.ratings import Rating
from tourney.store import Store, tallies, tournaments
from tourney.store.pools import Pool, rated_games


@dataclass(frozen=True)
class Standing:
    rank: int  # from 1; equal players share one
    player_id: int
    player: str
    label: str  # the name, with the start of the fingerprint where two rows share a name
    fingerprint: str
    is_person: bool
    games: int
    matches: int
    mean: float
    low: float | None  # the mean's 95% interval, once there are two independent blocks
    high: float | None
    win_rate: float
    rating: Rating  # the present one in the pool, also in a tournament's table
    faults: int

    def to_json(self) -> dict[str, Any]:
        keys = ("player", "rank", "fingerprint", "games", "matches", "mean", "low", "high")
        return {key: getattr(self, key) for key in keys} | {
            "win_rate": self.win_rate,
            "mu": self.rating.mu,
            "sigma": self.rating.sigma,
            "faults": self.faults,
        }


@dataclass(frozen=True)
class Standings:
    pool: Pool
    tournament: int | None
    games: int
    rows: list[Standing]  # best first

    def to_json(self) -> dict[str, Any]:
        return {
            "tournament": self.tournament,
            "ruleset": self.pool.ruleset,
            "options": self.pool.options,
            "games": self.games,
            "standings": [row.to_json() for row in self.rows],
        }


def leaderboard(store: Store, pool: Pool) -> Standings:
    """A pool's rated games, by mu - 3 sigma."""
    with store.reading():
        totals = tallies.totals(store, pool)
        games = rated_games(store, pool)
    return Standings(pool, None, games, _ranked(totals, lambda row: row.rating.conservative))


def tournament_standings(store: Store, tournament_id: int) -> Standings:
    """All of a tournament's games, rated or not, by mean score, which no order of play changes."""
    with store.reading():
        tournament = tournaments.get(store, tournament_id)
        totals = tallies.totals(store, tournament.pool, tournament_id)
    rows = _ranked(totals, lambda row: row.mean)
    return Standings(tournament.pool, tournament_id, tournament.done, rows)


def _ranked(totals: list[dict[str, Any]], merit: Callable[[Standing], float]) -> list[Standing]:
    namesakes = Counter(name_key(row["name"]) for row in totals)
    rows = [_standing(row, namesakes[name_key(row["name"])] > 1) for row in totals]
    rows.sort(key=lambda row: (-merit(row), name_key(row.player), row.fingerprint))
    merits = [merit(row) for row in rows]
    return [replace(row, rank=merits.index(merit(row)) + 1) for row in rows]


def _standing(totals: dict[str, Any], has_namesake: bool) -> Standing:
    sums = BlockSums(*(totals[field] for field in BlockSums._fields))
    margin = sums.margin()
    name = totals["name"]
    return Standing(
        rank=0,
        player_id=totals["player_id"],
        player=name,
        label=f"{name} #{totals['fingerprint'][:6]}" if has_namesake else name,
        fingerprint=totals["fingerprint"],
        is_person=bool(totals["is_person"]),
        games=totals["games"],
        matches=sums.matches,
        mean=sums.mean,
        low=None if margin is None else sums.mean - margin,
        high=None if margin is None else sums.mean + margin,
        win_rate=totals["wins"] / sums.matches,
        rating=Rating() if totals["mu"] is None else Rating(totals["mu"], totals["sigma"]),
        faults=totals["faults"],
    )
