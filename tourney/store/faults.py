"""Players' bad answers, counted for the standings."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from tourney.store.connection import Store
from tourney.store.pools import Pool


@dataclass
class FaultCounts:
    by_kind: Counter[str] = field(default_factory=Counter)
    replaced: int = 0
    replaced_share: float = 0.0  # of its decisions


def by_player(
    store: Store, pool: Pool, tournament_id: int | None = None
) -> defaultdict[int, FaultCounts]:
    """Over a pool's rated games, or over all of one tournament's."""
    chosen = "pool_id = ? AND unrated_because IS NULL"
    if tournament_id is not None:
        chosen = f"pool_id = ? AND tournament_id = {tournament_id:d}"
    counts: defaultdict[int, FaultCounts] = defaultdict(FaultCounts)
    # The cross joins start from the faults, which are few, and not from the games.
    for row in store.rows(
        "SELECT player_id, kind, count(*) AS faults, sum(replaced) AS replaced"
        " FROM faults CROSS JOIN games ON games.id = game_id CROSS JOIN seats USING (game_id, seat)"
        f" WHERE {chosen} GROUP BY player_id, kind",
        [pool.id],
    ):
        counts[row["player_id"]].by_kind[row["kind"]] = row["faults"]
        counts[row["player_id"]].replaced += row["replaced"]
    for player, of_player in counts.items():
        if of_player.replaced:
            of_player.replaced_share = of_player.replaced / store.value(
                "SELECT sum(decisions) FROM games JOIN seats ON games.id = game_id"
                f" WHERE {chosen} AND player_id = ?",
                [pool.id, player],
            )
    return counts
