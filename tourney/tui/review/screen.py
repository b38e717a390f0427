"""The review screen: why a game went as it did, and the decisions that cost the most."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar, Final

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.content import Content
from textual.widgets import Footer, Static

from tourney.results.replay.frames import chapter_start
from tourney.results.replay.recording import frames_of
from tourney.results.replay.run_comparison import compare_with_best
from tourney.results.review.account import Entry
from tourney.store.games import StoredGame
from tourney.tui.play import practice
from tourney.tui.play.lines import grade_text
from tourney.tui.replay.run_comparison import RunComparisonScreen
from tourney.tui.replay.screen import Decision, ReplayScreen
from tourney.tui.review import wording
from tourney.tui.review.contexts import Contexts
from tourney.tui.review.job import Job
from tourney.tui.review.reports import Reader, Report
from tourney.tui.review.subjects import Review
from tourney.tui.shell.background import in_background
from tourney.tui.shell.base import BaseApp
from tourney.tui.shell.page import Page
from tourney.tui.widgets.rows import Rows
from tourney.tui.widgets.scrolled_text import FittedText
from tourney.tui.widgets.tabs import tabs

_SWITCH: Final = Binding.Group("Switch", compact=True)
_TURN: Final = "Choose whose decisions to see"
_SCROLL: Final = "Scroll the chosen decision"


class ReviewScreen(Page[Report]):
    HEADING = "Review"
    HELP = """\
The game's judge looks at each decision again, knowing only what its player could see. The list has
those that lost the most against the judge's own best line. A loss that could be chance is left
out, and a large one is a **blunder**.

An **opinion** is a choice that the judge would have made otherwise, but could not play out.
Opinions come last, and count towards no total.

**t** lets you or any player try the chosen decision again, as practice that is not rated.

