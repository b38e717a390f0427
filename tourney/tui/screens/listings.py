"""Stored tournaments and left games as the screens describe them. Call these off the UI thread."""

from dataclasses import dataclass
from enum import Enum

from tourney.core.updates import LegId
from tourney.results.career.base import career_of
from tourney.store import journal, locks, positions, tournaments
from tourney.store.tournaments import Tournament
from tourney.tui.shell.base import BaseApp
from tourney.tui.shell.themes import MUTED
from tourney.util.text import counted


class State(Enum):
    """Each is a wording and its style."""

    HERE = ("running", "$text-success")
    WAITING = ("your game is waiting", "$text-accent")
    ELSEWHERE = ("running in another process", "$text-success")
    STOPPED = ("paused, resumable", "$text-warning")
    CANCELLED = ("cancelled", MUTED)
    FINISHED = ("finished", MUTED)


@dataclass(frozen=True)
class Listing:
    tournament: Tournament
    state: State
    moves: int  # made in its games that are under way
    progress: str = ""  # where a casual game stands, in its own terms

    @property
    def is_running(self) -> bool:
        return self.state in (State.HERE, State.WAITING, State.ELSEWHERE)

    @property
    def is_over(self) -> bool:
        return self.state in (State.CANCELLED, State.FINISHED)

    @property
    def is_practice(self) -> bool:
        return self.tournament.casual and self.tournament.pool.has_starts

    @property
    def title(self) -> str:
        if self.is_practice:
            return f"{self.tournament.pool.rules.title} practice"
        if self.tournament.casual:
            ruleset = self.tournament.pool.rules
            return f"{ruleset.title} {'run' if ruleset.is_race else 'game'}"
        return f"Tournament {self.tournament.id}"

    @property
    def players(self) -> str:
        return self.tournament.players_text

    @property
    def how_far(self) -> str:
        done, total = self.tournament.done, self.tournament.total
        if self.tournament.casual:
            return self.progress or (
                f"{counted(self.moves, 'move')} in" if self.moves else "just begun"
            )
        noun = "seed" if self.tournament.pool.rules.is_race else "game"
        at_most = "at most " if self.tournament.design.may_end_early else ""
        return ("" if done == total else f"{done:,} of {at_most}") + counted(total, noun)


def one(app: BaseApp, tournament: int) -> Listing:
    return _listing(app, tournaments.get(app.store, tournament))


def unfinished(app: BaseApp) -> list[Listing]:
    """The one last played, then the newest, and practice last unless nothing was played in it."""
    found = [_listing(app, each) for each in tournaments.unfinished(app.store)]
    kept = [each for each in found if not each.is_over and (each.moves or not each.is_practice)]
    latest = app.preferences.latest
    return sorted(kept, key=lambda each: (each.is_practice, each.tournament.id != latest))


def listed(app: BaseApp) -> list[Listing]:
    return [_listing(app, each) for each in tournaments.listed(app.store)]


def everything(app: BaseApp) -> list[Listing]:
    return [each for each in unfinished(app) if each.tournament.casual] + listed(app)


def _listing(app: BaseApp, tournament: Tournament) -> Listing:
    if tournament.finished:
        return Listing(tournament, State.FINISHED, 0)
    if tournaments.is_cancelled(app.store, tournament.id):
        state = State.CANCELLED
    elif session := app.playing.get(tournament.id):
        state = State.WAITING if session.awaits_person else State.HERE
    elif locks.is_running(app.store, tournament.id):
        # This app may have taken the lock since the first look.
        state = State.HERE if tournament.id in app.playing else State.ELSEWHERE
    else:
        state = State.STOPPED
    moves = journal.decisions_made(app.store, tournament.id)
    return Listing(tournament, state, moves, _progress(app, tournament))


def _progress(app: BaseApp, tournament: Tournament) -> str:
    pool = tournament.pool
    if not (tournament.casual and tournament.has_person and pool.has_todays_rules) or pool.missing:
        return ""
    stored = positions.get(app.store, LegId(tournament.id, 1, 0))
    return career_of(pool.ruleset).progress(stored.latest) if stored and stored.latest else ""
