"""Running totals for each player and seed, so that standings need not read every match."""

from sqlite3 import Connection
from typing import Any, NamedTuple

from tourney.store.connection import Store
from tourney.store.pools import Pool


class Tally(NamedTuple):
    pool_id: int | None
    player_id: int
    seed: int
    tournament_id: int
    rated: bool
    games: int
    matches: int
    score: int
    wins: int
    faults: int


def add(connection: Connection, tallies: list[Tally]) -> None:
    connection.executemany(
        """
        INSERT INTO tallies VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (pool_id, player_id, seed, tournament_id, rated) DO UPDATE SET
            games = games + excluded.games,
            matches = matches + excluded.matches,
            score = score + excluded.score,
            wins = wins + excluded.wins,
            faults = faults + excluded.faults
        """,
        tallies,
    )


def totals(store: Store, pool: Pool, tournament_id: int | None = None) -> list[dict[str, Any]]:
    """A row for each player, over a pool's rated games or over all of one tournament's.

    Games on one seed share their luck, so each seed is one block of `BlockSums`.
    """
    chosen = "rated" if tournament_id is None else f"tournament_id = {tournament_id:d}"
    return store.rows(
        f"""
        WITH blocks AS (
            SELECT player_id, sum(games) AS games, sum(matches) AS matches, sum(score) AS score,
                sum(wins) AS wins, sum(faults) AS faults
            FROM tallies WHERE pool_id = ? AND {chosen} GROUP BY player_id, seed
        ), sums AS (
            SELECT player_id, count(*) AS blocks, sum(games) AS games, sum(matches) AS matches,
                sum(score) AS score, sum(wins) AS wins, sum(faults) AS faults,
                sum(score * score) AS score_squared, sum(score * matches) AS score_by_matches,
                sum(matches * matches) AS matches_squared
            FROM blocks GROUP BY player_id
        )
        SELECT sums.*, name, fingerprint, is_person, mu, sigma
        FROM sums JOIN players ON players.id = sums.player_id
        LEFT JOIN ratings ON ratings.player_id = sums.player_id AND ratings.pool_id = ?
        """,
        [pool.id, pool.id],
    )


def match_the_games(store: Store) -> bool:
    """Whether the totals are what the games add up to."""
    from_games = """
        SELECT pool_id, player_id, seed, tournament_id, unrated_because IS NULL AS rated,
            count(DISTINCT id), sum(played), sum(scored), sum(wins), sum(faults)
        FROM games JOIN seats ON seats.game_id = id JOIN (
            SELECT game_id, seat, count(*) AS played, sum(score) AS scored, sum(won) AS wins,
                (SELECT count(*) FROM faults
                 WHERE game_id = matches.game_id AND seat = matches.seat) AS faults
            FROM matches GROUP BY game_id, seat
        ) USING (game_id, seat)
        GROUP BY pool_id, player_id, seed, tournament_id, rated
    """
    stored = "SELECT * FROM tallies"
    return not any(
        store.value(f"SELECT count(*) FROM ({one} EXCEPT {other})")
        for one, other in ((from_games, stored), (stored, from_games))
    )
