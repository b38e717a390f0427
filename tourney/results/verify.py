"""Prove what is stored: replay each game from its start, and work out every rating afresh."""

import json
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from math import isclose
from typing import Any

from rulesets.errors import InputError
from rulesets.game import AnyRuleset, MatchResult, SeatResult, format_of
from rulesets.plugins import load_part
from tourney.core.record import StoredLegId, forfeit, must_forfeit, ranks, unpack_log
from tourney.core.start import ReplayError, open_game, scoring_of
from tourney.results.real_checks import CheckRealRun, RealCheck
from tourney.results.stages.checking import problem_with_rounds
from tourney.stats.ratings import Rating, rate_latecomer, rate_with_returning
from tourney.store import (
    Store,
    copies,
    games,
    imported_runs,
    integrity,
    pools,
    real_runs,
    rounds,
    seats,
    starts,
    tournaments,
)
from tourney.store.games import StoredGame
from tourney.store.pools import Pool


@dataclass
class Verification:
    proved: int = 0
    # Games of another rules version, imported runs, and live runs that the engine does not follow
    # to their end. Only their moves go unchecked.
    not_checkable: int = 0
    problems: list[str] = field(default_factory=list)
    # By game, for each live run with a transcript. A difference is no fault of the database.
    real_runs: dict[int, RealCheck] = field(default_factory=dict)


class _MismatchError(Exception):
    pass


def verify(store: Store, on_game: Callable[[], object] = lambda: None) -> Verification:
    found = Verification()
    with store.reading():
        if damage := integrity.damage(store):
            return Verification(problems=[f"the file is damaged: {damage}"])
        sources = copies.sources(store)
        by_pool: dict[int, _PoolRatings] = defaultdict(lambda: _PoolRatings(sources))
        for game in games.in_rated_order(store):
            with _noting(found, f"game {game.id}"):
                _check_game(store, game, sources, found)
            with _noting(found, f"game {game.id}"):
                by_pool[game.pool_id].add(store, game)
            on_game()
        for pool_id, player_id, name, rating in integrity.stored_ratings(store):
            if not _same_rating(by_pool[pool_id].ratings.pop(player_id, None), rating):
                found.problems.append(f"the rating of {name!r} is not what its games give")
        if any(each.ratings for each in by_pool.values()):
            found.problems.append("a player with rated games has no rating")
        for tournament in rounds.tournament_ids(store):
            with _noting(found, f"tournament {tournament}"):
                if problem := problem_with_rounds(store, tournaments.get(store, tournament)):
                    raise _MismatchError(problem)
        for table in integrity.wrong_totals(store):
            found.problems.append(f"the totals in {table} are not what the games give")
        for game_id in integrity.games_without_seats(store):
            found.problems.append(f"game {game_id}: it has no seats")
        for table, parent in integrity.broken_references(store):
            found.problems.append(f"{table} refers to rows that are missing from {parent}")
    return found


def problem_with(
    store: Store, game: StoredGame, sources: Mapping[StoredLegId, StoredLegId]
) -> str | None:
    """What `verify` would say of one game, its ratings apart. `sources` are all the copies'."""
    found = Verification()
    with _noting(found, ""):
        _check_game(store, game, sources, found)
    return found.problems[0].removeprefix(": ") if found.problems else None


@contextmanager
def _noting(found: Verification, subject: str) -> Iterator[None]:
    """SQLite lets a column hold anything, so an altered value can fail in any of these ways."""
    try:
        yield
    except (_MismatchError, ReplayError) as mismatch:
        found.problems.append(f"{subject}: {mismatch}")
    except (
        ArithmeticError,
        AttributeError,
        InputError,
        LookupError,
        TypeError,
        ValueError,
    ) as error:
        found.problems.append(f"{subject}: it holds a value that makes no sense ({error!r})")


