"""Store another database's finished games in this one, each all or nothing.

They are rated and totalled by the code that stores any game. No rating, total, definition or file
of a bot is taken over, so nothing of the other database's can ever be run or called from here.
"""

import json
import re
from collections import defaultdict
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import count, groupby
from operator import itemgetter
from typing import Any, NamedTuple

from players.entrant import MAX_NAME_LENGTH, Entrant, clean_name, stand_in
from players.kinds import KIND_NAMES
from players.roster import HUMAN, is_checkpoint_path
from rulesets.errors import name_key
from rulesets.game import SeatResult
from tourney.core.record import GameRecord, LegRecord, StoredLegId
from tourney.core.rounds import InRounds, leads_to
from tourney.core.schedule import Fixture, Leg, RaceAgainst
from tourney.core.start import Start
from tourney.store import (
    calls,
    copies,
    games,
    imported_runs,
    pools,
    real_runs,
    results,
    reviews,
    rounds,
    seats,
    starts,
    tournaments,
)
from tourney.store.connection import Store, insert_sql
from tourney.store.games import StoredGame
from tourney.store.other_database import checked_rows
from tourney.store.tournaments import Tournament
from tourney.util.text import printable


class MissingSourceError(Exception):
    """A game has a copy of a run whose own game was not imported."""


class _Home(NamedTuple):
    """Our tournament for the games of one of theirs."""

    id: int
    players: dict[int, Entrant]  # ours, by their ids


