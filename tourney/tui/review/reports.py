"""All that the review screen shows of one subject, read from the store as the judge fills it."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from rulesets.plugins import load_part
from tourney.results.replay import recording
from tourney.results.replay.frames import Frame, Span
from tourney.results.replay.seeds import reveal
from tourney.results.review.account import Account, Entry, account
from tourney.results.review.verdicts import ending
from tourney.store import Store
from tourney.store.games import StoredGame
from tourney.store.reviews import Finding
from tourney.tui.replay.parts import Stage
from tourney.tui.review.job import Job
from tourney.tui.review.subjects import Review, Subject

_LISTED_OF_ONE_GAME: Final = 120
_LISTED_OF_MANY: Final = 40


class Report(NamedTuple):
    subject: Subject
    found: Account
    places: Mapping[Finding, str]  # such as "floor 7, turn 2"
    progress: tuple[int, int] | None  # while the judge is at work
    failure: str
    # These two are for a review of one game.
    result: str = ""  # such as "You came 3rd of 4"
    fatal: Span | None = None  # the fight that the run died in
    is_imported: bool = False

    @property
    def entries(self) -> list[Entry]:
        return [*self.found.worst, *self.found.opinions]

    @property
    def fatal_mistake(self) -> Entry | None:
        """The costliest in that fight. A death at low HP costs little, yet it ended the run."""
        fatal = self.fatal
        within = (each for each in self.found.worst if fatal and each.finding.step >= fatal.first)
        return next(within, None)

    @property
    def first_to_see(self) -> Entry | None:
        return self.fatal_mistake or next(iter(self.entries), None)


class Reader:
    """It keeps what cannot change, since a report is read again and again."""

    def __init__(self, store: Store, review: Review, viewer: str) -> None:
        self._store = store
        self._game = review.game
        self._viewer = viewer
        self._pool = review.pool
        self._stage: type[Stage] = load_part(self._pool.ruleset, "stage") or Stage
        self._revealed: set[int] = set()  # games
        self._frames: dict[int, Sequence[Frame]] = {}  # of the one game, by leg
        self._endings: dict[int, tuple[str, Span | None]] = {}  # by seat

    def read(self, subject: Subject, job: Job) -> Report:
        # Taken first, so that a report which says that the judge is done has all its findings.
        progress = None if job.is_over else (job.progress.done, job.progress.total)
        most = _LISTED_OF_ONE_GAME if self._game else _LISTED_OF_MANY
        found = account(self._store, subject.selection, most)
        if found.is_whole:  # the job takes a while to learn that it has nothing to do
            progress = None
        places = {}
        for entry in (*found.worst, *found.opinions):
            self._reveal(entry.game)
            places[entry.finding] = self._place(entry)
        if self._game is None or subject.seat is None:
            return Report(subject, found, places, progress, job.failure)
        result, fatal = self._ending(self._game, subject.seat, subject.name)
        is_imported = self._game.seats[subject.seat].imported_from is not None
        return Report(subject, found, places, progress, job.failure, result, fatal, is_imported)

    def _reveal(self, game: StoredGame) -> None:
        """A finding shows some of its seed's luck, as a replay does."""
        if game.id not in self._revealed:
            reveal(self._store, game, self._viewer)
            self._revealed.add(game.id)

    def _place(self, entry: Entry) -> str:
        finding, chapter = entry.finding, entry.chapter or f"step {entry.step}"
        if self._game is None:
            return f"game {finding.game}, {chapter}"
        if finding.leg not in self._frames:
            self._frames[finding.leg] = recording.frames_of(self._store, entry.game, finding.leg)
        section = self._frames[finding.leg][finding.step].section
        return f"{chapter}, {self._stage.SECTION} {section}" if section else chapter

    def _ending(self, game: StoredGame, seat: int, name: str) -> tuple[str, Span | None]:
        if seat not in self._endings:
            is_you = [at for at, each in enumerate(game.seats) if each.is_person] == [seat]
            ended, fatal = ending(self._store, self._pool, game, seat)
            self._endings[seat] = f"{'You' if is_you else name} {ended}", fatal
        return self._endings[seat]
