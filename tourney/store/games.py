"""Read stored games back."""

import json
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import groupby
from operator import itemgetter
from typing import Any, Final, NamedTuple

from rulesets.errors import InputError
from rulesets.game import MatchResult
from rulesets.seeds import SeedFormat
from tourney.stats.field_size import is_large
from tourney.stats.ratings import Rating
from tourney.store.connection import Store
from tourney.store.versions import seated_name

_PAGE: Final = 500
_SEATS_A_PAGE: Final = 2_000


@dataclass(frozen=True)
class StoredSeat:
    player_id: int
    name: str
    is_person: bool
    score: int
    rank: int
    # The player's, so the same for each seat that it holds. None in an unrated game.
    before: Rating | None
    after: Rating | None
    forfeited: bool = False
    fingerprint: str = ""
    imported_from: int | None = None  # as in a `SeatRecord`

    @property
    def score_text(self) -> str:
        return "forfeit" if self.forfeited else str(self.score)


@dataclass(frozen=True)
class StoredGame:
    id: int
    tournament_id: int
    casual: bool
    number: int
    pool_id: int
    seed: int
    unrated_because: str | None
    finished_at: str
    seats: tuple[StoredSeat, ...]
    start: int | None = None  # its index among the tournament's starts, if it began at one

    def few_seats(self, best: int, players: Collection[int | None] = ()) -> Sequence[StoredSeat]:
        """All, but of a large race only so many of the best and those players', best first."""
        if not is_large(len(self.seats)):
            return self.seats
        ranked = sorted(self.seats, key=lambda seat: seat.rank)
        return ranked[:best] + [seat for seat in ranked[best:] if seat.player_id in players]

    def to_json(self, seed_format: SeedFormat, hides_seed: bool = False) -> dict[str, Any]:
        return {
            "id": self.id,
            "tournament": None if self.casual else self.tournament_id,
            "seats": [seat.name for seat in self.seats],
            "scores": [seat.score for seat in self.seats],
            "ranks": [seat.rank for seat in self.seats],
            "forfeited": [seat.forfeited for seat in self.seats],
            "seed": None if hides_seed else self.seed,
            "seed_text": None if hides_seed else seed_format.text(self.seed),
            "rated": self.unrated_because is None,
            "imported": [seat.imported_from is not None for seat in self.seats],
        }


def get(store: Store, game_id: int) -> StoredGame:
    latest = latest_id(store)
    found = with_ids(store, [game_id]) if 0 < game_id <= latest else []
    if not found:
        known = f"the latest is {latest}" if latest else f"{store.path} holds none"
        raise InputError(f"there is no game {game_id}; {known}")
    return found[0]


def with_ids(store: Store, ids: Sequence[int]) -> list[StoredGame]:
    """In the order rated."""
    found: list[StoredGame] = []
    chosen, left, size = "id IN (SELECT value FROM json_each(?))", sorted(ids), 1
    while left:
        found += (page := _select(store, chosen, [json.dumps(left[:size])], size))
        left, size = left[size:], next_page_size(page)
    return found


def ids(store: Store) -> list[int]:
    return store.column("SELECT id FROM games ORDER BY id")


class Summary(NamedTuple):
    rated: int
    tournaments: list[int]
    people: list[str]


def summary(store: Store, game_ids: Sequence[int]) -> Summary:
    chosen, given = "games.id IN (SELECT value FROM json_each(?))", [json.dumps(game_ids)]
    rows = store.rows(f"SELECT tournament_id, unrated_because FROM games WHERE {chosen}", given)
    people = store.column(
        "SELECT DISTINCT name FROM games JOIN seats ON game_id = games.id"
        f" JOIN players ON players.id = player_id WHERE is_person AND {chosen} ORDER BY name",
        given,
    )
    return Summary(
        sum(row["unrated_because"] is None for row in rows),
        sorted({row["tournament_id"] for row in rows}),
        people,
    )


def latest_id(store: Store) -> int:
    return int(store.value("SELECT coalesce(max(id), 0) FROM games"))


def game_count(store: Store) -> int:
    return int(store.value("SELECT count(*) FROM games"))


def latest_of(store: Store, tournament_id: int, most: int) -> list[StoredGame]:
    """The tournament's last games in the order of its schedule, the latest first."""
    sql = "SELECT id FROM games WHERE tournament_id = ? ORDER BY number DESC LIMIT ?"
    return [get(store, game_id) for game_id in store.column(sql, [tournament_id, most])]


def id_of(store: Store, tournament_id: int, number: int) -> int | None:
    """None while that game of the schedule is unfinished."""
    sql = "SELECT id FROM games WHERE tournament_id = ? AND number = ?"
    game_id: int | None = store.value(sql, [tournament_id, number])
    return game_id