class Merger:
    def __init__(self, ours: Store, theirs: Store, label: str) -> None:
        """`label` tells their people from ours."""
        self._ours, self._theirs, self._label = ours, theirs, label
        self._rows = partial(checked_rows, ours, theirs)
        self.sources = copies.sources(theirs)
        # Our id for each of their games that we have.
        self.known = _twins(ours, theirs)
        self._homes: dict[int, _Home] = {}
        self._people = self._people_known()

    def check_tournament(self, tournament_id: int) -> None:
        """That its values are of the right types and sizes, before anything reads them."""
        for table in ("entrants", "starts", "benches", "rounds"):
            self._rows(table, "tournament_id = ?", [tournament_id])
        (row,) = self._rows("tournaments", "id = ?", [tournament_id])
        self._rows("pools", "id = ?", [row["pool_id"]])
        datetime.fromisoformat(row["created_at"])

    def check_game(self, game_id: int) -> None:
        """The same for a game."""
        (row,) = self._rows("games", "id = ?", [game_id])
        datetime.fromisoformat(row["finished_at"])
        for table in ("seats", "legs", "matches", "faults", "notes", "real_runs", "imported_runs"):
            self._rows(table, "game_id = ?", [game_id])

    def add(self, tournament: Tournament, game: StoredGame) -> int:
        """Our id for it. Give the games in their order, which puts a run before its copies."""
        people = dict(self._people)
        with self._ours.writing():
            if tournament.is_import:
                game_id = self._add_imported_run(tournament, game, people)
            else:
                home = self._homes.get(tournament.id) or self._home(tournament, people)
                game_id = self._add_game(home, tournament, game)
        # Only now, as a failure would have taken back the rows that these refer to.
        if not tournament.is_import:
            self._homes[tournament.id] = home
        self.known[game.id], self._people = game_id, people
        return game_id

    def add_reviews(self, game_id: int) -> None:
        """Of a game that has been imported, now or earlier, for the seats that have none here."""
        ours = self.known[game_id]
        if not reviews.has_review(self._theirs, game_id):
            return
        if not tournaments.get(self._ours, games.get(self._ours, ours).tournament_id).source:
            return
        with self._ours.writing():
            for review in self._rows("reviews", "game_id = ?", [game_id]):
                of_seat, seat = "game_id = ? AND seat = ?", review["seat"]
                if self._ours.value(f"SELECT 1 FROM reviews WHERE {of_seat}", [ours, seat]):
                    continue
                for table in ("reviews", "review_totals", "mistakes"):
                    for row in self._rows(table, of_seat, [game_id, seat]):
                        reviews.check_row(row)
                        self._insert(table, row | {"game_id": ours})

    def _insert(self, table: str, row: dict[str, Any]) -> None:
        with self._ours.writing() as connection:
            connection.execute(insert_sql(table, ", ".join(row)), list(row.values()))

    def _people_known(self) -> dict[int, Entrant]:
        """Those who came with an earlier import. A person of our own never gets others' games."""
        people = {}
        for row in self._theirs.rows(
            "SELECT game_id, seat, player_id FROM players JOIN seats ON player_id = id"
            " WHERE is_person"
        ):
            for ours in self._ours.rows(
                "SELECT name, fingerprint FROM seats JOIN players ON id = player_id"
                " WHERE game_id = ? AND seat = ? AND is_person AND source IS NOT NULL",
                [self.known.get(row["game_id"]), row["seat"]],
            ):
                people[row["player_id"]] = stand_in(**ours, is_person=True)
        return people

    def _player(self, player_id: int, people: dict[int, Entrant]) -> Entrant:
        """A bot's fingerprint tells it from a namesake. A person has none, so gets a new name."""
        if player_id in people:
            return people[player_id]
        (row,) = self._rows("players", "id = ?", [player_id])
        name, is_person = clean_name(row.pop("name")), row["is_person"] or row["kind"] == HUMAN
        is_sound = row["kind"] in KIND_NAMES and isinstance(json.loads(row["settings"]), dict)
        # Names are looked up among our own players, where that one would load a file.
        if is_checkpoint_path(name) or not (
            is_sound and re.fullmatch(r"\w{1,64}", row["fingerprint"])
        ):
            raise ValueError(f"the player {name!r} makes no sense")
        if is_person:
            name = self._free_name(name, is_labelled=row["source"] is not None)
            people[player_id] = stand_in(name, row["fingerprint"], is_person=True)
        found = people.get(player_id) or stand_in(name, row["fingerprint"])
        if tournaments.stored_player_id(self._ours, found) is None:
            own = {"id": None, "name": name, "name_key": name_key(name), "source": self._label}
            self._insert("players", row | own | {"is_person": is_person})
        return found

    def _free_name(self, name: str, is_labelled: bool) -> str:
        def with_label(number: int) -> str:
            label = f" ({self._label}{f' {number}' * (number > 1)})"
            return name[: MAX_NAME_LENGTH - len(label)].strip() + label

        sql = "SELECT 1 FROM players WHERE name_key = ?"
        if is_labelled and not self._ours.value(sql, [name_key(name)]):
            return name
        names = map(with_label, count(1))
        return next(each for each in names if not self._ours.value(sql, [name_key(each)]))

    def _home(self, theirs: Tournament, people: dict[int, Entrant]) -> _Home:
        rows = tournaments.entrant_rows(self._theirs, theirs.id)
        if (home := self._earlier_home(theirs)) is None:
            home = self._new_home(theirs, self._seated(rows, people))
        tournaments.extend(self._ours, home, theirs.games)
        if isinstance(theirs.design, InRounds):
            late = rows[len(rounds.player_ids(self._ours, home)) :]
            tournaments.add_entrants(self._ours, home, self._seated(late, people))
            rounds.save(self._ours, home, theirs.design)
        with self._ours.writing() as connection:
            sql = "UPDATE tournaments SET total_games = ? WHERE id = ?"
            connection.execute(sql, [theirs.total, home])
        ours = tournaments.entrant_rows(self._ours, home)
        found = {
            row["id"]: stand_in(own["name"], own["fingerprint"], is_person=bool(own["is_person"]))
            for row, own in zip(rows, ours, strict=True)
        }
        people.update({key: each for key, each in found.items() if each.is_person})
        return _Home(home, found)

    def _earlier_home(self, theirs: Tournament) -> int | None:
        """One that an earlier import made, and has room. A tournament of our own never changes."""
        sql = "SELECT id, number FROM games WHERE tournament_id = ?"
        numbers = {row["id"]: row["number"] for row in self._theirs.rows(sql, [theirs.id])}
        new = {number for game, number in numbers.items() if game not in self.known}
        homes = self._ours.rows(
            "SELECT DISTINCT tournament_id FROM games WHERE id IN (SELECT value FROM json_each(?))",
            [json.dumps([self.known[game] for game in numbers if game in self.known])],
        )
        for ours in (tournaments.get(self._ours, row["tournament_id"]) for row in homes):
            moved = ours.design.renumbered_for(theirs.games)
            taken = {moved.get(each, each) for each in results.numbers(self._ours, ours.id)}
            has_room = ours.games <= theirs.games and taken.isdisjoint(new)
            if ours.source and has_room and leads_to(ours.design, theirs.design):
                return ours.id
        return None

    def _seated(self, rows: list[dict[str, Any]], people: dict[int, Entrant]) -> list[Entrant]:
        return [
            replace(each, version_of=each.name * bool(row["is_stored_version"]))
            for row in rows
            for each in [self._player(row["id"], people)]
        ]

    def _new_home(self, theirs: Tournament, seated: list[Entrant]) -> int:
        plan = theirs.plan_with(seated)
        plan = replace(plan, definitions=(), starts=tuple(map(self._our_start, plan.starts)))
        if isinstance(design := plan.design, RaceAgainst):
            runs = tuple(each._replace(game=self.known.get(each.game, 0)) for each in design.runs)
            if not (raced := max(each.game for each in runs)):
                raise MissingSourceError
            person = games.get(self._ours, raced).seats[0].name
            plan = replace(plan, design=replace(design, runs=runs, person=person))
        home = tournaments.create(self._ours, plan, pools.add(self._ours, theirs.pool))
        with self._ours.writing() as connection:
            connection.execute(
                "UPDATE tournaments SET source = ?, release = ?, created_at = ? WHERE id = ?",
                [self._label, printable(theirs.release), theirs.created_at, home],
            )
        return home

    def _our_start(self, start: Start) -> Start:
        if start.origin is None:
            return start
        game = self.known.get(start.origin.game)
        return start._replace(origin=start.origin._replace(game=game) if game else None)

    def _add_game(self, home: _Home, tournament: Tournament, game: StoredGame) -> int:
        self._add_calls(home, game)
        record = self._record(home, tournament, game)
        (game_id,) = results.add_games(self._ours, home.id, [record], played_elsewhere=True)
        with self._ours.writing() as connection:
            sql = "UPDATE games SET finished_at = ? WHERE id = ?"
            connection.execute(sql, [game.finished_at, game_id])
            for row in self._rows("real_runs", "game_id = ?", [game.id]):
                sql = "UPDATE real_runs SET transcript = ? WHERE game_id = ?"
                connection.execute(sql, [row["transcript"], game_id])
        return game_id

    def _add_calls(self, home: _Home, game: StoredGame) -> None:
        of_game = "tournament_id = ? AND batch IS NULL AND number = ? AND leg >= 0 ORDER BY id"
        for row in self._rows("calls", of_game, [game.tournament_id, game.number]):
            messages = calls.messages_up_to(self._theirs, row["message_id"])
            if not all(isinstance(part, str) for each in messages for part in each):
                raise ValueError("a prompt is not text")
            with self._ours.writing() as connection:
                row["message_id"] = calls.add_messages(connection, messages)
            player = tournaments.stored_player_id(self._ours, home.players[row["player_id"]])
            self._insert("calls", row | {"id": None, "tournament_id": home.id, "player_id": player})

    def _record(self, home: _Home, tournament: Tournament, game: StoredGame) -> GameRecord:
        theirs, size = self._theirs, tournament.pool.rules.seats
        matches, start = games.matches(theirs, game.id), starts.of_game(theirs, game)
        records = []
        for index, seat in enumerate(game.seats):
            # Its merit is stored only if later games need it. Otherwise its rank stands for that.
            merit = real_runs.merit_of(theirs, game.id) if tournament.pool.is_real else [-seat.rank]
            result = SeatResult(seat.score, tuple(merit), matches[index])
            records.append(seats.record_of(theirs, game.id, index, result))
        legs, played, against = [], [], None
        for index, (actions, log) in enumerate(games.legs(theirs, game.id)):
            own = slice(index * size, (index + 1) * size)
            if source := self.sources.get(StoredLegId(game.id, index)):
                if source.game not in self.known:
                    raise MissingSourceError
                source = source._replace(game=self.known[source.game])
            if source and game.seats[own][0].imported_from:
                against, log = source.game, imported_runs.leg_of(self._ours, source.game).log
                records[index] = records[index]._replace(imported_from=against)
            else:
                players = tuple(home.players[each.player_id] for each in game.seats[own])
                played.append(Leg(start, players))
            legs.append(LegRecord("\n".join(actions), log, records[own], source))
        entrants = tuple(each for leg in played for each in leg.entrants)
        fixture = Fixture(game.number, game.seed, entrants, tuple(played), game.start, against)
        return GameRecord(fixture, legs, game.unrated_because and printable(game.unrated_because))

    def _add_imported_run(
        self, tournament: Tournament, game: StoredGame, people: dict[int, Entrant]
    ) -> int:
        (seat,) = game.seats
        person = replace(self._player(seat.player_id, people), kind=HUMAN)
        run = imported_runs.as_new_run(self._theirs, game.id)
        (game_id,) = imported_runs.add(self._ours, person, tournament.pool.ruleset, [run])
        if game_id is None:
            raise ValueError("its run is in the file twice")
        return game_id


