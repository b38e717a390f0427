"""List and search the stored games. Pages go by key, so a far page costs no more to read."""

from collections.abc import Iterator
from heapq import merge
from itertools import groupby
from operator import attrgetter
from typing import Any, Final, NamedTuple

from players.entrant import rated_name
from rulesets import get_ruleset, ruleset_names
from rulesets.errors import InputError, name_key, pick
from tourney.store import games, tournaments
from tourney.store.challenges import FRIEND
from tourney.store.connection import Store
from tourney.store.games import StoredGame
from tourney.util.text import with_version

_OTHERS: Final = "SELECT 1 FROM seats AS other WHERE other.game_id = games.id"
_OWN: Final = "game_id = games.id AND seat = seats.seat"
_SPOILER: Final = f"""
    (SELECT source FROM tournaments WHERE id = games.tournament_id) IS '{FRIEND}' AND NOT EXISTS (
        SELECT 1 FROM players AS own
        CROSS JOIN seen_seeds AS seen ON seen.player_id = own.id AND seen.seed = games.seed
        CROSS JOIN games AS played
            ON (played.tournament_id, played.number) = (seen.tournament_id, seen.number)
        WHERE own.is_person AND own.source IS NULL AND played.pool_id = games.pool_id
            AND (SELECT source FROM tournaments WHERE id = played.tournament_id) IS NULL
    )
"""


class Result(NamedTuple):
    """A condition on a game and on one of its seats: the chosen player's, or else any."""

    sql: str
    needs_player: bool = False


RESULTS: Final = {
    "any result": Result("1"),
    "first place": Result("seats.rank = 1", needs_player=True),
    "not first": Result("seats.rank > 1", needs_player=True),
    "last place": Result(
        f"seats.rank > 1 AND NOT EXISTS ({_OTHERS} AND other.rank > seats.rank)", needs_player=True
    ),
    "drawn": Result(
        f"seats.rank = 1 AND EXISTS ({_OTHERS} AND other.rank = 1 AND other.seat != seats.seat)"
    ),
    "run won": Result(
        "pool_id IN (SELECT id FROM pools WHERE ruleset IN ({races}))"
        f" AND EXISTS (SELECT 1 FROM matches WHERE {_OWN} AND won)"
    ),
    # The first condition passes over most games without reading their seats.
    "with faults": Result(
        "EXISTS (SELECT 1 FROM faults WHERE game_id = games.id)"
        f" AND EXISTS (SELECT 1 FROM faults WHERE {_OWN})"
    ),
    "unrated": Result("unrated_because IS NOT NULL"),
}


class Filter(NamedTuple):
    tournament: int | None = None
    player: int | None = None
    result: str = "any result"
    hides_spoilers: bool = False  # leave out friends' games on seeds that nobody here has finished


def page(
    store: Store, chosen: Filter, size: int, beyond: int | None = None, older: bool = True
) -> list[StoredGame]:
    """The games next to the id `beyond`, or else those at one end. The latest is first."""
    key, source = _source(chosen)
    past, order = ("<", "DESC") if older else (">", "ASC")
    start = "" if beyond is None else f"AND {key} {past} {beyond:d}"
    sql = f"SELECT DISTINCT {key} FROM {source} {start} ORDER BY {key} {order} LIMIT ?"
    return games.with_ids(store, store.column(sql, [size]))[::-1]


def players(store: Store) -> list[dict[str, Any]]:
    """The id, name and fingerprint of each that has played, by name."""
    return store.rows(
        "SELECT id, name, fingerprint FROM players"
        " WHERE EXISTS (SELECT 1 FROM seats WHERE player_id = players.id) ORDER BY name_key, id"
    )


def tournament_ids(store: Store) -> list[int]:
    """The latest first."""
    return store.column("SELECT id FROM tournaments WHERE NOT casual ORDER BY id DESC")


def search(
    store: Store, tournament: int | None, player: str | None, result: str
) -> Iterator[StoredGame]:
    """In the order rated. A name stands for all its versions, and `NAME #abc123` for one."""
    if tournament is not None:
        tournaments.get(store, tournament)
    spellings = {each.replace(" ", "-"): each for each in RESULTS}
    typed = pick("result", "-".join(result.split()), spellings)
    if RESULTS[spellings[typed]].needs_player and player is None:
        raise InputError(f"{typed} is of one player; name it with -p")
    ids = [None] if player is None else ids_named(store, player)
    found = [_all(store, Filter(tournament, each, spellings[typed])) for each in ids]
    by_id = attrgetter("id")
    return (next(same) for _, same in groupby(merge(*found, key=by_id), by_id))


def ids_named(store: Store, given: str) -> list[int]:
    known, given = players(store), rated_name(given)
    for each in known:
        if name_key(given) == name_key(with_version(each["name"], each["fingerprint"])):
            return [each["id"]]
    name = pick("player", given, [each["name"] for each in known])
    return [each["id"] for each in known if name_key(each["name"]) == name_key(name)]


def _all(store: Store, chosen: Filter) -> Iterator[StoredGame]:
    last, size = 0, 1
    while found := page(store, chosen, size, last, older=False):
        yield from reversed(found)
        last, size = found[0].id, games.next_page_size(found)


def _source(chosen: Filter) -> tuple[str, str]:
    """The key, and the tables with their conditions. The first table's index gives the order."""
    races = ", ".join(f"'{name}'" for name in ruleset_names() if get_ruleset(name).is_race)
    conditions = ["seats.game_id = games.id", RESULTS[chosen.result].sql.format(races=races)]
    key, tables = "games.id", "games CROSS JOIN seats"
    if chosen.hides_spoilers:
        conditions.append(f"NOT ({_SPOILER})")
    if chosen.player is not None:
        conditions.append(f"player_id = {chosen.player:d}")
    if chosen.tournament is not None:
        conditions.append(f"tournament_id = {chosen.tournament:d}")
    elif chosen.player is not None:
        key, tables = "seats.game_id", "seats CROSS JOIN games"
    return key, f"{tables} WHERE {' AND '.join(conditions)}"
