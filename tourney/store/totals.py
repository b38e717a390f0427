"""Read the running totals that `tallies` keeps."""

import json
from collections import defaultdict
from typing import Any

from tourney.stats.intervals import BlockSums
from tourney.store.connection import Store
from tourney.store.pools import Pool, Scope
from tourney.store.tallies import BLOCK_SUMS
from tourney.store.tournaments import names_text


def block_sums(row: dict[str, Any]) -> BlockSums:
    return BlockSums(*(row[name] for name in BLOCK_SUMS))


def tournaments_played(store: Store) -> list[dict[str, Any]]:
    """The id, pool_id and entrants' names of each that has a game, the latest first."""
    rows = store.rows(
        """
        SELECT id, pool_id, (
            SELECT json_group_array(name) FROM entrants JOIN players ON players.id = player_id
            WHERE tournament_id = tournaments.id
        ) AS names
        FROM tournaments
        WHERE NOT casual AND EXISTS (SELECT 1 FROM games WHERE tournament_id = tournaments.id)
        ORDER BY id DESC
        """
    )
    return [row | {"names": names_text(json.loads(row["names"]))} for row in rows]


def latest_tournament_of(store: Store, pool: Pool, player_id: int) -> int | None:
    """In which it has a game. Casual games are no tournaments."""
    latest: int | None = store.value(
        "SELECT max(id) FROM totals JOIN tournaments ON id = tournament_id"
        " WHERE totals.pool_id = ? AND player_id = ? AND NOT casual",
        [pool.id, player_id],
    )
    return latest


def of_players(store: Store, scope: Scope) -> list[dict[str, Any]]:
    """Each with its present rating, and its `faults` as a row for each kind."""
    faults = defaultdict(list)
    sql = "SELECT * FROM fault_totals WHERE pool_id = ? AND tournament_id = ? ORDER BY kind"
    for row in store.rows(sql, scope.keys):
        faults[row["player_id"]].append(row)
    rows = store.rows(
        """
        SELECT totals.*, name, fingerprint, kind, is_person, mu, sigma
        FROM totals JOIN players ON players.id = player_id
        LEFT JOIN ratings USING (pool_id, player_id)
        WHERE pool_id = ? AND tournament_id = ? AND matches
        """,
        scope.keys,
    )
    return [row | {"faults": faults[row["player_id"]]} for row in rows]