What has been judged is stored. Leaving stops the judge, and it goes on from there the next time.
A person's later game on a seed that was shown here will not be rated.
"""
    CSS_PATH = "review.tcss"
    RELOAD_SECONDS = 0.5
    AUTO_FOCUS = "Rows"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "replay", "Replay", priority=True, tooltip="See this move in the replay"),
        Binding("left", "turn(-1)", "Switch", group=_SWITCH, priority=True, tooltip=_TURN),
        Binding("right", "turn(1)", "Switch", group=_SWITCH, priority=True, tooltip=_TURN),
        Binding("tab", "turn(1)", show=False),
        Binding("shift+tab", "turn(-1)", show=False),
        Binding("pageup", "page(-1)", "Scroll", show=False, priority=True, tooltip=_SCROLL),
        Binding("pagedown", "page(1)", "Scroll", show=False, priority=True, tooltip=_SCROLL),
        Binding("c", "contexts", "Contexts", tooltip="Mean loss by context, and what a loss is"),
        Binding("f", "compare", "Compare", tooltip="This run beside the best of the others"),
        Binding("t", "take_over", "Try it", tooltip="Take over just before this move, unrated"),
        Binding("r", "again", "Again", tooltip="Play its fight or match again, with the same luck"),
        Binding("R", "again(True)", "Fresh", show=False, tooltip="The same, with fresh luck"),
    ]

    def __init__(self, review: Review) -> None:
        super().__init__()
        self.review = review
        self._at = review.first
        self._entries: dict[str, Entry] = {}  # by the id of their rows
        self._tabs = Static(id="tabs")
        self._headline = Static(id="headline")
        self._status = Static(id="status")
        self._rows = Rows(compact=True)
        self._details = FittedText()
        self._detailed: Entry | None = None
        self._first_to_see: Entry | None = None
        self._reader = Reader(self.app.store, review, self.app.preferences.name)
        self._job: Job | None = None

    def body(self) -> ComposeResult:
        yield self._tabs
        yield self._headline
        yield self._status
        yield Container(self._rows, self._details, id="findings")

    def on_mount(self) -> None:
        self.set_heading(self.HEADING, self.review.title)
        # Eighty columns have no room for the keys otherwise.
        footer = self.query_one(Footer)
        footer.compact, footer.show_command_palette = True, False
        self._tabs.display = len(self.review.subjects) > 1
        self.action_of(self._at)

    def on_unmount(self) -> None:
        if self._job:
            self._job.stop()

    def on_resize(self) -> None:
        self.call_after_refresh(self._draw_lines)

    def action_turn(self, direction: int) -> None:
        self.action_of((self._at + direction) % len(self.review.subjects))

    def action_of(self, at: int) -> None:
        if self._job:
            self._job.stop()
        self._at, self.data = at, None
        self._job = Job(self.app.store.path, self.review.subjects[at].selection)
        self._entries, self._first_to_see = {}, None
        self._rows.clear_options()
        self._draw_lines()
        self._draw_details()
        self.reload()

    def load(self) -> Report:
        assert self._job is not None
        return self._reader.read(self.review.subjects[self._at], self._job)

    def show(self, data: Report) -> None:
        if data.subject is not self.review.subjects[self._at]:
            self.data = None
            return
        # Until it is moved, the cursor keeps to the decision that the headline names.
        is_unmoved = self.chosen == self._first_to_see
        self._entries = {wording.key_of(each): each for each in data.entries}
        self._first_to_see = data.first_to_see
        self._rows.show(wording.rows(data))
        self.set_class(any(each.reasoning for each in data.entries), "-reasoned")
        if is_unmoved and self._first_to_see:
            self._rows.highlighted = self._rows.get_option_index(wording.key_of(self._first_to_see))
        self._draw_lines()
        self._draw_details()

    @property
    def chosen(self) -> Entry | None:
        option = self._rows.highlighted_option
        return self._entries.get(option.id or "") if option else None

    def _draw_lines(self) -> None:
        names, width = [each.name for each in self.review.subjects], self._headline.size.width
        self._tabs.update(tabs(names, self._at, width))
        self._headline.update(wording.headline(self.data) if self.data else "")
        self._status.update(wording.status(self.data, width) if self.data else "")

    def _draw_details(self) -> None:
        entry = self.chosen
        self._details.display = entry is not None
        if entry == self._detailed:
            return
        keys, self._detailed = _kind(self._detailed), entry
        if keys != _kind(entry):  # rebuilding the footer is too slow to do at every row
            self.refresh_bindings()
        if entry and self.data:
            judge, place = self.data.found.judge, self.data.places[entry.finding]
            grade = grade_text(entry.finding.judgement, judge)
            self._details.border_title = Content.assemble(grade, f" · {place}")
            self._details.border_subtitle = "pgup pgdn" if entry.reasoning else ""
            self._details.fit(partial(wording.details, entry, judge))

    def on_option_list_option_highlighted(self) -> None:
        self._draw_details()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self._rows and event.chain == 2:
            self.action_replay()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action:
            case "turn":
                return len(self.review.subjects) > 1
            case "replay":
                return bool(self.chosen or self.review.game)
            case "take_over":
                return self.chosen is not None
            case "again":
                is_measured = self.chosen and not self.chosen.finding.judgement.is_opinion
                return bool(is_measured and self.review.pool.rules.early_ends)
            case "compare":
                return self.review.compares_runs
        return True

    def action_page(self, direction: int) -> None:
        self._details.turn_page(direction)

    def action_replay(self) -> None:
        if not self.is_active:
            return
        if entry := self.chosen:
            game, seat, step = entry.game, entry.finding.seat, entry.finding.step
        elif self.review.game:
            game, seat, step = self.review.game, self._at, 0
        else:
            return
        self.app.push_screen(ReplayScreen(game, reviewed=Decision(seat, step)))

    def action_take_over(self) -> None:
        if self.chosen and self.is_active:
            practice.take_over(self.app, *self._place_of(self.chosen))

    def action_again(self, fresh_luck: bool = False) -> None:
        if self.chosen and self.is_active:
            practice.play_again(self.app, *self._place_of(self.chosen), fresh_luck=fresh_luck)

    def _place_of(self, entry: Entry) -> tuple[StoredGame, int, int, int]:
        """Its game, leg and step, and its seat within the leg."""
        finding = entry.finding
        return entry.game, finding.leg, finding.step, finding.seat % self.review.pool.rules.seats

    def action_contexts(self) -> None:
        if self.data and self.is_active:
            self.app.push_screen(Contexts(self.data.found))

    @work(exclusive=True, group="compare")
    async def action_compare(self) -> None:
        store, game, leg = self.app.store, self.review.game, self._at
        assert game is not None
        with self.app.showing_errors():
            found = await in_background(compare_with_best, store, game, leg)
            chapter = await self.app.push_screen_wait(RunComparisonScreen(found))
            if chapter is not None:
                frames = await in_background(frames_of, store, game, leg)
                step = chapter_start(frames, chapter)
                self.app.push_screen(ReplayScreen(game, reviewed=Decision(leg, step)))


def _kind(entry: Entry | None) -> bool | None:
    """Entries of one kind have the same keys."""
    return entry.finding.judgement.is_opinion if entry else None


def open_review(app: BaseApp, find: Callable[[], Review]) -> None:
    """`find` runs in a thread. An error becomes a dialog, and a doubled key opens one review."""

    async def show() -> None:
        beneath = app.screen
        with app.showing_errors():
            review = await in_background(find)
            if app.screen is beneath:
                app.push_screen(ReviewScreen(review))

    app.run_worker(show(), group="review")
