"""The first screen: the menu, whatever was left unfinished, and who leads."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Final, NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center, Horizontal, Vertical
from textual.content import Content
from textual.events import DescendantFocus
from textual.widgets import Static
from textual.widgets.option_list import Option

from tourney.results.standings.tables import Standings, leaderboard
from tourney.store import pools
from tourney.tui.screens import control, listings
from tourney.tui.screens.listings import Listing, State
from tourney.tui.screens.tournament import TournamentScreen
from tourney.tui.shell.base import BaseApp, Group, Place
from tourney.tui.shell.dialogs import Confirm, plain
from tourney.tui.shell.page import Page
from tourney.tui.shell.themes import MUTED
from tourney.tui.widgets.menu import Menu
from tourney.tui.widgets.standings import StandingsTable
from tourney.tui.widgets.wordmark import Wordmark
from tourney.util.text import counted

_LEADERS: Final = 5
# The lines of Continue and Play that a short screen has room for under each of these.
_LINES_UNDER_TAGLINE: Final = 7
_LINES_UNDER_WORDMARK: Final = 10
SECONDS_HIDDEN_AT_MOST: Final = 5
OWN_BINDINGS: Final = [
    Binding("c", "continue", "Continue", tooltip="Continue the one that you last left"),
    Binding("x,delete", "discard", "Discard", tooltip="Give up the chosen unfinished one"),
    Binding("q", "leave", "Quit"),
]


class Overview(NamedTuple):
    unfinished: list[Listing]
    leaders: Standings | None  # of the pool last played in
    statuses: dict[str, str]  # by place


class Home(Page[Overview]):
    HEADING = "Home"
    HELP = """\
**tourney** is an arena where bots and people play each other and are rated.

A quick game needs no set-up, and `?` at the table gives the rules. It gets harder as you win.
**Profile** shows how you are doing, and is where you change the name that you are rated under.

Every move is saved as it is made. A game that you leave, or a tournament that is paused, waits
under **Continue** until you finish it or give it up. Everything is kept in the database named at
the foot of Home.

