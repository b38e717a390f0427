"""The entries of competitions: those that play, and why the others were rejected."""

from collections.abc import Iterable

from players.entrant import Entrant
from rulesets.errors import name_key
from tourney.core.rejection import Rejection
from tourney.store.connection import Store, insert_sql


def add(
    store: Store, tournament_id: int, entrants: Iterable[Entrant], rejected: Iterable[Rejection]
) -> None:
    """A later entry takes the place of a rejected one of its name, but not of one that plays."""
    accepted = [(each.name, None, "", "") for each in entrants if each.is_submitted]
    with store.writing() as connection:
        connection.executemany(
            insert_sql("submissions", "tournament_id, name_key, name, reason, quote, details")
            + " ON CONFLICT (tournament_id, name_key) DO UPDATE SET name = excluded.name,"
            " reason = excluded.reason, quote = excluded.quote, details = excluded.details"
            " WHERE reason IS NOT NULL",
            [(tournament_id, name_key(each[0]), *each) for each in (*accepted, *rejected)],
        )


def accepted(store: Store, tournament_id: int) -> set[str]:
    """The names of those that play."""
    sql = "SELECT name FROM submissions WHERE tournament_id = ? AND reason IS NULL"
    return {row["name"] for row in store.rows(sql, [tournament_id])}


def rejected(store: Store, tournament_id: int) -> list[Rejection]:
    rows = store.rows(
        "SELECT name AS player, reason, quote, details FROM submissions"
        " WHERE tournament_id = ? AND reason IS NOT NULL ORDER BY name_key",
        [tournament_id],
    )
    return [Rejection(**row) for row in rows]
