"""What people know that would give them an unfair start in a rated game.

A game is not rated if its player took a hint, took a move back or had seen its seed. A seed that a
person has yet to finish is reserved, and no game on it may be shown to anybody.
"""

from collections.abc import Iterable
from itertools import islice
from typing import Final

from rulesets.errors import InputError
from tourney.core.schedule import Fixture
from tourney.core.updates import LegId
from tourney.store.connection import Store, insert_sql

HINT_USED: Final = "a hint was used"
SEEN_BEFORE: Final = "a person had seen the seed before"
STILL_RESERVED: Final = """
    SELECT reserved_seeds.* FROM reserved_seeds LEFT JOIN games USING (tournament_id, number)
    WHERE games.id IS NULL AND tournament_id NOT IN (SELECT tournament_id FROM cancellations)
"""
# Far more than anyone plays in one session. The next session reserves further.
_MOST_AHEAD: Final = 1000


def reserve(store: Store, tournament_id: int, peoples_games: Iterable[Fixture]) -> None:
    rows = [
        (fixture.legs[0].ruleset, fixture.seed, tournament_id, fixture.number)
        for fixture in islice(peoples_games, _MOST_AHEAD)
    ]
    with store.writing() as connection:
        connection.executemany(
            insert_sql("reserved_seeds", "ruleset, seed, tournament_id, number", "IGNORE"),
            rows,
        )


def is_reserved(store: Store, ruleset: str, seed: int) -> bool:
    """In any tournament: two that were given one seed have the same deals."""
    sql = f"SELECT 1 FROM ({STILL_RESERVED}) WHERE ruleset = ? AND seed = ?"
    return bool(store.value(sql, [ruleset, seed]))


def refuse_if_reserved(store: Store, ruleset: str, seed: int) -> None:
    if is_reserved(store, ruleset, seed):
        raise InputError("this game is hidden until a person has finished their game on its seed")


def mark_seen(store: Store, ruleset: str, seed: int, shown: LegId) -> None:
    """Record that every person in the database has now seen the seed."""
    with store.writing() as connection:
        connection.execute(
            "INSERT OR IGNORE INTO seen_seeds (player_id, ruleset, seed, tournament_id, number)"
            " SELECT id, ?, ?, ?, ? FROM players WHERE is_person",
            (ruleset, seed, shown.tournament, shown.number),
        )


def add_hint(store: Store, tournament_id: int, number: int) -> None:
    sql = insert_sql("hints", "tournament_id, number", "IGNORE")
    with store.writing() as connection:
        connection.execute(sql, (tournament_id, number))


def has_hint(store: Store, tournament_id: int, number: int) -> bool:
    sql = "SELECT 1 FROM hints WHERE tournament_id = ? AND number = ?"
    return bool(store.value(sql, [tournament_id, number]))


def add_undo(store: Store, tournament_id: int, number: int) -> None:
    sql = insert_sql("undos", "tournament_id, number", "IGNORE")
    with store.writing() as connection:
        connection.execute(sql, (tournament_id, number))


def has_undo(store: Store, tournament_id: int, number: int) -> bool:
    sql = "SELECT 1 FROM undos WHERE tournament_id = ? AND number = ?"
    return bool(store.value(sql, [tournament_id, number]))