def _check_game(
    store: Store, game: StoredGame, sources: Mapping[StoredLegId, StoredLegId], found: Verification
) -> None:
    _check_forfeits(store, game)
    _check_copies(store, game, sources)
    pool = pools.get(store, game.pool_id)
    if pool.has_starts and game.unrated_because is None:
        raise _MismatchError("it began at a chosen start, and yet is rated")
    ruleset = pool.rules
    if pool.has_todays_rules and not pool.is_real:
        _check_record(store, game, pool)
        if all(seat.imported_from for seat in game.seats):
            found.not_checkable += 1
        else:
            found.proved += 1
        return
    logs = [_read_log(log) for _, log in games.legs(store, game.id)]
    if None in logs or len(logs) * ruleset.seats != len(game.seats):
        raise _MismatchError("its log is damaged or missing")
    sums = [sum(match.score for match in each) for each in games.matches(store, game.id)]
    if [seat.score for seat in game.seats] != sums:
        raise _MismatchError("its scores are not the sums of its matches")
    check = _check_real_run(store, game, pool) if pool.is_real else None
    if check:
        found.real_runs[game.id] = check
    if check and check.difference is None:
        found.proved += 1
    else:
        found.not_checkable += 1


def _check_copies(
    store: Store, own: StoredGame, sources: Mapping[StoredLegId, StoredLegId]
) -> None:
    @cache
    def read(game_id: int) -> tuple[StoredGame, int]:
        game = games.get(store, game_id)
        return game, pools.get(store, game.pool_id).rules.seats

    def essence(leg: StoredLegId) -> object:
        game, size = read(leg.game)
        players = [seat.player_id for seat in game.seats[leg.leg * size : (leg.leg + 1) * size]]
        return game.seed, players, games.leg(store, *leg)[0]

    for copy in (StoredLegId(own.id, leg) for leg in range(len(own.seats))):
        if (source := sources.get(copy)) and essence(copy) != essence(source):
            raise _MismatchError(f"its reused run is not the one in game {source.game}")


def _check_real_run(store: Store, game: StoredGame, pool: Pool) -> RealCheck | None:
    """Under today's rules, whatever its pool's: the real game is the same under all of them."""
    check_run: CheckRealRun = load_part(pool.ruleset, "check_real_run")
    try:
        transcript = real_runs.transcript(store, game.id)
        check = check_run(transcript, game.seed, pool.options) if transcript else None
    except (zlib.error, ValueError) as error:
        raise _MismatchError(f"its transcript is damaged ({error})") from error
    (seat,) = game.seats
    # A win at a boss scores the floor beyond it.
    is_whole = check and check.difference is None and not seat.forfeited
    if check and is_whole and seat.score - check.floor not in (0, 1):
        raise _MismatchError("its score is not what its transcript gives")
    return check


def _check_forfeits(store: Store, game: StoredGame) -> None:
    """A seat without a forfeit may have any faults, since release 0.1.0 stored no forfeits."""
    for index, seat in enumerate(game.seats):
        if seat.forfeited and not must_forfeit(
            seats.decisions(store, game.id, index), seats.faults(store, game.id, index)
        ):
            raise _MismatchError(f"the forfeit of {seat.name!r} is not what its faults give")


def _read_log(packed: bytes) -> Any:
    """None if it fails its checksum."""
    try:
        return unpack_log(packed)
    except (zlib.error, TypeError, ValueError):
        return None


def _check_record(store: Store, game: StoredGame, pool: Pool) -> None:
    results: list[SeatResult] = []
    start = starts.of_game(store, game)
    for actions, log in games.legs(store, game.id):
        if imported := game.seats[len(results)].imported_from:
            results.append(_imported_result(store, imported, log))
            continue
        if actions[: len(start.actions)] != list(start.actions):
            raise _MismatchError("its actions do not begin with those of its start")
        replayed = open_game(start, actions[len(start.actions) :])
        if not replayed.over:
            raise _MismatchError("its actions stop before the end")
        if not _same_log(pool.rules, _read_log(log), replayed.log()):
            raise _MismatchError("its log is not what its actions give")
        for result in replayed.results():
            has_forfeited = game.seats[len(results)].forfeited
            results.append(
                forfeit(result, scoring_of(start, replayed)) if has_forfeited else result
            )
    if [seat.score for seat in game.seats] != [result.score for result in results]:
        raise _MismatchError("its scores are not what its actions give")
    if [seat.rank for seat in game.seats] != ranks(results):
        raise _MismatchError("its ranks are not what its actions give")
    if not _same_matches(games.matches(store, game.id), [each.matches for each in results]):
        raise _MismatchError("its matches are not what its actions give")


