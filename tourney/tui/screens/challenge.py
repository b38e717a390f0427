"""A daily game or a friend's challenge: what it is, how it has gone, and the way to play it."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar, Final, NamedTuple

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Button, Input, Label, Static
from textual.widgets.option_list import Option

from rulesets.plugins import load_part
from rulesets.seeds import NUMBERS
from tourney.results.challenges import result_files
from tourney.results.challenges.attempts import (
    Attempt,
    attempts_at,
    attempts_shown,
    left_unfinished,
    share_line,
)
from tourney.results.challenges.challenge import Challenge
from tourney.results.challenges.codes import code_of
from tourney.results.challenges.daily import daily, is_daily, streak, title_of, today
from tourney.results.replay.frames import Frame, chapter_start
from tourney.results.replay.recording import frames_of
from tourney.results.replay.run_comparison import CompareRuns, RunComparison
from tourney.tui.forms.controls import Section, TextField
from tourney.tui.play.share import ShareDialog
from tourney.tui.replay.run_comparison import RunComparisonScreen
from tourney.tui.replay.screen import Decision, ReplayScreen
from tourney.tui.screens import tutorial
from tourney.tui.shell.background import EXPLAINED, in_background
from tourney.tui.shell.base import BaseApp
from tourney.tui.shell.dialogs import plain
from tourney.tui.shell.page import Page
from tourney.tui.shell.themes import MUTED
from tourney.tui.widgets.rows import Rows

_INVITATION: Final = (
    "With a friend's code you get the very game that they played. With their result file, you also"
    " see their game beside yours.\n\nTo challenge someone yourself, press s on any result."
)


class Shown(NamedTuple):
    challenge: Challenge | None = None
    attempts: Sequence[tuple[Attempt, str]] = ()  # each with its outcome, unless that is hidden
    left: int | None = None  # the tournament of the person's unfinished game on it
    streak: str = ""  # for today's daily


class _Entry(TextField):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "submit", "Open")]


class ChallengePage(Page[Shown]):
    HEADING = "Challenge"
    HELP = """\
A **challenge** is a game that anyone can play again from its short **code**: the same rules, the
same luck and the same built-in rivals. Every result gives one. The **dailies** are challenges that
the date decides, in UTC, and finishing one that you began on its day keeps your **streak**.

