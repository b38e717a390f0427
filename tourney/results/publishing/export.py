"""Write standings, games, moves, reviews or model calls in the format that the user chose."""

from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from functools import cache, partial
from typing import Any, Final, TextIO

from tourney.core.record import unpack_log
from tourney.results.bench.overview import Overview
from tourney.results.publishing import formats
from tourney.results.replay.frames import read_outlines
from tourney.results.replay.recording import seats_of
from tourney.results.review import wording as review_wording
from tourney.results.review.account import Entry, account
from tourney.results.standings import wording
from tourney.results.standings.notes import notes, on_groups
from tourney.results.standings.tables import Standings
from tourney.store import Store, exports, games, pools, reviews, seats
from tourney.store.exports import Records
from tourney.store.games import StoredGame
from tourney.store.pools import Pool, Scope
from tourney.store.reviews import Selection

_ROW_WRITERS: Final = {"csv": formats.write_csv, "jsonl": formats.write_json_lines}
_TYPESETTERS: Final = {"markdown": formats.markdown, "latex": formats.latex}
_STANDING: Final = (
    *("rank", "player", "fingerprint", "games", "matches", "mean", "low", "high", "win_rate"),
    *("mu", "sigma", "separable_from_next", "faults", "faults_by_kind", "replaced", "flagged"),
    *("calls", "tokens", "prompt_tokens", "completion_tokens", "cost", "cost_per_game"),
    *("seconds_per_game", "forfeits", "group", "strength", "may_be_higher", "games_for_interval"),
    *("currency", "served", "served_changed", "reused"),
)
_BY_ROUNDS: Final = ("strength_low", "strength_high", "reached")
_PAIR: Final = (
    *("player", "rival", "ahead", "level", "behind"),
    *("seeds", "lead", "low", "high", "separable"),
)
_SCORE: Final = (
    *("suite", "suite_version", "digest", "items", "player", "fingerprint", "score", "low", "high"),
    *("decisions", "calls", "tokens", "prompt_tokens", "completion_tokens", "cost", "currency"),
    *("replaced", "forfeits", "flagged", "sections", "served", "served_changed"),
    *("ruleset", "reference", "tournament"),
)
_MOVE: Final = (
    *("game", "leg", "step", "stage", "seat", "player", "action", "faults", "replaced"),
    *("context", "loss", "opinion"),
)
_NO_FAULTS: Final = ("", False)
_NO_LOSS: Final = (None, None, None)
_MISTAKE: Final = (
    *("game", "leg", "step", "stage", "seat", "player", "action", "best", "loss", "unit", "noise"),
    *("blunder", "opinion", "context", "situation", "played_line", "played_outcome"),
    *("best_line", "best_outcome", "reasoning", "start"),
)


def write_table(stream: TextIO, standings: Standings, what: str, format_: str) -> None:
    """`what` is the standings themselves, or else their head-to-head."""
    standings = standings.for_publishing()
    if format_ in _ROW_WRITERS:
        read = _of_standings if what == "standings" else _of_pairs
        _ROW_WRITERS[format_](stream, read(standings))
        return
    if what == "standings":
        table, lines = wording.table(standings), notes(standings)
    else:
        table, lines = wording.matrix(standings), [wording.MATRIX_LEGEND, *on_groups(standings)]
    stream.write(_TYPESETTERS[format_](wording.heading(standings), table, lines))


def write_overview(stream: TextIO, overview: Overview, format_: str) -> None:
    if format_ in _ROW_WRITERS:
        rows = [[row[key] for key in _SCORE] for row in overview.to_json()]
        _ROW_WRITERS[format_](stream, Records(_SCORE, rows))
    else:
        stream.write(_TYPESETTERS[format_]("Scores by suite", overview.table(), overview.notes()))


