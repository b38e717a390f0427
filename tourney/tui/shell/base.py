"""The app as its screens know it. `tourney.tui.app` supplies what depends on the screens."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from enum import Enum
from typing import Any, NamedTuple, Protocol

from textual.app import App
from textual.screen import Screen
from textual.theme import Theme

from tourney.core.schedule import Plan
from tourney.core.spending import Limits
from tourney.planning.experiment import Experiment
from tourney.running.later_stages import MakeWork
from tourney.running.runner import RunOptions
from tourney.store import Store
from tourney.store.games import StoredGame
from tourney.tui.shell import themes
from tourney.tui.shell.background import EXPLAINED
from tourney.tui.shell.dialogs import Confirm, ErrorDialog
from tourney.tui.shell.preferences import Preferences
from tourney.util.saves import Saves


class Running(Protocol):
    """A tournament that this app is playing."""

    @property
    def awaits_person(self) -> bool: ...
    @property
    def holds_keyboard(self) -> bool: ...
    @property
    def is_left_to_rivals(self) -> bool: ...
    def sit_down(self) -> None: ...
    def stop(self) -> None: ...
    def join(self, seconds: float) -> None: ...


class Group(Enum):
    """The boxes of Home, in their order. Only the first has room for summaries."""

    PLAY = "Play"
    YOU = "You"
    LEARN = "Learn"
    RESEARCH = "Research"


class Coach(Protocol):
    """What sets a task in a practice game, and watches the person's moves while it is active."""

    task: str
    is_active: bool

    def answered(self, screen: Any, seat: int, view: Any, action: str) -> None: ...
    def hint(self, screen: Any) -> None: ...


class Place(NamedTuple):
    """An entry in Home's menu and in the command palette."""

    key: str  # It works on Home, and is empty if the place has none.
    title: str
    summary: str
    visit: Callable[["BaseApp"], object]
    # It starts no game, so it may be opened over a table.
    only_looks: bool = False
    group: Group = Group.RESEARCH
    # What Home says in place of the summary, unless that is empty. It is called in a thread.
    status: Callable[["BaseApp"], str] | None = None

    def is_open(self, app: "BaseApp") -> bool:
        return self.only_looks or not app.at_table


class BaseApp(App[None]):
    def __init__(self, saves: Saves, places: Mapping[str, Place]) -> None:
        """Raises `TourneyError` if the database cannot be opened."""
        super().__init__()
        self.saves = saves
        self.places = places
        self.store = Store(saves.database)
        self.preferences = Preferences.load(saves)
        self.playing: dict[int, Running] = {}  # by tournament
        self.coaches: dict[int, Coach] = {}  # by tournament, until its session takes it
        self.register_theme(themes.DARK)
        self.register_theme(themes.LIGHT)
        theme = self.get_theme(self.preferences.theme)
        # Under NO_COLOR, Textual would draw a theme of terminal colours black on black.
        usable = theme and not (theme.ansi and self.no_color)
        self.theme = self.preferences.theme if usable else themes.DARK.name

    def on_mount(self) -> None:
        self.theme_changed_signal.subscribe(self, self._remember_theme)

    def _remember_theme(self, theme: Theme) -> None:
        if theme.name != self.preferences.theme:
            self.preferences.theme = theme.name
            self.preferences.save()

    def show_error(self, message: str) -> None:
        self.push_screen(ErrorDialog(message))

    def confirm(self, question: Confirm, then: Callable[[], object]) -> None:
        """Ask the question, and call `then` if the answer is yes."""

        def decided(sure: bool | None) -> None:
            if sure:
                then()

        self.push_screen(question, decided)

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        """A failure whose message is meant for the user ends the block, and becomes a dialog."""
        try:
            yield
        except EXPLAINED as error:
            self.show_error(str(error))

    def close_screen(self, screen: Screen[Any]) -> None:
        """Take a screen away, together with whatever covers it."""
        while screen in self.screen_stack:
            self.pop_screen()

    @property
    def at_table(self) -> bool:
        """Whether a person's game is open, or is about to be."""
        raise NotImplementedError

    @property
    def is_mid_game(self) -> bool:
        """As `at_table`, except that practice may open over a game that is finished."""
        raise NotImplementedError

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "go" or self.places[str(parameters[0])].is_open(self)

    def action_go(self, name: str) -> None:
        if self.places[name].is_open(self):
            self.places[name].visit(self)

    def go_home(self) -> None:
        """Close every screen down to Home, unless a game is open."""
        raise NotImplementedError

    def show(self, page: Screen[Any]) -> None:
        """Open a page in place of any other of its kind, so that the way back stays short."""
        raise NotImplementedError

    def reload_page(self) -> None:
        raise NotImplementedError

    def replay(self, game: StoredGame) -> None:
        raise NotImplementedError

    def review(self, game: StoredGame, seat: int | None = None) -> None:
        """Open it at that seat, or else at a person's. An error becomes a dialog."""
        raise NotImplementedError

    def play(self, experiment: Experiment) -> object:
        """Check the experiment, store it and begin it. An error becomes a dialog."""
        raise NotImplementedError

    async def enter(self, experiment: Experiment, given: Limits | None = None) -> tuple[int, Plan]:
        """Check the experiment and store it. Call it from a worker, as it may ask a question."""
        raise NotImplementedError

    def begin(
        self,
        tournament: int,
        plan: Plan,
        options: RunOptions | None = None,
        page: Screen[Any] | None = None,
    ) -> None:
        """Play a stored tournament on its screen or on `page`, or a casual game at the table."""
        raise NotImplementedError

    def resume(self, tournament: int) -> object:
        raise NotImplementedError

    def add_stage(self, tournament: int, make: MakeWork) -> object:
        """Store the work that `make` gives, and play it. An error becomes a dialog."""
        raise NotImplementedError

    def sit_down(self, tournament: int) -> None:
        """Go back to the person's game that waits in a running tournament."""
        if tournament in self.playing and not self.at_table:
            self.playing[tournament].sit_down()
