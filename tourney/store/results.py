"""Store finished games, each with its matches and its rating changes, all or nothing."""

import json
from collections.abc import Sequence
from sqlite3 import Connection
from typing import Final

from players.entrant import Entrant
from rulesets.seeds import NUMBERS
from tourney.core.record import GameRecord, SeatRecord, StoredLegId, ranks
from tourney.core.schedule import Fixture
from tourney.stats.ratings import Rating, rate_latecomer, rate_with_returning
from tourney.store import copies, fair_play, pools, races_against, real_runs, tallies
from tourney.store.connection import Store, insert_sql, now
from tourney.util.text import printable

PLAYER_CHANGED: Final = "a built-in player changed while it was unfinished"


def has_game(store: Store, tournament_id: int, number: int) -> bool:
    sql = "SELECT 1 FROM games WHERE tournament_id = ? AND number = ?"
    return bool(store.value(sql, [tournament_id, number]))


def numbers(store: Store, tournament_id: int) -> list[int]:
    """Of its finished games."""
    sql = "SELECT number FROM games WHERE tournament_id = ?"
    return [row["number"] for row in store.rows(sql, [tournament_id])]


def add_games(
    store: Store, tournament_id: int, games: Sequence[GameRecord], *, played_elsewhere: bool = False
) -> list[int]:
    """The new games' ids. Ratings are read under the write lock, as others may share the pool."""
    with store.writing() as connection:
        writer = _Writer(store, connection, tournament_id)
        writer.has_todays_rules |= played_elsewhere  # those of its pool, when it was played
        game_ids = [writer.add(game) for game in games]
        writer.finish()
        return game_ids


def reason_not_to_rate(store: Store, tournament_id: int, fixture: Fixture) -> str | None:
    """Why an unfinished game would not be rated if it ended now."""
    with store.reading() as connection:
        writer = _Writer(store, connection, tournament_id)
        raced = [] if fixture.against is None else [StoredLegId(fixture.against, 0)]
        return writer.reason_not_to_rate(fixture, copies.precedent(store, writer.pool_id, raced))


def _lineup(fixture: Fixture, players: list[int]) -> str:
    """In a race nobody has a neighbour, so the order of the entrants is no difference."""
    is_race = len(fixture.legs) > 1 or fixture.against
    return ",".join(map(str, sorted(players) if is_race else players))


