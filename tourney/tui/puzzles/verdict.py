"""The dialog over a puzzle: the verdict on a try, or a hint before it has ended."""

from collections.abc import Callable
from enum import Enum, auto
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, Static

from tourney.results.puzzles.sources import Puzzle
from tourney.results.puzzles.verdicts import Grade, Verdict
from tourney.tui.play.drawing import as_content
from tourney.tui.puzzles import wording
from tourney.tui.shell.background import EXPLAINED, in_background
from tourney.tui.shell.dialogs import Dialog, plain

# The dialog's border and padding.
_FRAME_WIDTH = 4


class Next(Enum):
    PUZZLE = auto()
    AGAIN = auto()
    PLAY_ON = auto()  # to the end of the fight or match, as ordinary practice
    BACK = auto()  # from a hint to the puzzle
    LIST = auto()


class VerdictDialog(Dialog[Next]):
    """No button has the focus at first, so the Enter that opened it can do nothing if doubled."""

    CSS_PATH = "puzzles.tcss"
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,up", "app.focus_previous", show=False),
        Binding("right,down", "app.focus_next", show=False),
        Binding("n", "choose('PUZZLE')", "next puzzle"),
        Binding("r", "choose('AGAIN')", "try again"),
        Binding("p", "choose('PLAY_ON')", "play on"),
        Binding("a", "answer", "show the answer"),
        Binding("escape", "leave", "back"),
    ]

    def __init__(
        self,
        puzzle: Puzzle,
        judge: Callable[[], Verdict] | None,
        knows_answer: bool,
        has_next: bool,
    ) -> None:
        """Without `judge` it is a hint."""
        super().__init__()
        self.verdict: Verdict | None = None
        self._puzzle = puzzle
        self._judge = judge
        self._knew_answer = knows_answer
        self._shows_answer = False
        self._has_next = has_next
        self._words = Static(plain(f"{puzzle.judge.name} is going over your line…"))

    @property
    def knows_answer(self) -> bool:
        return self._knew_answer or self._shows_answer

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = plain(f"Puzzle ({self._puzzle.title})")
            box.border_subtitle = f"←→ choose · enter ok · esc {'list' if self._judge else 'back'}"
            yield self._words
            with Horizontal():
                yield _button("Try again (r)", "choose('AGAIN')", "again")
                yield _button("Answer (a)", "answer", "answer")
                if self._has_next:
                    yield _button("Next puzzle (n)", "choose('PUZZLE')", "next")
                if self._judge:
                    yield _button("Play on (p)", "choose('PLAY_ON')", "on")
                else:
                    yield _button("Back (esc)", "leave", "back")

    @work
    async def on_mount(self) -> None:
        if self._judge:
            try:
                self.verdict = await in_background(self._judge)
            except EXPLAINED as error:
                self._words.update(plain(str(error)).stylize("$text-error"))
                return
            is_solved = self.verdict.grade is Grade.SOLVED
            self.set_class(is_solved, "-solved")
        self.query_one("#again").display = self.verdict is not None and not is_solved
        self.add_class("-ready")
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        puzzle, shows = self._puzzle, self._shows_answer
        width = min(self.app.size.width, 100) - _FRAME_WIDTH
        if self.verdict:
            picture = wording.verdict(puzzle, self.verdict, shows, self._knew_answer, width)
            self._words.update(as_content(picture))
        elif not self._judge:
            self._words.update(as_content(wording.hint(puzzle, shows, width)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("choose", "answer") and not self.has_class("-ready"):
            return False
        if action == "choose":
            return self._has_next if parameters[0] == "PUZZLE" else self.verdict is not None
        return True

    def action_answer(self) -> None:
        self._shows_answer = True
        self.query_one("#answer").display = False
        self.set_focus(None)
        self._draw()

    def action_choose(self, name: str) -> None:
        self.close(Next[name])

    def action_leave(self) -> None:
        self.close(Next.LIST if self._judge else Next.BACK)


def _button(label: str, action: str, name: str) -> Button:
    return Button(label, action=f"screen.{action}", id=name, compact=True)
