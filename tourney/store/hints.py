"""The scheduled games in which a person has taken a hint, and which therefore are not rated."""

from tourney.store.connection import Store


def add(store: Store, tournament_id: int, number: int) -> None:
    with store.writing() as connection:
        connection.execute("INSERT OR IGNORE INTO hints VALUES (?, ?)", (tournament_id, number))


def were_used(store: Store, tournament_id: int, number: int) -> bool:
    sql = "SELECT 1 FROM hints WHERE tournament_id = ? AND number = ?"
    return bool(store.value(sql, [tournament_id, number]))
