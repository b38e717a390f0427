"""What a person's profile says of one ruleset. All of it is worked out from the stored games."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tourney.display.blocks import Table
from tourney.results.career.base import HELPED, Career, Panel, career_of
from tourney.store import Store, people
from tourney.store.people import Played
from tourney.util.text import counted


class Entry(NamedTuple):
    """A game in the history."""

    game: Played
    is_win: bool
    level: str
    outcome: str


class Summary(NamedTuple):
    sentences: list[str]
    panels: list[Panel]
    history: list[Entry]  # the latest first


def summary(store: Store, name: str, ruleset: str) -> Summary:
    career, games = career_of(ruleset), people.played(store, name, ruleset)
    if not games:
        return Summary([f"You have not finished a {career.noun} yet."], [], [])
    bests = Table(
        ["", ">"], [list(each) for each in (*_streaks(career, games), *career.bests(games))]
    )
    return Summary(
        list(_sentences(career, games, career.quick(store, name).title)),
        [Panel("Bests", bests), *career.panels(games)],
        [_entry(career, each) for each in reversed(games)],
    )


def _entry(career: Career, game: Played) -> Entry:
    outcome = "hidden while its seed is in play" if game.is_hidden else career.outcome(game)
    return Entry(game, career.is_win(game), career.level_of(game), outcome)


def _sentences(career: Career, games: Sequence[Played], quick: str) -> Iterator[str]:
    wins = sum(map(career.is_win, games))
    won = f"You have won {wins:,} of {counted(len(games), career.noun)} ({wins / len(games):.0%})."
    ratings = [each.rating for each in games if each.rating and not each.is_imported]
    rated = f" Your latest rating is {ratings[-1].conservative:z.1f}." if ratings else ""
    yield won + rated
    if quick:
        yield f"Your next quick {career.noun}: {quick}."
    if helped := sum(each.had_help for each in games):
        yield f"{counted(helped, career.noun)} had a hint or an undo, which {HELPED} marks here."


def _streaks(career: Career, games: Sequence[Played]) -> Iterator[tuple[str, str]]:
    streaks = [list(own) for is_win, own in groupby(games, career.is_win) if is_win]

    def merit(streak: Sequence[Played]) -> tuple[int, bool]:
        return len(streak), not any(each.had_help for each in streak)

    def text(streak: Sequence[Played]) -> str:
        length, is_unaided = merit(streak)
        return f"{length}{HELPED * (not is_unaided)}"

    yield "Wins in a row now", text(streaks[-1] if career.is_win(games[-1]) else [])
    yield "Most wins in a row", text(max(streaks, key=merit, default=[]))
