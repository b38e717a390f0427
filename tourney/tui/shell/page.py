"""What the screens around the table have in common."""

from time import monotonic
from typing import ClassVar, Final, Generic, TypeVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Button, Static

from tourney.tui.shell.background import EXPLAINED, in_background
from tourney.tui.shell.base import BaseApp
from tourney.tui.shell.dialogs import Help, plain
from tourney.tui.shell.footer import KeysFooter

DataT = TypeVar("DataT")

_TICK_SECONDS: Final = 0.25
# A running tournament shares the connection, so looking at it must take little of its time.
_REST_PER_SECOND_OF_LOADING: Final = 10
# Buttons for `when_empty`, each as its label and its action.
NEW_GAME: Final = ("New game", "app.go('new game')")
NEW_TOURNAMENT: Final = ("New tournament", "app.go('new tournament')")


class Page(Screen[None], Generic[DataT]):
    """A heading, a body, help on `?` and a way back. It `load`s its data, then `show`s it."""

    HEADING: ClassVar[str]
    HELP: ClassVar[str]  # Markdown
    # How often to load again while it is on view. None means only once.
    RELOAD_SECONDS: ClassVar[float | None] = 2.0

    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", "Back"),
        Binding("question_mark", "help", "Help"),
        # The footer shows this one while a text field is taking question marks.
        Binding("f1", "help", "Help"),
    ]

    app: BaseApp

    def __init__(self) -> None:
        super().__init__()
        self.data: DataT | None = None
        self._next_load = float("inf")

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def load(self) -> DataT:
        """Runs in a thread, so it must not touch a widget."""
        raise NotImplementedError

    def show(self, data: DataT) -> None:
        """Called whenever the data has changed."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield Static(_heading(self.HEADING, ""), id="heading")
        with Vertical(id="body"):
            yield from self.body()
        yield Static(id="problem")
        yield KeysFooter(compact=False)

    def set_heading(self, title: str, detail: str = "") -> None:
        self.query_one("#heading", Static).update(_heading(title, detail))

    def show_empty(self, empty: bool) -> None:
        """Display the widgets of class `when-empty`, or else those of class `when-filled`."""
        wanted, other = ("empty", "filled") if empty else ("filled", "empty")
        if not self.has_class(f"-{wanted}"):
            self.remove_class(f"-{other}").add_class(f"-{wanted}")
            self.query(".when-empty Button" if empty else "Rows").first().focus()

    def report(self, problem: str) -> None:
        """Show a problem at the foot of the page, or with "" take it away."""
        line = self.query_one("#problem", Static)
        line.update(plain(problem))
        line.display = bool(problem)

    def on_mount(self) -> None:
        if self.RELOAD_SECONDS:
            self.set_interval(_TICK_SECONDS, self._reload_if_due)

    def on_screen_resume(self) -> None:
        self.reload()

    def action_back(self) -> None:
        self.dismiss()

    def action_help(self) -> None:
        self.app.push_screen(Help(self.HEADING, self.HELP))

    @work(exclusive=True, group="load")
    async def reload(self) -> None:
        if self.data is not None and not self.RELOAD_SECONDS:
            return
        self._next_load = float("inf")
        # The first load also imports and reads what the later ones keep, so its time says little.
        started, is_first = monotonic(), self.data is None
        # The outcome is queued, so that a page which has closed meanwhile never sees it.
        try:
            self.call_later(self._take, await in_background(self.load))
        except EXPLAINED as error:
            self.call_later(self.report, str(error))
        rest = 0 if is_first else (monotonic() - started) * _REST_PER_SECOND_OF_LOADING
        self._next_load = monotonic() + max(self.RELOAD_SECONDS or 0, min(rest, 10))

    def _reload_if_due(self) -> None:
        if self.is_active and monotonic() >= self._next_load:
            self.reload()

    def _take(self, data: DataT) -> None:
        self.report("")
        if data != self.data:
            self.data = data
            self.show(data)


def when_empty(headline: str, advice: str, *buttons: tuple[str, str]) -> ComposeResult:
    """What a page shows while it has no data. The texts are markup."""
    yield Static(f"[b]{headline}[/]\n\n{advice}", classes="when-empty")
    with Horizontal(classes="when-empty"):
        for label, action in buttons:
            yield Button(label, action=action, compact=True)


def _heading(title: str, detail: str) -> Content:
    return Content.assemble(
        ("tourney  ", "bold $text-accent"), (title, "bold"), "  ", plain(detail)
    )