If a new release changes the rules, a game that you left goes on unrated, and a tournament offers
its remaining seeds as a new one.
"""
    AUTO_FOCUS = "#play"

    def __init__(self) -> None:
        super().__init__()
        self._first_left: int | None = None

    def body(self) -> ComposeResult:
        yield Wordmark()
        yield Static("where bots and people meet, play and are rated", id="tagline")
        with Center(id="menus"), Vertical():
            left = Menu(id="continue", classes="box")
            play = Menu(*self._ways_to_play({}), id="play", classes="box")
            left.border_title, play.border_title = "Continue", Group.PLAY.value
            yield from (left, play)
            with Horizontal(id="groups"):
                for group in [*Group][1:]:
                    if columns := self._columns(group):
                        box = Horizontal(*columns, classes="box")
                        box.border_title = group.value
                        box.styles.width = f"{len(columns)}fr"
                        yield box
        with Center(id="leaders"):
            leaders = StandingsTable()
            leaders.rows.can_focus = False
            yield leaders
        yield Static(id="foot")

    def load(self) -> Overview:
        latest = pools.played(self.app.store)[:1]
        leaders = leaderboard(self.app.store, *latest) if latest else None
        unfinished = listings.unfinished(self.app)
        # Of practice, which comes last, only the latest is shown. The command palette has it all.
        others = sum(not each.is_practice for each in unfinished)
        places = self.app.places.items()
        statuses = {name: place.status(self.app) for name, place in places if place.status}
        return Overview(unfinished[: others + 1], leaders, statuses)

    def show(self, data: Overview) -> None:
        left, play = self.query_one("#continue", Menu), self.query_one("#play", Menu)
        had_cursor = self.focused is left
        left.show([self._left(each, each is self._latest) for each in data.unfinished])
        left.display = bool(data.unfinished)
        play.show(self._ways_to_play(data.statuses))
        first = self._latest.tournament.id if self._latest else None
        if had_cursor and not left.display:
            play.focus()
        elif first != self._first_left and self.focused in (left, play):
            self._point_at_game_left()
        self._first_left = first
        lines = play.option_count + (left.option_count and left.option_count + 2)
        self.set_class(lines > _LINES_UNDER_TAGLINE, "-crowded")
        self.set_class(lines > _LINES_UNDER_WORDMARK, "-packed")
        self.query_one("#leaders").set_class(bool(data.leaders), "-filled")
        if data.leaders:
            table = self.query_one(StandingsTable)
            table.border_title = plain(f"Leaders · {data.leaders.pool.title}")
            table.show(replace(data.leaders, rows=data.leaders.rows[:_LEADERS]))
        self._follow_cursor()

    def _point_at_game_left(self) -> None:
        """So that Enter goes back to it, and does not start a second game."""
        if self._latest and self._latest.tournament.casual:
            left = self.query_one("#continue", Menu)
            left.highlighted = self._unfinished.index(self._latest)
            self.set_focus(left)

    def hide_until_covered(self) -> None:
        """The app was started for a game, which takes a moment to open."""
        self.add_class("-hidden")
        self.set_timer(SECONDS_HIDDEN_AT_MOST, self._come_into_sight)

    def _come_into_sight(self) -> None:
        if self.has_class("-hidden"):
            self.remove_class("-hidden").call_after_refresh(self.focus_next)

    def on_screen_suspend(self) -> None:
        self.remove_class("-hidden")
        if self.app.at_table:
            self._first_left = None

    def _places(self, group: Group) -> dict[str, Place]:
        return {name: place for name, place in self.app.places.items() if place.group is group}

    def _line(self, key: str, title: str, *rest: Content | tuple[str, str] | str) -> Content:
        width = 3 + max(Content(each.title).cell_length for each in self.app.places.values())
        return Content.assemble(
            (f"{key:3}", "bold $text-accent"), (f"{title} ".ljust(width), "bold"), *rest
        )

    def _ways_to_play(self, statuses: Mapping[str, str]) -> list[Option]:
        return [
            Option(self._line(key, title, (statuses.get(name) or summary, MUTED)), id=name)
            for name, (key, title, summary, *_) in self._places(Group.PLAY).items()
        ]

    def _columns(self, group: Group) -> list[Menu]:
        options = [
            Option(Content.assemble((f"{place.key:2}", "bold $text-accent"), place.title), id=name)
            for name, place in self._places(group).items()
        ]
        rows = (len(options) + 1) // 2 if group is Group.RESEARCH else len(options)
        return [Menu(*column) for column in (options[:rows], options[rows:]) if column]

    def _left(self, listing: Listing, has_key: bool) -> Option:
        wording, style = listing.state.value
        merely_left = listing.tournament.casual and listing.state is State.STOPPED
        state = "" if merely_left else f" · {wording}"
        how_far = listing.how_far
        if missing := listing.tournament.pool.missing:
            state = f" · needs the package {missing.package}"
        elif not listing.tournament.pool.has_todays_rules:
            state = " · rules changed"
            if listing.tournament.casual:
                # One that goes on from its position no longer has its earlier moves to count.
                how_far = "goes on unrated"
        players = plain(f" · {listing.players}").stylize(MUTED)
        line = self._line("c" * has_key, listing.title, how_far, (state, style), players)
        return Option(line, id=str(listing.tournament.id))

    @property
    def _unfinished(self) -> list[Listing]:
        return self.data.unfinished if self.data else []

    @property
    def _latest(self) -> Listing | None:
        return next((each for each in self._unfinished if each.state is not State.ELSEWHERE), None)

    @property
    def _under_cursor(self) -> str:
        """A place's name, or a tournament's number."""
        option = self.focused.highlighted_option if isinstance(self.focused, Menu) else None
        return (option and option.id) or ""

    @property
    def _chosen(self) -> Listing | None:
        return {str(each.tournament.id): each for each in self._unfinished}.get(self._under_cursor)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "discard":
            # Dimmed, not hidden, until the cursor is on one, so that the key can be found.
            return bool(self._unfinished) and (bool(self._chosen) or None)
        return {"back": False, "continue": bool(self._latest)}.get(action, True)

    @on(Menu.OptionHighlighted)
    @on(DescendantFocus)
    def _follow_cursor(self) -> None:
        foot, place = f"database: {self.app.saves.database}", self._under_cursor
        if place in self.app.places and place not in self._places(Group.PLAY):
            status = self.data and self.data.statuses.get(place)
            foot = f"{self.app.places[place].title}: {status or self.app.places[place].summary}"
        self.query_one("#foot", Static).update(plain(foot))
        self.refresh_bindings()

    def on_option_list_option_selected(self, event: Menu.OptionSelected) -> None:
        if not isinstance(event.option_list, Menu):
            self.app.action_go("leaderboard")
        elif event.option_id and event.option_id in self.app.places:
            self.app.action_go(event.option_id)
        elif self._chosen:
            self._continue(self._chosen)

    def action_discard(self) -> None:
        if self._chosen:
            control.cancel(self.app, self._chosen)

    def action_continue(self) -> None:
        if self._latest:
            self._continue(self._latest)

    def _continue(self, listing: Listing) -> None:
        if self.app.at_table:
            return
        take_up(self.app, listing)
        if not listing.tournament.casual and listing.state is State.STOPPED:
            self.app.resume(listing.tournament.id)
        elif listing.state is State.WAITING:
            self.app.sit_down(listing.tournament.id)

    def action_leave(self) -> None:
        if not self.app.playing:
            self.app.exit()
            return
        question = (
            f"Quitting stops {counted(len(self.app.playing), 'running tournament')}."
            " Finished games are kept, and you can continue later."
        )
        self.app.confirm(Confirm(question, yes="Quit", no="Stay"), self.app.exit)


def home_for(places: Mapping[str, Place]) -> Home:
    """Textual reads a screen's keys from its class, and these depend on the games installed."""
    keys = [
        Binding(place.key, f"app.go({name!r})", place.title, show=False)
        for name, place in places.items()
        if place.key
    ]
    members = {"BINDINGS": [*keys, *OWN_BINDINGS], "__module__": __name__}
    home: Home = type("Home", (Home,), members)()
    return home


def take_up(app: BaseApp, listing: Listing) -> None:
    """Sit down to a game that was left, or show a tournament."""
    if not listing.tournament.casual:
        app.show(TournamentScreen(listing.tournament.id))
    elif listing.state is State.ELSEWHERE:
        app.notify("That game is open in another process. Leave it there first.")
    elif listing.state is State.HERE:
        app.notify("Your rivals are still running. You will be told how the race ends.")
    else:
        app.clear_notifications()  # the one that said it was saved would cover the game's buttons
        app.resume(listing.tournament.id)
