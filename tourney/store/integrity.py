"""What `verify` asks of the database.

The running totals are worked out afresh from the games, by other means than those that keep them.
"""

from itertools import zip_longest
from math import isclose
from typing import Any, Final

from tourney.stats.field_size import MOST_IN_A_SMALL_FIELD
from tourney.stats.ratings import Rating
from tourney.store import tallies
from tourney.store.calls import CALLS_OF_LEGS, SPEND_SUMS
from tourney.store.connection import Store
from tourney.store.pools import COUNTED_SEAT, WHOLE_POOL
from tourney.store.tallies import NO_RIVAL, Columns

# `scoped` has each game under its tournament, and again under the whole pool if it was rated.
_VIEWS: Final = f"""
    WITH scoped AS (
        SELECT id AS game_id, pool_id, tournament_id AS scope, tournament_id, number, seed,
            unrated_because IS NULL AS rated FROM games
        UNION ALL
        SELECT id, pool_id, {WHOLE_POOL}, tournament_id, number, seed, 1 FROM games
        WHERE unrated_because IS NULL
    ), counted AS (
        SELECT seats.*, NOT EXISTS (
            SELECT 1 FROM starts
            WHERE tournament_id = games.tournament_id AND number = games.start AND change != ''
        ) AS is_scored FROM seats JOIN games ON games.id = game_id WHERE {COUNTED_SEAT}
    ), played AS (
        SELECT game_id, seat, player_id, rank, decisions, seconds, is_scored,
            raced_before, counted_before,
            sum(matches.score) AS score, count(*) AS matches, sum(won * is_scored) AS wins
        FROM counted JOIN matches USING (game_id, seat) GROUP BY game_id, seat
    ), paired AS (
        SELECT * FROM played WHERE is_scored
            AND game_id NOT IN (SELECT game_id FROM seats WHERE seat = {MOST_IN_A_SMALL_FIELD})
    ), lines AS (
        SELECT game_id, player_id, {NO_RIVAL} AS rival_id, score, matches,
            NOT counted_before AS is_new
        FROM played WHERE is_scored
        UNION ALL
        SELECT game_id, one.player_id, other.player_id, one.score - other.score, one.matches,
            NOT (one.raced_before AND other.raced_before)
        FROM paired AS one JOIN paired AS other USING (game_id)
        WHERE one.player_id < other.player_id
    )
"""
_ONCE: Final = f"(scope != {WHOLE_POOL} OR NOT counted_before)"
_BLOCK_SUMS: Final = """
    count(*), sum(score), sum(matches),
    sum(score * score), sum(score * matches), sum(matches * matches)
"""
# From `tallies`, which is itself checked against the games.
_BLOCKS: Final = f"""(
    SELECT pool_id, tournament_id AS scope, player_id, rival_id,
        sum(score) AS score, sum(matches) AS matches FROM tallies GROUP BY 1, 2, 3, 4, seed
    UNION ALL
    SELECT pool_id, {WHOLE_POOL}, player_id, rival_id, sum(score), sum(matches)
    FROM tallies WHERE rated GROUP BY 1, 3, 4, seed
)"""
# For each set of columns: its sums, and the rows that they are over.
_AFRESH: Final = {
    tallies.SEEDS: (
        "sum(score), sum(matches)",
        "(SELECT pool_id, scope, seed, rated AND is_new AS rated, player_id, rival_id, score,"
        f" matches FROM lines JOIN scoped USING (game_id) WHERE scope != {WHOLE_POOL})",
    ),
    tallies.SCORES: (_BLOCK_SUMS, f"{_BLOCKS} WHERE rival_id = {NO_RIVAL}"),
    tallies.LEADS: (_BLOCK_SUMS, f"{_BLOCKS} WHERE rival_id != {NO_RIVAL}"),
    tallies.EFFORT: (
        "count(DISTINCT game_id), count(*), sum(wins), sum(decisions), total(seconds)",
        f"played JOIN scoped USING (game_id) WHERE {_ONCE}",
    ),
    tallies.FORFEITS: (
        "count(*)",
        f"counted JOIN scoped USING (game_id) WHERE forfeited AND {_ONCE}",
    ),
    tallies.SPEND: (
        SPEND_SUMS,
        f"{CALLS_OF_LEGS} JOIN scoped USING (tournament_id, number)"
        " JOIN (SELECT game_id, seat AS leg, counted_before FROM seats) USING (game_id, leg)"
        f" WHERE {_ONCE}",
    ),
    tallies.FAULTS: (
        "count(*), sum(replaced)",
        f"faults JOIN counted USING (game_id, seat) JOIN scoped USING (game_id) WHERE {_ONCE}",
    ),
    tallies.OUTCOMES: (
        "sum(rank < its_rank), sum(rank = its_rank), sum(rank > its_rank)",
        "paired JOIN (SELECT game_id, player_id AS rival_id, rank AS its_rank,"
        " raced_before AS it_raced_before FROM paired)"
        " USING (game_id) JOIN scoped USING (game_id) WHERE player_id < rival_id"
        f" AND (scope != {WHOLE_POOL} OR NOT (raced_before AND it_raced_before))",
    ),
}


def damage(store: Store) -> str | None:
    """The first fault that SQLite finds in the file."""
    finding = store.value("PRAGMA integrity_check(1)")
    return None if finding == "ok" else " ".join(finding.splitlines())


def broken_references(store: Store) -> list[tuple[str, str]]:
    """Each table that refers to missing rows, with the table that lacks them."""
    return sorted({(row["table"], row["parent"]) for row in store.rows("PRAGMA foreign_key_check")})


def games_without_seats(store: Store) -> list[int]:
    return store.column("SELECT id FROM games EXCEPT SELECT game_id FROM seats")


def stored_ratings(store: Store) -> list[tuple[int, int, str, Rating]]:
    """Each with the ids of its pool and its player, and the player's name."""
    return [
        (row["pool_id"], row["player_id"], row["name"], Rating(row["mu"], row["sigma"]))
        for row in store.rows("SELECT * FROM ratings JOIN players ON players.id = player_id")
    ]


def wrong_totals(store: Store) -> list[str]:
    """The tables of totals that are not what the games add up to."""
    return list(dict.fromkeys(each.table for each in _AFRESH if not _agrees(store, each)))


def _agrees(store: Store, columns: Columns) -> bool:
    sums, source = _AFRESH[columns]
    keys = ", ".join(columns.keys)
    by = f"pool_id, scope, {keys}"
    with store.reading() as connection:
        afresh = connection.execute(
            f"{_VIEWS} SELECT {by}, {sums} FROM {source} GROUP BY {by} ORDER BY {by}"
        )
        stored = connection.execute(
            f"SELECT pool_id, tournament_id AS scope, {keys}, {', '.join(columns.sums)}"
            f" FROM {columns.table} WHERE {' OR '.join(columns.sums)} ORDER BY {by}"
        )
        return all(_same(one, other) for one, other in zip_longest(afresh, stored))


def _same(one: tuple[Any, ...] | None, other: tuple[Any, ...] | None) -> bool:
    """Sums of seconds and costs depend, in their last places, on the order of adding."""
    if one is None or other is None:
        return False
    return one == other or all(
        isclose(a, b) if isinstance(a, float) and isinstance(b, float) else a == b
        for a, b in zip(one, other, strict=True)
    )
