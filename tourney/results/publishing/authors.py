"""A page for the author of each entry of a competition, which tells of no other entry."""

import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from itertools import chain, count
from pathlib import Path
from typing import Any, Final, NamedTuple

import players
from players.outside.player import OUTPUT_NOTE
from rulesets.errors import name_key
from tourney.core.rejection import Rejection
from tourney.planning.submissions.defining import COPY_FOLDER
from tourney.results.publishing.report import template
from tourney.results.replay.frames import chapter_word
from tourney.results.review import wording as review_wording
from tourney.results.review.reviewing import Progress, review_ends
from tourney.results.review.summaries import summaries
from tourney.results.standings import wording
from tourney.results.standings.tables import Standing, Standings, tournament_standings
from tourney.stats.field_size import is_large
from tourney.store import Store, reviews, seats, submissions, tournaments
from tourney.store.reviews import Selection

# How many of each entry's moves are judged for its page, and the same in a large field.
# The nearer a move is to the end, the less it costs to judge.
JUDGED: Final = 36
JUDGED_IN_A_LARGE_FIELD: Final = 8
_FAULTS_SHOWN: Final = 10
_OUTPUTS_SHOWN: Final = 3
_MISTAKES_SHOWN: Final = 5

_OWN_FOLDER: Final = re.compile(rf"""[^\s"'(]*[/\\](?:{COPY_FOLDER}|sandbox/bot)[/\\](?:\./)?""")
_FOLDERS: Final = re.compile(
    r"""(?<![\w.:/])(?:…|[A-Z]:|(?=/))(?:[/\\][^\s/\\"'<>:()]+)+(?=[/\\])"""
)


class AuthorsPage(NamedTuple):
    file_name: str
    page: str


def review_for_authors(
    store: Store,
    tournament_id: int,
    listen: Callable[[Progress], object] = lambda progress: None,
    workers: int | None = None,
) -> None:
    """Judge the end of each entry's worst game. The cost does not grow with the games played."""
    standings = tournament_standings(store, tournament_id)
    selection, rows = Selection(standings.scope), _entries(store, standings)
    if selection.has_judge:
        worst = [seats.worst_seat(store, standings.scope, row.player_id) for row in rows.values()]
        most = JUDGED_IN_A_LARGE_FIELD if is_large(len(rows)) else JUDGED
        review_ends(store, selection, list(filter(None, worst)), most, listen, workers)


def authors_pages(store: Store, tournament_id: int, title: str = "") -> Iterator[AuthorsPage]:
    page, taken = template("author.html.jinja"), set[str]()
    with store.reading():
        tournament = tournaments.get(store, tournament_id)
        standings = tournament_standings(store, tournament_id)
        selection, rows = Selection(standings.scope), _entries(store, standings)
        judge = selection.judge if selection.has_judge else None
        judged = {each.player_id: each for each in summaries(store, selection)} if judge else {}
        shared = {
            "given_title": title,
            "tournament": tournament,
            "standings": standings,
            "judge": judge,
            "is_sample": bool(judge and reviews.coverage(store, selection).decisions_left),
            "chapter": chapter_word(tournament.pool.ruleset),
            "wording": wording,
            "review_wording": review_wording,
            "without_paths": lambda text: without_paths(text, store.path.parent),
        }
        rejected: dict[str, Rejection] = {each.player: each for each in standings.rejected or ()}
        for name in sorted({*submissions.accepted(store, tournament_id), *rejected}):
            row = rows.get(name)
            text = page.render(
                name=name,
                row=row,
                rejection=rejected.get(name),
                judged=judged.get(row.player_id) if row else None,
                **shared,
                **(_of_play(store, selection, row) if row else {}),
            )
            yield AuthorsPage(_file_name(name, taken), text)


def without_paths(text: str, saves_folder: Path) -> str:
    """The bot's own files are named from its folder on, and any other by its name alone."""
    ours = [saves_folder.resolve(), Path(players.__path__[0]).parent, Path.home()]
    known = {*map(str, ours), sys.prefix, sys.base_prefix, tempfile.gettempdir()}
    # These first, as they may have spaces in them.
    for folder in sorted(known, key=len, reverse=True):
        if Path(folder).name:
            text = re.sub(rf"(?<![\w.]){re.escape(folder)}(?![\w.-])", "…", text)
    return _FOLDERS.sub("…", _OWN_FOLDER.sub("", text))


def _entries(store: Store, standings: Standings) -> dict[str, Standing]:
    """By name, the submissions that have played a game."""
    by_name = {name_key(row.label): row for row in standings.rows}
    names = sorted(submissions.accepted(store, standings.tournament or 0))
    return {name: by_name[name_key(name)] for name in names if name_key(name) in by_name}


def _of_play(store: Store, selection: Selection, row: Standing) -> dict[str, Any]:
    scope, own = selection.scope, selection._replace(players=[row.player_id])
    return {
        "faults": seats.commonest_faults(store, scope, row.player_id, _FAULTS_SHOWN),
        "outputs": seats.latest_notes(store, scope, row.player_id, OUTPUT_NOTE, _OUTPUTS_SHOWN),
        "mistakes": reviews.worst(store, own, _MISTAKES_SHOWN) if own.has_judge else [],
    }


def _file_name(name: str, taken: set[str]) -> str:
    """One that any system takes, and that no other author has."""
    stem = re.sub(r"[^\w-]+", "_", name).strip("_-") or "entry"
    stems = chain([stem], (f"{stem}-{number}" for number in count(2)))
    free = next(each for each in stems if name_key(each) not in taken)
    taken.add(name_key(free))
    return f"{free}.html"