def in_rated_order(store: Store, tournament_id: int | None = None) -> Iterator[StoredGame]:
    """A page at a time, so that memory stays flat."""
    chosen = "" if tournament_id is None else f" AND tournament_id = {tournament_id:d}"
    last, size = 0, 1
    while page := _select(store, f"id > ?{chosen}", [last], size):
        yield from page
        last, size = page[-1].id, next_page_size(page)


def next_page_size(page: Sequence[StoredGame]) -> int:
    """A race can have hundreds of seats, so pages of such games are short."""
    return max(1, min(_SEATS_A_PAGE // max((len(e.seats) for e in page), default=1), _PAGE))


def legs(store: Store, game_id: int) -> list[tuple[list[str], bytes]]:
    """Each leg's actions and packed log."""
    rows = store.rows("SELECT * FROM legs WHERE game_id = ? ORDER BY leg", [game_id])
    return [(row["actions"].splitlines(), row["log"]) for row in rows]


def leg(store: Store, game_id: int, index: int) -> tuple[list[str], bytes]:
    """One of those. Raises `LookupError` if it is missing."""
    row = store.rows("SELECT * FROM legs WHERE game_id = ? AND leg = ?", [game_id, index])[0]
    return row["actions"].splitlines(), row["log"]


def identities(store: Store, game_id: int) -> tuple[tuple[str, str], ...]:
    """Its players by seat, each as an `Entrant.identity`."""
    sql = "SELECT name_key, fingerprint FROM seats JOIN players ON id = player_id"
    return tuple(store.tuples(f"{sql} WHERE game_id = ? ORDER BY seat", [game_id]))


def matches(store: Store, game_id: int) -> list[tuple[MatchResult, ...]]:
    """By seat."""
    rows = store.rows("SELECT * FROM matches WHERE game_id = ? ORDER BY seat, number", [game_id])
    return [
        tuple(
            MatchResult(row["score"], bool(row["won"]), json.loads(row["details"] or "null"))
            for row in of_seat
        )
        for _, of_seat in groupby(rows, itemgetter("seat"))
    ]


def results_digest(store: Store, tournament_id: int) -> str:
    """A digest of each game's seed and moves, which decide its result."""
    digest = sha256()
    with store.reading() as connection:
        for row in connection.execute(
            "SELECT number, seed, actions FROM games JOIN legs ON game_id = id"
            " WHERE tournament_id = ? ORDER BY number, leg",
            [tournament_id],
        ):
            digest.update(json.dumps(row).encode())
    return digest.hexdigest()[:16]


def _select(store: Store, condition: str, parameters: list[Any], most: int) -> list[StoredGame]:
    sql = f"""
        SELECT page.*, casual, seats.player_id, name, fingerprint, is_person, score, rank,
            forfeited, imported_from, mu_before, sigma_before, mu, sigma,
            (
                SELECT min(is_stored_version) FROM entrants
                WHERE tournament_id = page.tournament_id AND player_id = seats.player_id
            ) AS is_stored_version
        FROM (
            SELECT id, tournament_id, number, pool_id, seed, unrated_because, finished_at, start
            FROM games WHERE {condition} ORDER BY id LIMIT {most:d}
        ) AS page
        JOIN tournaments ON tournaments.id = tournament_id
        JOIN seats ON seats.game_id = page.id
        JOIN players ON players.id = seats.player_id
        LEFT JOIN rating_changes USING (game_id, player_id)
        ORDER BY page.id, seat
    """
    rows = store.rows(sql, parameters)
    return [_game(list(of_game)) for _, of_game in groupby(rows, itemgetter("id"))]


def _game(rows: list[dict[str, Any]]) -> StoredGame:
    game = rows[0]
    return StoredGame(
        id=game["id"],
        tournament_id=game["tournament_id"],
        casual=bool(game["casual"]),
        number=game["number"],
        pool_id=game["pool_id"],
        seed=game["seed"],
        unrated_because=game["unrated_because"],
        finished_at=game["finished_at"],
        seats=tuple(_seat(row) for row in rows),
        start=game["start"],
    )


def _seat(row: dict[str, Any]) -> StoredSeat:
    rated = row["mu"] is not None
    return StoredSeat(
        player_id=row["player_id"],
        name=seated_name(row),
        is_person=bool(row["is_person"]),
        score=row["score"],
        rank=row["rank"],
        before=Rating(row["mu_before"], row["sigma_before"]) if rated else None,
        after=Rating(row["mu"], row["sigma"]) if rated else None,
        forfeited=bool(row["forfeited"]),
        fingerprint=row["fingerprint"],
        imported_from=row["imported_from"],
    )
