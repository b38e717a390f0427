"""Leaderboards and tournament tables."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Final

from rulesets.errors import name_key
from tourney.intervals import BlockSums
from tourney.ratings import Rating
from tourney.spending import Spend
from tourney.store import Store, calls, faults, tallies, tournaments
from tourney.store.pools import Pool, rated_games

# With more of its moves replaced than this, a result says too little about the player itself.
FLAGGED_SHARE: Final = 0.1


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
    faults_by_kind: Mapping[str, int] = field(default_factory=dict)
    replaced: int = 0  # moves for which it had no usable answer
    replaced_share: float = 0.0  # of its decisions
    spend: Spend = field(default_factory=Spend)

    @property
    def flagged(self) -> bool:
        return self.replaced_share > FLAGGED_SHARE

    def to_json(self) -> dict[str, Any]:
        keys = ("player", "rank", "fingerprint", "games", "matches", "mean", "low", "high")
        return {key: getattr(self, key) for key in keys} | {
            "win_rate": self.win_rate,
            "mu": self.rating.mu,
            "sigma": self.rating.sigma,
            "faults": self.faults,
            "faults_by_kind": dict(self.faults_by_kind),
            "replaced": self.replaced,
            "flagged": self.flagged,
            **self.spend.to_json(),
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
        totals = _totals(store, pool)
        games = rated_games(store, pool)
    return Standings(pool, None, games, _ranked(totals, lambda row: row.rating.conservative))


def tournament_standings(store: Store, tournament_id: int) -> Standings:
    """All of a tournament's games, rated or not, by mean score, which no order of play changes."""
    with store.reading():
        tournament = tournaments.get(store, tournament_id)
        totals = _totals(store, tournament.pool, tournament_id)
    rows = _ranked(totals, lambda row: row.mean)
    return Standings(tournament.pool, tournament_id, tournament.done, rows)


def _totals(store: Store, pool: Pool, tournament_id: int | None = None) -> list[dict[str, Any]]:
    spends = calls.spend_by_player(store, pool, tournament_id)
    counts = faults.by_player(store, pool, tournament_id)
    return [
        row | {"spend": spends.get(row["player_id"], Spend()), "counts": counts[row["player_id"]]}
        for row in tallies.totals(store, pool, tournament_id)
    ]


def _ranked(totals: list[dict[str, Any]], merit: Callable[[Standing], float]) -> list[Standing]:
    namesakes = Counter(name_key(row["name"]) for row in totals)
    rows = [_standing(row, namesakes[name_key(row["name"])] > 1) for row in totals]
    rows.sort(key=lambda row: (-merit(row), name_key(row.player), row.fingerprint))
    merits = [merit(row) for row in rows]
    return [replace(row, rank=merits.index(merit(row)) + 1) for row in rows]


def _standing(totals: dict[str, Any], has_namesake: bool) -> Standing:
    sums = BlockSums(*(totals[key] for key in BlockSums._fields))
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
        faults_by_kind=totals["counts"].by_kind,
        replaced=totals["counts"].replaced,
        replaced_share=totals["counts"].replaced_share,
        spend=totals["spend"],
    )
