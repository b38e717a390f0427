"""A list of any number of games. It holds a few pages around the cursor, and draws what shows."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import ClassVar, Final, TypeAlias

from textual import events, work
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from tourney.display.names import shortened
from tourney.store.games import StoredGame
from tourney.tui.play.drawing import as_content, first_fitting
from tourney.tui.shell.background import EXPLAINED, in_background
from tourney.tui.shell.themes import MUTED
from tourney.util.text import printable

PAGE: Final = 200
MOST_HELD: Final = 5 * PAGE
_WHEEL_LINES: Final = 3
_DATED_WIDTH: Final = 110
_LEAST_NAME: Final = 8
_BEST_RUNS: Final = 2  # of a large race

# A page of games: those beyond an id or else at one end, and whether older ones are wanted.
Fetch: TypeAlias = Callable[[int | None, bool], list[StoredGame]]


class GameList(Widget, can_focus=True):
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "Replay"),
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home", "end(True)", "Latest", show=False, tooltip="Go to the latest game"),
        Binding("end", "end(False)", "Oldest", show=False, tooltip="Go to the oldest game"),
    ]

    class Chosen(Message):
        def __init__(self, game: StoredGame) -> None:
            super().__init__()
            self.game = game

    class Moved(Message):
        """The cursor is on another game, or on none."""

    def __init__(self) -> None:
        super().__init__()
        self.games: list[StoredGame] = []  # the latest first
        self.cursor = 0
        self.titles: Mapping[int, str] = {}  # of the game played, by pool
        self._top = 0
        self._fetch: Fetch = lambda beyond, older: []
        self._player: int | None = None
        self._notice = "Loading…"
        # By whether it is the older end: whether there may be more games beyond it.
        self._has_more = {True: False, False: False}
        self._fetching = False

    @property
    def current(self) -> StoredGame | None:
        return self.games[self.cursor] if self.games else None

    def browse(self, fetch: Fetch, player: int | None) -> None:
        """Start again at the latest game. That player's name stands out."""
        self._fetch, self._player = fetch, player
        self.action_end(True)

    def look_for_newer(self) -> None:
        self._has_more[False] = True
        self._move_to(self.cursor)

    def action_end(self, latest: bool) -> None:
        self._fetching = True
        self._load(None, older=latest)

    @work(exclusive=True)
    async def _load(self, beyond: int | None, older: bool) -> None:
        try:
            found = await in_background(self._fetch, beyond, older)
            self._notice = "No game fits these choices."
        except EXPLAINED as error:
            found, beyond, self._notice = [], None, printable(str(error))
        self._fetching = False
        self._has_more[older] = len(found) == PAGE
        if beyond is None:
            self._has_more[not older] = False
            self.games, self._top = found, 0
            self._move_to(0 if older else len(found))
            return
        held = self.games + found if older else found + self.games
        self._has_more[not older] |= len(held) > MOST_HELD
        self.games = held[-MOST_HELD:] if older else held[:MOST_HELD]
        shift = len(self.games) - len(held) if older else len(found)
        # At the very top, new games push the list down, where they would else stay out of sight.
        self._top += shift if self._top or len(found) >= self._lines else 0
        self._move_to(self.cursor + shift)

    @property
    def _lines(self) -> int:
        return max(self.size.height - 1, 1)

    def _move_to(self, cursor: int) -> None:
        self.cursor = max(0, min(cursor, len(self.games) - 1))
        top = min(self._top, self.cursor, len(self.games) - self._lines)
        self._top = max(top, self.cursor - self._lines + 1, 0)
        self.refresh()
        self.post_message(self.Moved())
        for older, left in ((True, len(self.games) - self.cursor), (False, self.cursor)):
            if left < PAGE and self._has_more[older] and not self._fetching:
                self._fetching = True
                self._load(self.games[-1 if older else 0].id if self.games else 0, older)

    def action_move(self, lines: int) -> None:
        self._move_to(self.cursor + lines)

    def action_page(self, direction: int) -> None:
        self._scroll(direction * self._lines)

    def _scroll(self, lines: int) -> None:
        self._top += lines
        self.action_move(lines)

    def action_choose(self) -> None:
        if self.current:
            self.post_message(self.Chosen(self.current))

    def on_resize(self) -> None:
        self._move_to(self.cursor)

    def on_mouse_scroll_down(self) -> None:
        self._scroll(_WHEEL_LINES)

    def on_mouse_scroll_up(self) -> None:
        self._scroll(-_WHEEL_LINES)

    def on_click(self, event: events.Click) -> None:
        if event.y > 0 and self._top + event.y <= len(self.games):
            self._move_to(self._top + event.y - 1)
            self.action_choose()

    def render(self) -> Content:
        if not self.games:
            return Content.styled(f"\n  {self._notice}", MUTED)
        width = self.size.width
        digits = max(len(str(self.games[0].id)), 4)
        when = "finished".ljust(18) * (width >= _DATED_WIDTH)
        lines = [Content.styled(f"  {'game':>{digits}}  {when}{'':12}players, best first", MUTED)]
        for at, game in enumerate(self.games[self._top : self._top + self._lines], self._top):
            pointer = ("▸ " if at == self.cursor else "  ", "bold $text-accent")
            when = when and f"{datetime.fromisoformat(game.finished_at).astimezone():%F %H:%M}  "
            title = self.titles.get(game.pool_id, "")
            mark = (" " if game.start is None else "◆", "$text-primary")
            line = Content.assemble(
                pointer, f"{game.id:>{digits}}", mark, (f" {when}{title:11} ", MUTED)
            )
            line = (line + self._scores(game, width - line.cell_length)).truncate(width, pad=True)
            is_current = at == self.cursor and self.has_focus
            lines.append(line.stylize_before("on $primary 22%") if is_current else line)
        return as_content(lines)

    def _scores(self, game: StoredGame, width: int) -> Content:
        """The longest names are cut short until all fit."""
        seats = sorted(game.few_seats(_BEST_RUNS, [self._player]), key=lambda seat: seat.rank)
        more = f" · {len(game.seats) - len(seats):,} more" * (len(seats) < len(game.seats))
        lengths = [Content(seat.name).cell_length for seat in seats]
        spare = width - len(" · ".join(f" {seat.score_text}" for seat in seats) + more)
        room = max(lengths)
        while room > _LEAST_NAME and sum(min(length, room) for length in lengths) > spare:
            room -= 1
        scores = Content.styled(" · ", MUTED).join(
            Content.assemble(
                (shortened(printable(seat.name), room), self._style_of(seat.player_id)),
                (f" {seat.score_text}", "bold"),
            )
            for seat in seats
        )
        return first_fitting(width, scores + Content.styled(more, MUTED))

    def _style_of(self, player: int) -> str:
        return "underline $text-accent" if player == self._player else ""