def _twins(ours: Store, theirs: Store) -> dict[int, int]:
    """Our id for each of their games that is one of ours, however many imports lie between."""
    begun = [row["created_at"] for row in theirs.rows("SELECT created_at FROM tournaments")]
    begun = [each for each in begun if isinstance(each, str)]
    own = _by_marks(ours, begun)
    twins = {
        game: twin
        for marks, alike in _by_marks(theirs, begun).items()
        for game, twin in zip(alike, own.get(marks, ()), strict=False)
    }
    sql = "SELECT identity, game_id FROM imported_runs"
    runs = {row["identity"]: row["game_id"] for row in ours.rows(sql)}
    return twins | {
        row["game_id"]: runs[row["identity"]] for row in theirs.rows(sql) if row["identity"] in runs
    }


def _by_marks(store: Store, begun: list[str]) -> dict[int, list[int]]:
    """The games of the tournaments begun at those times, by a hash of what no import changes.

    The seconds that players took tell a game from the same one played again.
    """
    found = defaultdict(list)
    with store.reading() as connection:
        rows = connection.execute(
            """
            SELECT games.id, created_at, tournaments.seed, games.seed, finished_at,
                fingerprint, score, decisions, seconds
            FROM games JOIN tournaments ON tournaments.id = tournament_id
            CROSS JOIN seats ON game_id = games.id JOIN players ON players.id = player_id
            WHERE NOT is_import AND created_at IN (SELECT value FROM json_each(?))
            ORDER BY games.id, seat
            """,
            [json.dumps(begun)],
        )
        for game, of_seats in groupby(rows, itemgetter(0)):
            found[hash(tuple(each[1:] for each in of_seats))].append(game)
    return found
