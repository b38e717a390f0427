"""A game that began at a start, beside the game that it was taken from, and what can follow it."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from rulesets.errors import InputError
from rulesets.game import MatchResult
from rulesets.plugins import load_part
from rulesets.seeds import SEED_LIMIT
from tourney.core.record import ranks
from tourney.core.start import RESIGN, Origin, Start, apply_stored, open_game
from tourney.results.replay.recording import seats_of
from tourney.results.starts import StoredLeg, open_leg
from tourney.store import Store, games, starts
from tourney.util.text import capitalised, ordinal


class Outcomes(NamedTuple):
    """How one seat did, in a few words."""

    now: str
    original: str = ""  # over the same stretch of play, if that is known

    def __str__(self) -> str:
        beside = f" (the original: {self.original})" if self.original else ""
        return capitalised(self.now) + beside


def outcomes(store: Store, stored: StoredLeg) -> Outcomes:
    start = stored.began
    now = _stored_outcome(store, stored, start.seat)
    if start.origin is None:
        return Outcomes(now)
    try:
        original = open_leg(store, games.get(store, start.origin.game), start.origin.leg)
    except InputError:  # it is hidden for now
        return Outcomes(now)
    if original.began.until != start.until:
        return Outcomes(now, _outcome_of_part(store, original, start, start.origin))
    return Outcomes(now, _stored_outcome(store, original, start.seat))


def _stored_outcome(store: Store, stored: StoredLeg, seat: int) -> str:
    index = seats_of(stored.pool, stored.leg)[seat]
    if stored.game.seats[index].forfeited:
        return "forfeited"
    matches = games.matches(store, stored.game.id)[index]
    return _in_words(stored, stored.pool.scoring.name, stored.game.seats[index].rank, matches)


def _outcome_of_part(store: Store, original: StoredLeg, start: Start, origin: Origin) -> str:
    """The original is played again with the same early end, so that both are scored alike."""
    rules = original.pool.rules
    if not start.until:
        return ""
    if not original.has_same_luck:
        span = original.span_at(origin.step)
        ended_there = rules.is_race and span is not None and start.seat in span.losers
        return _stored_outcome(store, original, start.seat) if ended_there else ""
    before, after = original.actions[: origin.step], original.actions[origin.step :]
    game = open_game(original.began._replace(actions=before, until=start.until))
    for action in after:
        if not game.over:
            apply_stored(rules, game, action)
    if not game.over:
        return ""
    results, name = game.results(), rules.scoring(start.options, start.until).name
    return _in_words(original, name, ranks(results)[start.seat], results[start.seat].matches)


def _in_words(stored: StoredLeg, score_name: str, rank: int, matches: Sequence[MatchResult]) -> str:
    if outcome := load_part(stored.pool.ruleset, "outcome"):
        return str(outcome(matches))
    score = sum(match.score for match in matches)
    if stored.pool.rules.is_race:
        return f"{score_name} {score}"
    return f"{ordinal(rank)} with {score} {score_name.removesuffix('s' * (score == 1))}"


def with_new_luck(start: Start) -> Start:
    """For a start with fresh luck, so that no two tries are alike."""
    return start._replace(seed=secrets.randbelow(SEED_LIMIT))


def position_from(stored: StoredLeg, step: int, seat: int) -> Start:
    """With fresh luck. A position is what the seat to move knows, so it is that seat's next one."""
    return stored.start_at(stored.next_position(step, [seat]), fresh_luck=True)


def again_with_fresh_luck(stored: StoredLeg) -> Start:
    """The start of a started game, as a position. `InputError` says why there is none."""
    began, first = stored.began, len(stored.began.actions)
    if began.is_midway and began.has_fresh_luck:
        return began
    span = stored.span_at(first)
    if span and (span.first, span.until) == (first, began.until):
        start = stored.start_again(span, fresh_luck=True, seat=began.seat)
    else:
        start = position_from(stored, first, began.seat)
    return start._replace(until=began.until, origin=began.origin)


def going_on(store: Store, stored: StoredLeg) -> Start | None:
    """The rest of the whole game, after one that ended early. A fight set up alone has none."""
    if not (stored.began.until and stored.has_same_luck) or RESIGN in stored.actions:
        return None
    source = stored.began
    while source.until and source.origin:
        source = starts.of_game(store, games.get(store, source.origin.game))
    onward = stored.began._replace(actions=tuple(stored.actions), until="")
    return None if source.until or open_game(onward).over else onward