Type or paste a code into the field, in any case and with or without dashes, and press Enter. The
field also takes the path of a friend's **result file**. That friend then races you floor by floor,
and their result stays hidden until you have finished.
"""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "app.focus_previous", "Previous field", show=False),
        Binding("down", "app.focus_next", "Next field", show=False),
        Binding("s", "share", "Share", tooltip="Get a line and a result file for a friend"),
        Binding("f", "compare", "Compare", tooltip="Set your run beside a friend's"),
    ]
    AUTO_FOCUS = ""

    def __init__(self, challenge: Challenge | None = None) -> None:
        super().__init__()
        self._challenge = challenge
        self.add_class("form")

    def body(self) -> ComposeResult:
        with HorizontalGroup(id="entry", classes="row"):
            yield Label("open", classes="label")
            yield _Entry("", "a friend's code, or the path of their result file")
        yield Static(id="refusal")
        yield Static(_INVITATION, id="invitation")
        yield Section("", Static(id="facts")).add_class("about")
        with HorizontalGroup(id="start-bar", classes="about"):
            yield Static(id="outlook")
            yield Button("Play", id="start", compact=True)
        yield Rows(id="attempts")

    def load(self) -> Shown:
        if (challenge := self._challenge) is None:
            return Shown()
        store, name = self.app.store, self.app.preferences.given_name
        days = str(streak(store, today())) if is_daily(challenge, today()) else ""
        left = left_unfinished(store, challenge, name)
        return Shown(challenge, attempts_shown(store, challenge), left, days)

    def show(self, data: Shown) -> None:
        self.set_class(data.challenge is not None, "-open")
        rows = self.query_one(Rows)
        rows.display, rows.border_title = bool(data.attempts), "Results · enter replays one"
        rows.show([_row(*each) for each in reversed(data.attempts)])
        if data.challenge:
            self.set_heading("Daily" if data.streak else self.HEADING, data.streak)
            self.query_one(Section).border_title = plain(title_of(data.challenge))
            self.query_one("#facts", Static).update(_facts(data.challenge))
            label, outlook = "Play", "The same game for everyone who plays this code."
            if data.left:
                label, outlook = "Continue", "You have begun this game."
            elif self._own:
                label, outlook = "Play again", "You know its luck now, so another try is not rated."
            self.query_one(Button).label = label
            self.query_one("#outlook", Static).update(outlook)
        if self._own and not data.left and not isinstance(self.focused, _Entry):
            rows.focus()  # so that a doubled Enter on the result begins no second try
        elif self.focused is None:
            self.query_one(Button if data.challenge else _Entry).focus()
        self.refresh_bindings()

    @work(group="open", exclusive=True)
    async def on_input_submitted(self, event: Input.Submitted) -> None:
        refusal = self.query_one("#refusal", Static)
        refusal.update("")
        if not event.value.strip():
            self.focus_next()
            return
        try:
            challenge, result = await in_background(result_files.read_code_or_file, event.value)
            if result:
                await in_background(result_files.add, self.app.store, result)
        except EXPLAINED as error:
            refusal.update(plain(f"✗ {error}"))
            return
        self._challenge, event.input.value = challenge, ""
        self.set_focus(None)
        self.data = None
        self.reload()

    def on_button_pressed(self) -> None:
        if self.app.at_table or not (self.data and self.data.challenge):
            return
        if self.data.left:
            self.app.resume(self.data.left)
        else:
            game = self.data.challenge.for_person(self.app.preferences.given_name)
            tutorial.offer_first(game.ruleset, self.app, partial(self.app.play, game))

    def on_option_list_option_selected(self) -> None:
        if chosen := self._chosen:
            self.app.replay(chosen.game)
        else:
            self.notify("Play it yourself first.")

    def on_option_list_option_highlighted(self) -> None:
        self.refresh_bindings()

    @property
    def _shown(self) -> list[Attempt]:
        """The highlighted one first, and then the latest."""
        rows = self.data.attempts if self.data else ()
        found = [each for each, outcome in reversed(rows) if outcome]
        return sorted(found, key=lambda each: _id_of(each) != self._highlighted)

    @property
    def _highlighted(self) -> str | None:
        option = self.query_one(Rows).highlighted_option
        return option.id if option else None

    @property
    def _chosen(self) -> Attempt | None:
        return next((each for each in self._shown if _id_of(each) == self._highlighted), None)

    @property
    def _own(self) -> Attempt | None:
        return next((each for each in self._shown if not each.is_friends), None)

    @property
    def _friends(self) -> Attempt | None:
        return next((each for each in self._shown if each.is_friends), None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "compare":
            theirs = self._friends
            return bool(theirs and load_part(theirs.challenge.ruleset, "compare_runs"))
        return action != "share" or self._own is not None

    @work(group="dialog", exclusive=True)
    async def action_share(self) -> None:
        with self.app.showing_errors():
            if own := self._own:
                line = await in_background(share_line, self.app.store, own)
                self.app.push_screen(ShareDialog(own, line))

    @work(group="dialog", exclusive=True)
    async def action_compare(self) -> None:
        with self.app.showing_errors():
            if (own := self._own) and (theirs := self._friends):
                frames, comparison = await in_background(self._compared, own, theirs)
                chapter = await self.app.push_screen_wait(RunComparisonScreen(comparison))
                if chapter is not None:
                    at = Decision(own.seat, chapter_start(frames, chapter))
                    self.app.push_screen(ReplayScreen(own.game, at=at))

    def _compared(self, *pair: Attempt) -> tuple[list[Frame], RunComparison]:
        """With the frames of the first."""
        runs = [frames_of(self.app.store, each.game, each.leg) for each in pair]
        compare: CompareRuns = load_part(pair[0].challenge.ruleset, "compare_runs")
        return runs[0], compare(runs, [each.person.name for each in pair])


def open_daily(ruleset: str, app: BaseApp) -> None:
    app.show(ChallengePage(daily(ruleset, today())))


def daily_status(ruleset: str, app: BaseApp) -> str:
    """For Home, where it is empty until there is something to tell."""
    attempts = attempts_at(app.store, daily(ruleset, today()))
    own = [each.outcome for each in attempts if not each.is_friends]
    days = streak(app.store, today()).days
    if not (own or days):
        return ""
    return (own[0] if own else "not played today") + f" · streak {days}" * bool(days)


def _facts(challenge: Challenge) -> Content:
    is_real = challenge.start.seed_format is not NUMBERS
    facts = {
        **{name: str(value) for name, value in challenge.options.items()},
        "seed": challenge.seed_text + ", which the real game takes too" * is_real,
        "rivals": ", ".join(challenge.rivals) or "none",
        "code": code_of(challenge),
    }
    lines = [Content.assemble((f"{name:12}", MUTED), plain(fact)) for name, fact in facts.items()]
    return Content("\n").join(lines)


def _id_of(attempt: Attempt) -> str:
    return f"{attempt.game.id} {attempt.seat}"


def _row(attempt: Attempt, outcome: str) -> Option:
    name = plain(f"{attempt.person.name}  ").stylize("bold")
    hidden = Content.styled("hidden until you have finished it", MUTED)
    return Option(name + (plain(outcome) if outcome else hidden), id=_id_of(attempt))
