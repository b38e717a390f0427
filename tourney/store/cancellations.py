"""Tournaments that were given up for good. All that they stored stays."""

from rulesets.errors import InputError
from tourney.store import tournaments
from tourney.store.connection import Store, now
from tourney.store.tournaments import Tournament


def add(store: Store, tournament_id: int) -> None:
    with store.writing() as connection:
        connection.execute(
            "INSERT OR IGNORE INTO cancellations VALUES (?, ?)", (tournament_id, now())
        )


def is_cancelled(store: Store, tournament_id: int) -> bool:
    sql = "SELECT 1 FROM cancellations WHERE tournament_id = ?"
    return bool(store.value(sql, [tournament_id]))


def refuse_if_cancelled(store: Store, tournament_id: int) -> None:
    if is_cancelled(store, tournament_id):
        raise InputError(
            f"tournament {tournament_id} was cancelled, so it cannot be resumed;"
            " its finished games are kept"
        )


def spared(store: Store) -> list[Tournament]:
    """The listed tournaments that are not cancelled, the latest first."""
    return [each for each in tournaments.listed(store) if not is_cancelled(store, each.id)]
