"""From the texts that name starts to an experiment that has them."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from math import ceil
from pathlib import Path
from typing import Final

from players.roster import HUMAN
from rulesets import get_ruleset
from rulesets.errors import InputError, name_key, pick
from rulesets.rng import derive
from rulesets.seeds import SEED_LIMIT
from rulesets.settings import check_value
from tourney.core.start import Start, open_game
from tourney.planning.designs import MAX_GAMES, USUAL_MAX_GAMES
from tourney.planning.experiment import SEED, Experiment
from tourney.planning.starts import MOST_STARTS
from tourney.results.starts import files
from tourney.results.starts.choosing import BY_OUTCOME, StartChooser
from tourney.results.starts.phrases import END, EarlierStarts, Phrase, Point, parse
from tourney.store import Store, starts, tournaments

# Of each entrant, from starts that were chosen by their outcome.
ENOUGH_GAMES: Final = 200


def read_starts(
    store: Store,
    texts: Sequence[str],
    *,
    until: str | None = None,
    fresh_luck: bool | None = None,
    seed: int | None = None,
    entrants: Sequence[str] = (),
    folder: Path = Path(),
) -> list[Start]:
    """The starts that the texts name, in order. It writes nothing.

    `until` is "end", or one of the game's early ends. Where it or `fresh_luck` is None, each text
    has its own default. `seed` decides the fresh luck. Files are found from `folder`.
    """
    base = secrets.randbelow(SEED_LIMIT) if seed is None else seed
    ending = until and ("" if name_key(until) == END else name_key(until))
    seeds = (derive(base, "start", number) % SEED_LIMIT for number in count())
    chooser = StartChooser(store, lambda: next(seeds), ending, fresh_luck, entrants)
    found: list[Start] = []
    for text in texts:
        phrase = parse(text, folder)
        try:
            found += _starts_of(phrase, chooser)
        except InputError as error:
            if isinstance(phrase, Path) and str(phrase) in str(error):
                raise
            raise InputError(f"{' '.join(text.split())}: {error}") from error
        if len(found) > MOST_STARTS:
            raise InputError(f"the starts are more than {MOST_STARTS:,}, which is the most")
    if until is not None and found:
        pick("end", until, [*get_ruleset(found[0].ruleset).early_ends, END])
    return found


def _starts_of(phrase: Phrase, chooser: StartChooser) -> list[Start]:
    if isinstance(phrase, Point):
        return [chooser.point(phrase)]
    if isinstance(phrase, Path):
        return [_as_asked(each, chooser) for each in files.read(phrase, chooser.new_seed)]
    if isinstance(phrase, EarlierStarts):
        return [_as_asked(each, chooser) for each in _earlier(chooser.store, phrase)]
    return chooser.selection(phrase)


def _earlier(store: Store, phrase: EarlierStarts) -> Sequence[Start]:
    tournament = tournaments.get(store, phrase.tournament)
    tournaments.refuse_if_hiding_seed(store, tournament.id)
    if not (found := starts.in_schedule(store, tournament)):
        raise InputError("its games were played from the beginning")
    if not tournament.pool.has_todays_rules:
        found = under_todays_rules(found)
    if phrase.number is None:
        return found
    if not 1 <= phrase.number <= len(found):
        raise InputError(f"its starts run from 1 to {len(found)}")
    return [found[phrase.number - 1]]


def under_todays_rules(older: Sequence[Start]) -> tuple[Start, ...]:
    if any(each.actions for each in older):
        raise InputError(
            "its starts are moves that were played by other rules; take new ones from the same"
            " games, with fresh luck"
        )
    renewed = get_ruleset(older[0].ruleset).under_todays_rules
    return tuple(each._replace(position=each.position and renewed(each.position)) for each in older)


def _as_asked(start: Start, chooser: StartChooser) -> Start:
    """A start that is complete already, with any other end or luck that was asked for."""
    if chooser.fresh_luck:
        if start.actions:
            game = open_game(start.beginning, start.actions)
            position = get_ruleset(start.ruleset).position_of(game.view(start.seat))
            if position is None or game.seat != start.seat:
                raise InputError(f"{start.name or 'a start'} has no position to give fresh luck")
            start = start.at_position(position)
        start = start._replace(seed=chooser.new_seed())
    return start if chooser.until is None else start._replace(until=chooser.until)


def with_named_starts(store: Store, experiment: Experiment) -> Experiment:
    """The same experiment, with `starts` in place of the texts that name them."""
    if not experiment.start:
        if experiment.until is not None or experiment.fresh_luck is not None:
            raise InputError("an early end and a choice of luck are for a start; name one")
        return experiment
    seed = secrets.randbelow(SEED_LIMIT) if experiment.seed is None else experiment.seed
    found = read_starts(
        store,
        experiment.start,
        until=experiment.until,
        fresh_luck=experiment.fresh_luck,
        seed=check_value(SEED, seed),
        entrants=experiment.entrants,
        folder=experiment.start_folder,
    )
    tries = _tries(experiment, found) if experiment.games is None else experiment.games
    if tries > 1 and not all(map(has_fresh_luck, found)):
        raise InputError(
            f"{tries:,} tries on the same luck would all be alike; ask for fresh luck, or for one"
        )
    return replace(
        experiment,
        ruleset=experiment.ruleset or found[0].ruleset,
        starts=[*experiment.starts, *found],
        games=tries,
        seed=seed,
        start=(),
        until=None,
        fresh_luck=None,
    )


def has_fresh_luck(start: Start) -> bool:
    """The very beginning of a stored game has no actions either, and is its seed alone."""
    return start.has_fresh_luck and (start.is_midway or start.origin is None)


def is_by_outcome(start: Start) -> bool:
    return start.source.startswith(tuple(f"{each} of " for each in BY_OUTCOME))


def _tries(experiment: Experiment, found: Sequence[Start]) -> int:
    has_person = any(name_key(each.partition(":")[0]) == HUMAN for each in experiment.entrants)
    if has_person or not all(map(has_fresh_luck, found)):
        return 1
    if experiment.compare:
        most = check_value(MAX_GAMES, experiment.max_games or USUAL_MAX_GAMES)
        games_a_try = 1 if get_ruleset(found[0].ruleset).is_race else 2
        return max(1, most // (games_a_try * len(found)))
    return ceil(ENOUGH_GAMES / len(found)) if any(map(is_by_outcome, found)) else 1
