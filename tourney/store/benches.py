"""The suite that a tournament plays, and the item scores of its games."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tourney.core.record import pack_log, unpack_log
from tourney.core.start import Start
from tourney.core.suite import Item, Section, Suite
from tourney.store.connection import Store, insert_sql
from tourney.store.pools import COUNTED_SEAT


class PlayedSeat(NamedTuple):
    """An entrant's seat in a finished game."""

    game: int
    seat: int
    item: int  # its index in the suite
    player_id: int
    decisions: int
    forfeited: bool
    replaced: int  # moves
    score: float | None  # the item score, once it is computed


def add(store: Store, tournament_id: int, suite: Suite) -> None:
    facts = vars(suite) | {"items": [each[1:] for each in suite.items]}
    with store.writing() as connection:
        sql = insert_sql("benches", "tournament_id, digest, suite")
        connection.execute(sql, (tournament_id, suite.digest, pack_log(facts)))


def suite_of(store: Store, tournament_id: int, starts: Sequence[Start]) -> Suite:
    """`starts` are the tournament's."""
    sql = "SELECT suite FROM benches WHERE tournament_id = ?"
    facts = unpack_log(store.value(sql, [tournament_id]))
    facts["sections"] = tuple(Section(*each) for each in facts["sections"])
    facts["items"] = tuple(
        Item(start, section, random, reference, tuple(decisions))
        for start, (section, random, reference, decisions) in zip(
            starts, facts["items"], strict=True
        )
    )
    return Suite(**facts)


def ids(store: Store) -> list[int]:
    """Of the tournaments that are benches, the latest first."""
    return store.column("SELECT tournament_id FROM benches ORDER BY tournament_id DESC")


def played_seats(store: Store, tournament_id: int, after_game: int = 0) -> list[PlayedSeat]:
    """In the order of the suite."""
    rows = store.tuples(
        f"""
        SELECT games.id, seat, start, player_id, decisions, forfeited,
            (
                SELECT count(*) FROM faults
                WHERE game_id = games.id AND faults.seat = seats.seat AND replaced
            ),
            item_scores.score
        FROM games JOIN seats ON seats.game_id = games.id
        LEFT JOIN item_scores USING (game_id, seat)
        WHERE tournament_id = ? AND games.id > ? AND {COUNTED_SEAT} ORDER BY number, seat
        """,
        [tournament_id, after_game],
    )
    return [PlayedSeat(*row) for row in rows]


def known_score(store: Store, key: str) -> float | None:
    score: float | None = store.value("SELECT score FROM item_scores WHERE key = ?", [key])
    return score


def add_scores(store: Store, scores: Iterable[tuple[int, int, str, float]]) -> None:
    """Each is a game's id, a seat, the key and the score."""
    with store.writing() as connection:
        sql = insert_sql("item_scores", "game_id, seat, key, score", "IGNORE")
        connection.executemany(sql, scores)
