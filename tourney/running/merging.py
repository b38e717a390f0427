"""Import a colleague's database: check each finished game, and store those that pass."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final, NamedTuple

import msgspec

from players.entrant import clean_name
from players.files.user_files import is_file, is_folder
from rulesets.errors import InputError
from rulesets.game import Scoring
from tourney.planning.experiment import MAX_TOTAL_GAMES
from tourney.results.bench import files as suite_files
from tourney.results.stages.checking import problem_with_rounds
from tourney.results.verify import problem_with
from tourney.store import Store, games, locks, tournaments
from tourney.store.connection import UnwritableError
from tourney.store.merging import Merger, MissingSourceError
from tourney.store.other_database import is_database
from tourney.store.tournaments import Tournament
from tourney.util.saves import Saves

ALREADY: Final = "already here"
FAILED: Final = "failed a check"
_LONGEST_LABEL: Final = 20


class SkippedGame(NamedTuple):
    game: int  # its id in the other database
    reason: str  # the same words for all games of its kind
    detail: str = ""


class _SkipError(Exception):
    """Its arguments are a `SkippedGame`'s reason and, if it has one, its detail."""


@dataclass
class Merged:
    """What has become of a database's games so far."""

    games: list[int] = field(default_factory=list)  # their ids here
    skipped: list[SkippedGame] = field(default_factory=list)


def database_among(paths: Sequence[Path]) -> Path | None:
    """A saves folder stands for its database."""
    for given in paths:
        path = Path(os.path.expanduser(given))  # noqa: PTH111 - it never raises
        file = Saves(path).database if is_folder(path) else path
        if is_file(file) and (file.suffix.lower() == ".db" or is_database(file)):
            if len(paths) > 1:
                raise InputError(f"{given} is a database, and is imported on its own")
            return file
    return None


def label_for(file: Path, given: str | None) -> str:
    """What follows its people's names. Where the file has the usual name, it is its folder's."""
    if given is not None:
        if len(label := clean_name(given)) > _LONGEST_LABEL:
            raise InputError(f"--name for a database has at most {_LONGEST_LABEL} characters")
        return label
    is_usual = file.name == Saves(file.parent).database.name
    with suppress(InputError):
        return clean_name((file.absolute().parent.name if is_usual else file.stem)[:_LONGEST_LABEL])
    return "imported"


def merge(
    ours: Store, theirs: Store, label: str, merged: Merged, on_game: Callable[[], object]
) -> None:
    """The caller holds `merged`, so that it knows what was done before a Ctrl+C."""
    with locks.importing(ours):
        merger = Merger(ours, theirs, label)
        checked: dict[int, Tournament | _SkipError] = {}
        for game_id in games.ids(theirs):
            try:
                if game_id in merger.known:
                    raise _SkipError(ALREADY)
                merged.games.append(_add(merger, theirs, game_id, checked))
            except UnwritableError:
                raise
            except _SkipError as error:
                merged.skipped.append(SkippedGame(game_id, *error.args))
            except MissingSourceError:
                merged.skipped.append(SkippedGame(game_id, "it reuses a run that was skipped"))
            except Exception as error:  # a file can contradict itself in unforeseen ways
                merged.skipped.append(SkippedGame(game_id, FAILED, str(error) or repr(error)))
            if game_id in merger.known:
                # A damaged review costs only the time to make it again.
                with suppress(LookupError, TypeError, ValueError):
                    merger.add_reviews(game_id)
            on_game()


def _add(
    merger: Merger, theirs: Store, game_id: int, checked: dict[int, Tournament | _SkipError]
) -> int:
    merger.check_game(game_id)
    game = games.get(theirs, game_id)
    if game.tournament_id not in checked:
        merger.check_tournament(game.tournament_id)
        try:
            checked[game.tournament_id] = _checked(theirs, game.tournament_id)
        except _SkipError as error:
            checked[game.tournament_id] = error
    if isinstance(tournament := checked[game.tournament_id], _SkipError):
        raise _SkipError(*tournament.args)
    if game.pool_id != tournament.pool.id or not 0 < game.number <= tournament.design.total_games:
        raise _SkipError(FAILED, "it does not belong to its tournament")
    if problem := problem_with(theirs, game, merger.sources):
        raise _SkipError(FAILED, problem)
    return merger.add(tournament, game)


def _checked(theirs: Store, tournament_id: int) -> Tournament:
    tournament = tournaments.get(theirs, tournament_id)
    pool = tournament.pool
    if pool.missing:
        raise _SkipError(pool.missing.reason)
    if pool.rules_version > pool.rules.version_for(pool.options):
        raise _SkipError("played under newer rules; upgrade tourney to import it")
    if problem := problem_with_rounds(theirs, tournament):
        raise _SkipError(FAILED, f"in its tournament, {problem}")
    if not tournament.done <= tournament.total <= tournament.design.total_games <= MAX_TOTAL_GAMES:
        raise _SkipError(FAILED, "its tournament's number of games makes no sense")
    msgspec.convert(tuple(pool.scoring), Scoring)
    if pool.has_todays_rules:
        pool.rules.settle_options(pool.options)
    if pool.has_todays_rules and tournament.is_bench:
        suite = tournaments.suite_of(theirs, tournament)
        if suite_files.digest_of(suite) != suite.digest:
            raise _SkipError(FAILED, "its suite is not the one that its digest names")
    return tournament