class _Writer:
    """Plain SQL, because the library's table methods would cost more than playing the game."""

    def __init__(self, store: Store, connection: Connection, tournament_id: int) -> None:
        self.store = store
        self.sql = connection
        self.tournament_id = tournament_id
        self.pool_id = store.value("SELECT pool_id FROM tournaments WHERE id = ?", [tournament_id])
        pool = pools.get(store, self.pool_id)
        self.is_real, self.has_todays_rules = pool.is_real, pool.has_todays_rules
        has_seeds, self.only = connection.execute(
            "SELECT game_seeds != '[]', json_extract(race_against, '$.only') FROM tournaments"
            " WHERE id = ?",
            [tournament_id],
        ).fetchone()
        self.has_typed_seeds = has_seeds and pool.seed_format is not NUMBERS
        self.tally = tallies.Tally(store, self.pool_id, tournament_id)
        # Both are read as players come up, since a few games have few of a large field.
        self._player_ids: dict[tuple[str, str], int] = {}
        self._ratings: dict[int, Rating] = {}
        self._rated: set[int] = set()

    def add(self, game: GameRecord) -> int:
        fixture, seats = game.fixture, game.seats
        players, people = self.players_in(fixture)
        lineup = _lineup(fixture, players)
        copied = {index: leg.source for index, leg in enumerate(game.legs) if leg.source}
        earlier = copies.precedent(self.store, self.pool_id, copied.values())
        if copied:
            sources = [leg.source for leg in game.legs for _ in leg.seats]
            seats = list(map(earlier.marked, players, seats, sources))
        if fixture.against is not None:
            people.add(players[-1])
        # An imported run counts with no rival, and so it moves no rating.
        is_import = len(seats) == 1 and seats[0].imported_from is not None
        unrated = game.unrated_because
        if not unrated and not is_import:
            unrated = self.reason_not_to_rate(fixture, earlier)
        row = (self.tournament_id, fixture.number, self.pool_id, fixture.seed, lineup, unrated)
        columns = "tournament_id, number, pool_id, seed, lineup, unrated_because, finished_at"
        game_id = self.sql.execute(
            insert_sql("games", f"{columns}, start, open_seat"),
            (*row, now(), fixture.start, fixture.open_seat),
        ).lastrowid
        assert game_id is not None
        self.sql.executemany(
            insert_sql("legs", "game_id, leg, actions, log"),
            [(game_id, index, leg.actions, leg.log) for index, leg in enumerate(game.legs)],
        )
        for index, source in copied.items():
            sql = insert_sql("copied_legs", "game_id, leg, source_game, source_leg")
            self.sql.execute(sql, (game_id, index, *source))
        seat_ranks = ranks([seat.result for seat in seats])
        for index, seat in enumerate(seats):
            self._add_seat(game_id, index, players[index], seat_ranks[index], seat)
        self.tally.enter(fixture, players, seat_ranks, seats, rated=unrated is None)
        if self.is_real:
            real_runs.finish(self.sql, game_id, self.tournament_id, game)
        if unrated is None and self.is_real:
            merit, others = real_runs.merits(self.store, game_id)
            before = self._ratings_of([*players, *others])
            self._rate(game_id, rate_latecomer(players[0], merit, others, before))
        elif unrated is None and is_import:
            self._rate(game_id, self._ratings_of(players))
        elif unrated is None:
            returning = {
                each for each, seat in zip(players, seats, strict=True) if seat.raced_before
            }
            before = self._ratings_of(players)
            self._rate(game_id, rate_with_returning(players, seat_ranks, before, people, returning))
        if fixture.is_costly or self.is_real:
            for table in ("journal", "positions"):
                self.sql.execute(
                    f"DELETE FROM {table} WHERE tournament_id = ? AND number = ?",
                    [self.tournament_id, fixture.number],
                )
        return game_id

    def finish(self) -> None:
        """The totals and the ratings are written once for all the games."""
        self.tally.write(self.sql)
        self.sql.executemany(
            insert_sql("ratings", "pool_id, player_id, mu, sigma", "REPLACE"),
            [(self.pool_id, player, *self._ratings[player]) for player in self._rated],
        )

    def players_in(self, fixture: Fixture) -> tuple[list[int], set[int]]:
        """Their ids by seat, and those of the people among them who play here."""
        players = list(map(self._id_of, fixture.entrants))
        people = {self._id_of(each) for each in fixture.entrants if each.is_person}
        if fixture.against is not None:
            players.append(races_against.person_of(self.store, fixture.against).player_id)
        return players, people

    def reason_not_to_rate(self, fixture: Fixture, earlier: copies.Precedent) -> str | None:
        players, people = self.players_in(fixture)
        if fixture.start is not None:
            return "it began at a chosen start"
        if not self.has_todays_rules:
            return "the rules changed while it was unfinished"
        if any(each.has_changed for each in fixture.entrants):
            return PLAYER_CHANGED
        if len(set(players)) == 1 and not (self.is_real or fixture.against):
            return "the player had no rival"
        if people and fair_play.has_hint(self.store, self.tournament_id, fixture.number):
            return fair_play.HINT_USED
        if people and fair_play.has_undo(self.store, self.tournament_id, fixture.number):
            return "a move was taken back"
        for person in people:
            if self.sql.execute(
                "SELECT 1 FROM seen_seeds WHERE player_id = ? AND ruleset = ? AND seed = ?"
                " AND (tournament_id, number) != (?, ?)",
                [person, fixture.legs[0].ruleset, fixture.seed, self.tournament_id, fixture.number],
            ).fetchone():
                return fair_play.SEEN_BEFORE
        if fixture.against is not None:
            if self.only:
                return "the imported runs were chosen by their result"
            if reason := races_against.person_of(self.store, fixture.against).unrated_because:
                return reason
        elif people and self.has_typed_seeds:
            return "the seed may be known from the real game"
        if earlier.racers.issuperset(players):
            if fixture.against is None:
                return "its runs were reused, and had been rated before"
            return "the same players were rated against that run before"
        repeated = self.sql.execute(
            "SELECT 1 FROM games"
            " WHERE pool_id = ? AND seed = ? AND lineup = ? AND unrated_because IS NULL",
            [self.pool_id, fixture.seed, _lineup(fixture, players)],
        ).fetchone()
        return "the same players, seats and seed were rated before" if repeated else None

    def _id_of(self, entrant: Entrant) -> int:
        if (identity := entrant.identity) not in self._player_ids:
            sql = "SELECT id FROM players WHERE name_key = ? AND fingerprint = ?"
            (self._player_ids[identity],) = self.sql.execute(sql, identity).fetchone()
        return self._player_ids[identity]

    def _ratings_of(self, players: Sequence[int]) -> dict[int, Rating]:
        for player in players:
            if player not in self._ratings:
                sql = "SELECT mu, sigma FROM ratings WHERE pool_id = ? AND player_id = ?"
                stored = self.sql.execute(sql, (self.pool_id, player)).fetchone()
                self._ratings[player] = Rating(*stored or ())
        return {player: self._ratings[player] for player in players}

    def _add_seat(self, game_id: int, index: int, player: int, rank: int, seat: SeatRecord) -> None:
        effort = (seat.decisions, seat.seconds, seat.waited, seat.forfeited)
        marks = (seat.imported_from, seat.raced_before, seat.counted_before)
        columns = "game_id, seat, player_id, score, rank, decisions, seconds, waited, forfeited"
        self.sql.execute(
            insert_sql("seats", f"{columns}, imported_from, raced_before, counted_before"),
            (game_id, index, player, seat.result.score, rank, *effort, *marks),
        )
        self.sql.executemany(
            insert_sql("matches", "game_id, seat, number, score, won, details"),
            [
                (game_id, index, number, score, int(won), json.dumps(details) if details else None)
                for number, (score, won, details) in enumerate(seat.result.matches, start=1)
            ],
        )
        for step, kind, message, replaced in seat.faults:
            self.sql.execute(
                insert_sql("faults", "game_id, seat, step, kind, message, replaced"),
                (game_id, index, step, kind, printable(message), replaced),
            )
        for step, kind, value in seat.notes:
            self.sql.execute(
                insert_sql("notes", "game_id, seat, step, kind, value"),
                (game_id, index, step, kind, json.dumps(value)),
            )

    def _rate(self, game_id: int, after: dict[int, Rating]) -> None:
        self.sql.executemany(
            insert_sql("rating_changes", "game_id, player_id, mu_before, sigma_before, mu, sigma"),
            [(game_id, player, *self._ratings[player], *new) for player, new in after.items()],
        )
        self._rated.update(after)
        self._ratings.update(after)
