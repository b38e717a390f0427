"""People's games by their seed, and the games that friends' result files hold."""

from typing import Final

from players.entrant import Definition
from players.roster import HUMAN
from rulesets.errors import name_key
from tourney.core.record import GameRecord, LegRecord
from tourney.core.schedule import Fixture, Leg, Plan, Race, RoundRobin
from tourney.store import pools, results, tournaments
from tourney.store.connection import Store, insert_sql
from tourney.store.pools import Pool

# A friend's fingerprint, and the `source` of a friend and of their tournaments.
FRIEND: Final = "friend"
# By way of the seeds that people have seen, since few of a database's games have a person in them.
_PEOPLES_SEATS: Final = """
    players CROSS JOIN seen_seeds ON seen_seeds.player_id = players.id AND is_person
    CROSS JOIN games USING (tournament_id, number, seed)
    CROSS JOIN seats ON game_id = games.id AND seats.player_id = players.id
        AND imported_from IS NULL
"""


def peoples_seats(store: Store, pool: Pool, seed: int) -> list[tuple[int, int]]:
    """Each as its game's id and the seat, in the order stored."""
    return store.tuples(
        f"SELECT game_id, seat FROM {_PEOPLES_SEATS}"
        " WHERE ruleset = ? AND seen_seeds.seed = ? AND pool_id = ? ORDER BY game_id, seat",
        [pool.ruleset, seed, pool.id],
    )


def seeds_finished(store: Store, name: str | None, below: int) -> list[tuple[str, int, str]]:
    """Of the whole games played here by that person or by any: the ruleset, seed and time begun."""
    return store.tuples(
        f"SELECT ruleset, games.seed, created_at FROM {_PEOPLES_SEATS}"
        " CROSS JOIN tournaments ON tournaments.id = tournament_id"
        " WHERE players.source IS NULL AND name_key = coalesce(?, name_key)"
        " AND seen_seeds.seed BETWEEN 0 AND ? AND start IS NULL",
        [name and name_key(name), below],
    )


def latest_played(store: Store) -> int | None:
    """The id of the last whole game that a person played here."""
    sql = (
        f"SELECT max(game_id) FROM {_PEOPLES_SEATS} WHERE players.source IS NULL AND start IS NULL"
    )
    game_id: int | None = store.value(sql)
    return game_id


def latest_begun(store: Store, ruleset: str) -> tuple[Pool, int] | None:
    """The pool and the seed of the last whole game that a person sat down to here."""
    rows = store.rows(
        "SELECT pool_id, seen_seeds.seed FROM seen_seeds"
        " JOIN entrants USING (tournament_id, player_id)"
        " JOIN tournaments ON id = tournament_id WHERE ruleset = ? AND casual AND source IS NULL"
        " AND id NOT IN (SELECT tournament_id FROM starts) ORDER BY id DESC LIMIT 1",
        [ruleset],
    )
    return (pools.get(store, rows[0]["pool_id"]), rows[0]["seed"]) if rows else None


def add_friends_game(store: Store, leg: Leg, record: LegRecord) -> int:
    """As an imported casual game, which is never rated. Its one person is the friend."""
    (friend,) = [each for each in leg.entrants if each.is_person]
    seats = len(leg.entrants)
    kind = Race if seats == 1 else RoundRobin
    design = kind(players=seats, seats=seats, games=1, seeds=(leg.seed,))
    builtins = {e.name: {"kind": e.kind, **e.settings} for e in leg.entrants if not e.is_person}
    definitions = tuple(Definition(*each) for each in builtins.items())
    plan = Plan(leg.ruleset, leg.options, leg.entrants, design, 0, definitions, casual=True)
    game = GameRecord(Fixture(1, leg.seed, leg.entrants, (leg,)), [record], "it is a friend's game")
    with store.writing() as connection:
        tournament, player = tournaments.create(store, plan), tournaments.player_id(store, friend)
        connection.execute("UPDATE tournaments SET source = ? WHERE id = ?", [FRIEND, tournament])
        sql = "UPDATE players SET source = ?, kind = ? WHERE id = ?"
        connection.execute(sql, [FRIEND, HUMAN, player])
        connection.execute(
            insert_sql("seen_seeds", "player_id, ruleset, seed, tournament_id, number"),
            (player, leg.ruleset, leg.seed, tournament, 1),
        )
        return results.add_games(store, tournament, [game])[0]