def write_losses(stream: TextIO, store: Store, scope: Scope, format_: str) -> None:
    """The review as a table for a paper: each player's loss by context."""
    found = account(store, Selection(scope), 0)
    judge, table = found.judge, review_wording.contexts_table(found.judge, found.players)
    title = f"Loss by context · {scope.pool.title} · {review_wording.extent(found)}"
    lines = [*review_wording.caveats(found), review_wording.legend(judge), judge.meaning]
    stream.write(_TYPESETTERS[format_](title, table, lines))


def stored_records(store: Store, scope: Scope | None, what: str) -> Records:
    """With no scope, everything."""
    read = {
        "games": exports.of_games,
        "matches": exports.of_matches,
        "moves": _of_moves,
        "reviews": _of_reviews,
        "calls": exports.of_calls,
    }
    return read[what](store, scope)


def write_stored(stream: TextIO, store: Store, records: Records, format_: str) -> None:
    """Games stored meanwhile are left out whole."""
    columns, rows = records

    def in_one_reading() -> Generator[Sequence[Any], None, None]:
        """A generator, so that a failure to write is not blamed on the database."""
        with store.reading():
            yield from rows

    with closing(in_one_reading()) as streamed:
        _ROW_WRITERS[format_](stream, Records(columns, streamed))


def _of_standings(standings: Standings) -> Records:
    rows = [row.to_json() | {"seconds_per_game": row.seconds_per_game} for row in standings.rows]
    keys = (*_STANDING, *_BY_ROUNDS) if standings.is_by_rounds else _STANDING
    return Records(keys, [[row[key] for key in keys] for row in rows])


def _of_pairs(standings: Standings) -> Records:
    return Records(_PAIR, ([pair[key] for key in _PAIR] for pair in standings.pairs_json()))


def _of_moves(store: Store, scope: Scope | None) -> Records:
    chosen, pool_of = exports.visible_games(store, scope), cache(partial(pools.get, store))
    stored = (games.get(store, game_id) for game_id in chosen)
    rows = (move for game in stored for move in _moves(store, game, pool_of(game.pool_id)))
    return Records(_MOVE, rows)


def _moves(store: Store, game: StoredGame, pool: Pool) -> Iterator[Sequence[Any]]:
    """The log tells whose move each was, so games under older rules can be read too."""
    if pool.missing:  # only its own package can read its log
        return
    losses = reviews.losses_in(store, game.id)
    for leg, (_, log) in enumerate(games.legs(store, game.id)):
        of_leg = seats_of(pool, leg)
        faults = _faults_by_step(store, game.id, of_leg)
        outlines = read_outlines(pool.ruleset, unpack_log(log))
        for step, (chapter, within, action) in enumerate(outlines):
            if action and within is not None:
                seat = of_leg[within]
                move = game.id, leg, step, chapter, seat, game.seats[seat].name, action
                yield move + faults.get(step, _NO_FAULTS) + losses.get((seat, step), _NO_LOSS)


def _faults_by_step(store: Store, game_id: int, of_leg: range) -> dict[int, tuple[str, bool]]:
    """Their kinds, and whether a random move replaced the answer."""
    by_step = defaultdict(list)
    for seat in of_leg:
        for fault in seats.faults(store, game_id, seat):
            by_step[fault.step].append(fault)
    return {
        step: (" ".join(each.kind for each in faults), any(each.replaced for each in faults))
        for step, faults in by_step.items()
    }


def _of_reviews(store: Store, scope: Scope | None) -> Records:
    chosen = exports.visible_games(store, scope)
    return Records(_MISTAKE, (row for game in chosen for row in _mistakes(store, game)))


def _mistakes(store: Store, game_id: int) -> Iterator[Sequence[Any]]:
    if selection := reviews.of_game_if_any(store, game_id):
        game = games.get(store, game_id)
        for finding in reviews.findings(store, selection):
            row = Entry.of(store, selection, finding, game).to_json(selection.judge)
            # Every export counts steps from 0, so that they can be joined.
            row |= {"step": finding.step, "unit": selection.judge.unit}
            yield [row[key] for key in _MISTAKE]