def _imported_result(store: Store, game_id: int, log: bytes) -> SeatResult:
    """It has no actions to play again, but must be the run that was imported."""
    _, its_log, (seat,), _ = imported_runs.leg_of(store, game_id)
    if _read_log(log) is None or log != its_log:
        raise _MismatchError("its log is damaged or missing")
    if seat.result.score != sum(match.score for match in seat.result.matches):
        raise _MismatchError("its scores are not the sums of its matches")
    return seat.result


def _same_log(ruleset: AnyRuleset, stored: Any, replayed: Any) -> bool:
    """Compare actions and states. Wording and the log's format may differ between releases."""
    replayed = _as_json(replayed)
    if stored == replayed:
        return True
    if not isinstance(stored, dict) or not 1 <= format_of(stored) <= ruleset.log_format:
        return False
    theirs, ours = (ruleset.logged_state(log, format_of(stored)) for log in (stored, replayed))
    return bool(theirs == ours)


def _same_matches(
    stored: Sequence[Sequence[MatchResult]], replayed: Sequence[Sequence[MatchResult]]
) -> bool:
    """A later release may keep more details of a match than the one that stored it."""
    return [len(each) for each in stored] == [len(each) for each in replayed] and all(
        _same_match(theirs, ours)
        for seat in zip(stored, replayed, strict=True)
        for theirs, ours in zip(*seat, strict=True)
    )


def _same_match(stored: MatchResult, replayed: MatchResult) -> bool:
    if (stored.score, stored.won) != (replayed.score, replayed.won):
        return False
    if not stored.details or not replayed.details:
        return not stored.details and not replayed.details
    return bool(stored.details.items() <= _as_json(replayed.details).items())


def _as_json(value: Any) -> Any:
    return json.loads(json.dumps(value))


class _PoolRatings:
    """One pool's ratings, from the stored ranks alone."""

    def __init__(self, sources: Mapping[StoredLegId, StoredLegId]) -> None:
        self.ratings: dict[int, Rating] = {}
        self._has_gone_wrong = False
        self._sources = sources
        # For each run that has copies, the players in the rated games with it.
        self._racers: dict[StoredLegId, set[int]] = {run: set() for run in sources.values()}

    def add(self, store: Store, game: StoredGame) -> None:
        """Only the pool's first wrong change is reported, since all later ones follow from it."""
        if game.unrated_because is not None:
            if any(seat.after for seat in game.seats):
                raise _MismatchError("it is unrated, and yet has rating changes")
            return
        players = [seat.player_id for seat in game.seats]
        people = {seat.player_id for seat in game.seats if seat.is_person}
        before = {player: self.ratings.get(player, Rating()) for player in players}
        if pools.get(store, game.pool_id).is_real:
            merit, earlier = real_runs.merits(store, game.id)
            self.ratings |= rate_latecomer(players[0], merit, earlier, self.ratings)
        elif len(players) == 1 and game.seats[0].imported_from:
            self.ratings |= before
        else:
            places, returning = [seat.rank for seat in game.seats], self._returning(game)
            self.ratings |= rate_with_returning(players, places, before, people, returning)
        for seat in game.seats:
            if not self._has_gone_wrong and not (
                _same_rating(before[seat.player_id], seat.before)
                and _same_rating(self.ratings[seat.player_id], seat.after)
            ):
                self._has_gone_wrong = True
                raise _MismatchError(f"the rating change of {seat.name!r} is not what it gives")

    def _returning(self, game: StoredGame) -> set[int]:
        """Those of its players that have met one of its runs before. From now on all have."""
        players = {seat.player_id for seat in game.seats}
        legs = [StoredLegId(game.id, leg) for leg in range(len(game.seats))]
        runs = [self._sources.get(leg, leg) for leg in legs]
        racers = [self._racers[run] for run in runs if run in self._racers]
        returning = {player for each in racers for player in each & players}
        for each in racers:
            each.update(players)
        return returning


def _same_rating(expected: Rating | None, stored: Rating | None) -> bool:
    """Another platform's floating point may differ in the last places."""
    if expected is None or stored is None:
        return False
    return all(
        isinstance(b, float) and isclose(a, b, abs_tol=1e-7)
        for a, b in zip(expected, stored, strict=True)
    )
