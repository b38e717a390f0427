"""A review as the command line shows it: its progress, and then what it found."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from itertools import islice
from pathlib import Path
from time import monotonic
from typing import Final

from rich.console import Console, Group
from rich.live import Live
from rich.text import Text

from tourney.cli.output import print_table, progress_bar, remark, say
from tourney.cli.standings_table import print_beside_person
from tourney.display.commands import shell_command
from tourney.results.findings import findings_of
from tourney.results.replay.run_comparison import RunComparison, best_other
from tourney.results.review import wording
from tourney.results.review.account import Account, Entry
from tourney.results.review.reviewing import Progress, review
from tourney.results.review.verdicts import verdicts
from tourney.results.standings.tables import FEW, tournament_standings
from tourney.stats.field_size import is_large
from tourney.store import Store, reviews, tournaments
from tourney.store.games import StoredGame
from tourney.store.reviews import Finding, Selection
from tourney.util.text import printable

# After this long the pace is known, and a wait of more than `_LONG_WAIT` is announced.
_SECONDS_TO_ESTIMATE: Final = 15
_LONG_WAIT: Final = 120
_SHOWN_AT_WORK: Final = 3
_WIDEST: Final = 100
_NAME_WIDTH: Final = 16
_INDENT: Final = " " * 4


class _Watcher:
    """Under the progress bar, it lists the costliest moves so far."""

    def __init__(self, selection: Selection) -> None:
        self._selection = selection
        self._bar = progress_bar()
        self._task = self._bar.add_task("decisions", total=None)
        self._worst: list[Finding] = []
        # The time and the progress at the first batch, so that starting is no part of the pace.
        self._began: tuple[float, int] | None = None
        self._has_estimated = False
        self.live = Live(
            self._bar, console=self._bar.console, transient=True, redirect_stdout=False
        )

    def hear(self, progress: Progress) -> None:
        done, total, findings = progress
        self._bar.update(self._task, completed=done, total=total)
        found = self._worst + [each for each in findings if not each.judgement.is_opinion]
        self._worst = sorted(found, key=lambda each: -each.judgement.loss)[:_SHOWN_AT_WORK]
        self.live.update(Group(self._bar, *map(self._line, self._worst)))
        if not done or self._has_estimated:
            return
        self._began = began, before = self._began or (monotonic(), done)
        if (seconds := monotonic() - began) >= _SECONDS_TO_ESTIMATE and done > before:
            self._has_estimated = True
            if (left := seconds * (total - done) / (done - before)) > _LONG_WAIT:
                remark(self._estimate(left))

    def _line(self, finding: Finding) -> Text:
        judgement = finding.judgement
        lost = wording.amount(self._selection.judge, judgement.loss)
        moves = f"{judgement.played.words[0]}, not {judgement.best.words[0]}"
        line = f"{lost} · {finding.player} · game {finding.game} step {finding.step + 1} · {moves}"
        return Text(printable(line), no_wrap=True, overflow="ellipsis")

    def _estimate(self, seconds: float) -> str:
        left = f"{seconds / 3600:,.1f} hours" if seconds >= 7200 else f"{seconds / 60:.0f} minutes"
        is_all = self._selection.games is None
        sample = "\nFor a sample, give tourney review the flag --games N." * is_all
        return f"This will take about {left} more. Ctrl+C keeps what is done.{sample}"


def review_to_the_end(store: Store, selection: Selection, workers: int | None = None) -> None:
    if not reviews.game_ids(store, selection, unreviewed=True):
        return
    if obstacle := store.write_to_a_copy_if_unwritable():
        remark(f"The review will not be kept: {obstacle}")
    watcher = _Watcher(selection)
    with watcher.live if watcher.live.console.is_terminal else nullcontext():
        review(store, selection, watcher.hear, workers=workers)


def print_title(store: Store, found: Account, game: StoredGame | None) -> None:
    selection = found.selection
    if game:
        title = selection.pool.title_with(tournaments.shown_seed(store, game))
        say(f"Review of game {game.id} · {title}")
    else:
        extent = "a sample of " * (selection.games is not None) + wording.extent(found)
        _paragraph(
            f"Review of tournament {selection.scope.tournament} · {selection.pool.title} · {extent}"
        )


def print_account(
    store: Store, found: Account, game: StoredGame | None, saves_folder: Path | None
) -> None:
    """`game` is the only one reviewed, if there is only one."""
    judge = found.judge
    say("")
    most = FEW if is_large(len(found.players)) else None
    told = verdicts(store, found.selection, game) if game else [wording.overview(found)]
    for verdict in islice(told, most):
        _paragraph(verdict)
    _print_entries(found, "The costliest decisions", found.worst)
    _print_entries(found, wording.OPINIONS, found.opinions)
    if listed := [*found.worst, *found.opinions]:
        _print_commands(found, listed[0], saves_folder)
    if found.players:
        _heading("Loss by player")
        print_table(*wording.players_table(judge, found.players[:most], _NAME_WIDTH))
        _heading("Loss by context")
        print_table(*wording.contexts_table(judge, found.players[:most], _NAME_WIDTH))
    if most:
        say("")
        _paragraph(
            f"These are the first {most} of {len(found.players):,} players. Add -p NAME for any"
            " other, or --json for all."
        )
    explained = (wording.legend(judge), judge.meaning) if found.coverage.games else ()
    for note in (*wording.caveats(found), *explained):
        say("")
        _paragraph(note)


def print_runs(game: StoredGame, runs: Mapping[int, RunComparison]) -> None:
    """Among several, the best or the imported run is left out, since the others are beside it."""
    best = best_other(game)
    shown = [each for leg, each in runs.items() if leg != best or len(runs) == 1]
    is_raced = game.seats[best].imported_from and set(runs) != {best}
    _heading(
        f"Beside the run of {game.seats[best].name}" if is_raced else "Beside the best other run"
    )
    for each in () if is_large(len(runs)) else shown:
        _paragraph(each.summary)
        say("")
    if len(shown) == 1:
        print_table(*shown[0].table)
    else:
        say("Add -p NAME to see the whole of one run beside it.")


def print_race(store: Store, tournament: int) -> None:
    """Of a race against imported runs, and nothing of any other tournament."""
    if tournaments.get(store, tournament).person_raced:
        standings = tournament_standings(store, tournament)
        if findings := findings_of(store, standings):
            print_beside_person(store, findings, standings)


def _print_entries(found: Account, heading: str, entries: Sequence[Entry]) -> None:
    if entries:
        _heading(heading)
    for number, entry in enumerate(entries, start=1):
        judgement = entry.finding.judgement
        if number > 1:
            say("")
        _paragraph(wording.title(found.judge, entry), f"{number:>2}. ", "bold")
        _paragraph(judgement.situation, _INDENT)
        for label, line in (("played", judgement.played), ("better", judgement.best)):
            _paragraph(wording.moves(line), f"{_INDENT}{label}  ")
            _paragraph(line.outcome, _INDENT * 3, "dim")
        # Every line is marked, so that a reply cannot pass for the review's own words.
        for line_number, text in enumerate(
            _wrapped(wording.reasoning(entry), len(_INDENT) * 3 + 2)
        ):
            say(f"{_INDENT}{'' if line_number else 'said':8}> {text}")


def _print_commands(found: Account, entry: Entry, saves_folder: Path | None) -> None:
    replay = ["replay", str(entry.game.id), "-p", entry.finding.player, "--step", str(entry.step)]
    take_over = ["play", found.selection.pool.ruleset, "--start", entry.start]
    say("\nTo see the first of these in the replay, or to take over there:")
    for arguments in (replay, take_over):
        say(f"{_INDENT}{shell_command(arguments, saves_folder)}")


def _heading(text: str) -> None:
    Console().print(Text(f"\n{printable(text)}", "bold"), soft_wrap=True)


def _paragraph(text: str, first: str = "", style: str = "") -> None:
    """Later lines hang under the first one's text."""
    console = Console()
    for number, line in enumerate(_wrapped(text, len(first))):
        console.print(Text((" " * len(first) if number else first) + line, style), soft_wrap=True)


def _wrapped(text: str, margin: int) -> list[str]:
    console = Console()
    width = max(min(console.width, _WIDEST) - margin, 20)
    lines = Text(printable(" ".join(text.split()))).wrap(console, width)
    return [line.plain.rstrip() for line in lines if line.plain]
