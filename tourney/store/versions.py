"""The versions of players that have entered tournaments."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tourney.store.connection import Store
from tourney.util.text import with_version


class Version(NamedTuple):
    name: str
    fingerprint: str
    ruleset: str
    # The latest tournament that it entered as the player of its name, and when that began.
    tournament: int
    entered_at: str
    player_id: int
    is_stand_in: bool  # if it has only ever played in somebody else's database

    @property
    def label(self) -> str:
        return with_version(self.name, self.fingerprint)


def seated_name(row: Mapping[str, Any]) -> str:
    """Of a player's row that says whether its tournament seated it as a stored version."""
    name: str = row["name"]
    return with_version(name, row["fingerprint"]) if row["is_stored_version"] else name


def stored(store: Store) -> list[Version]:
    """Of all but people, the latest first. A tournament that defines one comes before any other."""
    rows = store.rows(
        """
        SELECT name, fingerprint, ruleset, tournaments.id AS tournament,
            created_at AS entered_at, player_id, is_stand_in
        FROM entrants JOIN players ON players.id = player_id
        JOIN tournaments ON tournaments.id = tournament_id JOIN pools ON pools.id = pool_id
        WHERE NOT is_stored_version AND kind != 'human'
        ORDER BY is_stand_in, created_at DESC, tournaments.id DESC, player_id
        """
    )
    latest: dict[tuple[int, str], Version] = {}
    for row in rows:
        latest.setdefault((row["player_id"], row["ruleset"]), Version(**row))
    return [*latest.values()]


def games_of(store: Store, version: Version) -> int:
    sql = (
        "SELECT count(DISTINCT game_id) FROM seats CROSS JOIN games ON games.id = game_id"
        " JOIN pools ON pools.id = pool_id WHERE player_id = ? AND ruleset = ?"
    )
    return int(store.value(sql, [version.player_id, version.ruleset]))
