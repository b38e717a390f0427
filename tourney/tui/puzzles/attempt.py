"""One try at a puzzle. It is practice from the puzzle's start, with this as its coach."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from tourney.results.puzzles.sources import Puzzle
from tourney.results.puzzles.verdicts import Grade, Verdict, verdict_on
from tourney.results.review.sure_steps import Step, goes_on
from tourney.results.review.wording import amount
from tourney.store import puzzles
from tourney.tui.play.practice import by_hand
from tourney.tui.play.result import Parting
from tourney.tui.play.screen import PlayScreen
from tourney.tui.puzzles.verdict import Next, VerdictDialog
from tourney.tui.shell.background import in_background
from tourney.tui.shell.base import BaseApp


def begin(app: BaseApp, queue: Sequence[Puzzle], knows_answer: bool = False) -> None:
    """Open the first of them. The others are what "Next" leads to."""

    async def seat() -> None:
        with app.showing_errors():
            start = await in_background(queue[0].start, app.store)
            tournament, plan = await app.enter(by_hand(app, start))
            app.coaches[tournament] = Attempt(app, queue, knows_answer)
            app.begin(tournament, plan)

    app.run_worker(seat(), group="seating")


class Attempt:
    """It lasts until luck or a rival has a say, and then the judge goes over all its moves."""

    def __init__(self, app: BaseApp, queue: Sequence[Puzzle], knows_answer: bool) -> None:
        self.is_active = True
        self._app = app
        self._queue = queue
        self._puzzle = puzzle = queue[0]
        self._knows_answer = knows_answer
        self._steps: list[Step] = []
        gain = amount(puzzle.judge, puzzle.mistake.loss)
        self.task = f"Puzzle ({puzzle.title}) · Find the best line. {gain} at stake."

    def answered(self, screen: PlayScreen, seat: int, view: Any, action: str) -> None:
        views, step = [each.view for each in self._steps], Step(view, action)
        if view in views:  # the moves from there were taken back
            del self._steps[views.index(view) :]
        self._steps.append(step)
        if not goes_on(self._puzzle.ruleset, step, seat):
            self._show(screen, is_hint=False)

    def hint(self, screen: PlayScreen) -> None:
        self._show(screen, is_hint=True)

    def _show(self, screen: PlayScreen, is_hint: bool) -> None:
        judge = None if is_hint else self._judge
        dialog = VerdictDialog(self._puzzle, judge, self._knows_answer, len(self._queue) > 1)
        show = screen.lay_over if is_hint else self._app.push_screen
        show(dialog, partial(self._go_on, screen, dialog))

    def _judge(self) -> Verdict:
        """In a thread."""
        verdict = verdict_on(self._puzzle.ruleset, self._puzzle.mistake, self._steps)
        if verdict.grade is Grade.SOLVED and not self._knows_answer:
            puzzles.mark_solved(self._app.store, self._puzzle.key)
        return verdict

    def _go_on(self, screen: PlayScreen, dialog: VerdictDialog, chosen: Next | None) -> None:
        self._knows_answer = dialog.knows_answer
        if chosen is Next.PLAY_ON:
            self.is_active = False
            screen.show_banner()
        elif chosen is not Next.BACK:
            self._app.call_later(self._leave, screen, chosen)

    def _leave(self, screen: PlayScreen, chosen: Next | None) -> None:
        screen.close(Parting.LEAVE)
        if chosen is Next.AGAIN:
            begin(self._app, self._queue, self._knows_answer)
        elif chosen is Next.PUZZLE:
            begin(self._app, self._queue[1:])
