"""Which puzzles are solved, and which games can supply a person's own."""

from collections.abc import Sequence

from rulesets.errors import name_key
from tourney.store.connection import Store, insert_sql, now


def solved(store: Store) -> set[str]:
    return {row["key"] for row in store.rows("SELECT key FROM solved_puzzles")}


def mark_solved(store: Store, key: str) -> None:
    with store.writing() as connection:
        connection.execute(insert_sql("solved_puzzles", "key, solved_at", "IGNORE"), (key, now()))


def reviewed_seats(store: Store, names: Sequence[str]) -> list[tuple[int, int]]:
    """Each game and seat in which a review found a mistake of those people, the latest first."""
    return store.tuples(
        "SELECT DISTINCT game_id, seat FROM players CROSS JOIN seats ON player_id = players.id"
        " JOIN mistakes USING (game_id, seat) WHERE is_person AND NOT is_opinion"
        f" AND name_key IN ({', '.join('?' * len(names))}) ORDER BY game_id DESC, seat",
        list(map(name_key, names)),
    )
