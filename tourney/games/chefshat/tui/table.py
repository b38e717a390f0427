"""The whole table as one seat sees it. It draws a `View`, and knows nothing of who is playing."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Final

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from rulesets.chefshat.cards import SEATS, Cards
from rulesets.chefshat.view import PLAY, View
from tourney.games.chefshat.tui.counts import ScoresPanel, UnseenPanel
from tourney.games.chefshat.tui.lessons import Lesson
from tourney.games.chefshat.tui.log import LogPanel
from tourney.games.chefshat.tui.notices import Notice, NoticePanel
from tourney.games.chefshat.tui.panel import Panel, Scene
from tourney.games.chefshat.tui.pizza import PizzaPanel
from tourney.games.chefshat.tui.seats import HandPanel, RivalPanel
from tourney.tui.play.drawing import Picture

_ROOMY_WIDTH: Final = 124
_ROOMY_HEIGHT: Final = 32


class Heading(Panel):
    aside = ""

    def draw(self, width: int, height: int) -> Picture:
        view = self.scene.view
        match = f"match {view.match}"
        parts = [
            f"{match} of {view.matches}" if view.matches else f"{match} · to {view.target} pts"
        ]
        parts += [f"pizza {view.pizza}"] if view.phase == PLAY else []
        parts += ["gym rules"] if view.variant == "gym" else []
        left = Content.assemble(("Chef's Hat", "bold $text-accent"), " · " + " · ".join(parts))
        return [
            left + Content.styled(self.aside.rjust(width - left.cell_length), "$foreground 65%")
        ]


class Tabletop(Widget):
    DEFAULT_CSS = Path(__file__).with_name("table.tcss").read_text(encoding="utf-8")

    def __init__(self, view: View, names: Sequence[str], face_up: bool = True) -> None:
        super().__init__()
        self.scene = scene = Scene(view, names, face_up, roomy=False)
        self.hand = HandPanel(scene, place=0)
        self.moves = VerticalScroll(id="moves", can_focus=False)
        self._heading = Heading(scene)
        self._rivals = [RivalPanel(scene, place) for place in range(1, SEATS)]
        self._pizza = PizzaPanel(scene)
        self._notice = NoticePanel(scene)
        self._unseen = UnseenPanel(scene)
        self._scores = ScoresPanel(scene)
        self._log = LogPanel(scene)
        self._lesson = Static(id="lesson")

    def compose(self) -> ComposeResult:
        yield self._heading
        yield Horizontal(*self._rivals, id="rivals")
        with Horizontal(id="middle"):
            yield Container(self._pizza, self._notice, self._unseen, id="stage")
            with Container(id="side"):
                yield self._lesson
                yield self._scores
                with self.moves:
                    yield self._log
        yield self.hand

    def on_mount(self) -> None:
        self.moves.border_title = "Moves"
        self._unseen.border_title = "Still unseen"
        self._scores.border_title = "Points"
        self.moves.anchor()

    def on_resize(self, event: events.Resize) -> None:
        roomy = event.size.width >= _ROOMY_WIDTH and event.size.height >= _ROOMY_HEIGHT
        self.set_class(roomy, "-roomy")
        self._show(self.scene._replace(roomy=roomy))

    def show(self, view: View, face_up: bool = True, remarks: Mapping[int, str] = {}) -> None:
        """`remarks` go beside moves in the log, by index in the view's history."""
        self._log.remarks = remarks
        self._show(self.scene._replace(view=view, face_up=face_up))

    def show_notice(self, notice: Notice | None) -> None:
        """In the pizza's place, until None brings that back."""
        self.set_class(notice is not None, "-with-notice")
        if notice:
            self._notice.show_notice(notice)

    def show_lesson(self, lesson: Lesson | None) -> None:
        """Beside the pizza, until None takes it away."""
        self.set_class(lesson is not None, "-with-lesson")
        if lesson:
            self._lesson.border_title = lesson.title
            self._lesson.update(lesson.text)

    def show_statuses(self, statuses: Mapping[int, str]) -> None:
        """By seat. The other rivals' panels show their last move."""
        for rival in self._rivals:
            rival.show_status(statuses.get(rival.seat, ""))

    def show_hands(self, hands: Sequence[Cards] | None) -> None:
        """By seat, to lay the rivals' cards open. None turns them face down again."""
        self.set_class(hands is not None, "-open")
        for rival in self._rivals:
            rival.show_hand(hands[rival.seat] if hands else None)

    def show_aside(self, text: str) -> None:
        """A few words at the right of the heading."""
        self._heading.aside = text
        self._heading.refresh()

    def _show(self, scene: Scene) -> None:
        self.scene = scene
        middle = (self._pizza, self._notice, self._unseen, self._scores, self._log)
        for panel in (self._heading, *self._rivals, *middle, self.hand):
            panel.show(scene)
