"""The list of puzzles, a game at a time."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import ClassVar, Final, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static
from textual.widgets.option_list import Option

from rulesets import get_ruleset, ruleset_names
from rulesets.plugins import load_part
from tourney.results.puzzles import sources
from tourney.results.puzzles.sources import Puzzle
from tourney.results.review.wording import amount
from tourney.store import puzzles
from tourney.tui.puzzles import attempt
from tourney.tui.shell.dialogs import plain
from tourney.tui.shell.page import Page
from tourney.tui.shell.themes import MUTED
from tourney.tui.widgets.rows import Rows, heading
from tourney.tui.widgets.tabs import tabs

_SWITCH: Final = Binding.Group("Game", compact=True)
_TURN: Final = "See another game's puzzles"
_NONE_OF_YOUR_OWN: Final = "None yet. They come from your reviews, when a mistake is beyond doubt."


class Puzzles(NamedTuple):
    by_game: dict[str, list[Puzzle]]  # a person's own come first
    solved: set[str]


class PuzzleList(Page[Puzzles]):
    HEADING = "Puzzles"
    HELP = """\
A puzzle is a position in which a clear mistake was made, by you or by a bot. Find the better line.

Play as you would in a game. The puzzle ends as soon as luck or a rival has a say, and the game's
judge then goes over your moves. Any line that it cannot tell from the best one solves the puzzle,
if it keeps at least half of what was at stake. **h** gives a hint, and offers the answer.

Your own puzzles come from the games that you have reviewed. Nothing here is rated.
"""
    CSS_PATH = "puzzles.tcss"
    AUTO_FOCUS = "Rows"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "solve", "Solve", priority=True, tooltip="Try the chosen puzzle"),
        Binding("left", "turn(-1)", "Game", group=_SWITCH, priority=True, tooltip=_TURN),
        Binding("right", "turn(1)", "Game", group=_SWITCH, priority=True, tooltip=_TURN),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._at = 0
        self._is_new = True
        self._shipped = cache(sources.shipped)
        self._tabs = Static(id="tabs")
        self._tally = Static("Setting out the puzzles…", id="tally")
        self._rows = Rows(compact=True)

    def body(self) -> ComposeResult:
        yield from (self._tabs, self._tally, self._rows)

    def load(self) -> Puzzles:
        own = sources.own(self.app.store, self.app.preferences.name)
        by_game = {
            game: [each for each in own if each.ruleset == game] + self._shipped(game)
            for game in ruleset_names()
            if load_part(game, "judge")
        }
        return Puzzles(by_game, puzzles.solved(self.app.store))

    @property
    def _listed(self) -> list[Puzzle]:
        return list(self.data.by_game.values())[self._at] if self.data else []

    def show(self, data: Puzzles) -> None:
        if self._is_new:  # it opens on a game in which the person has mistakes to mend
            has_own = [any(each.is_own for each in listed) for listed in data.by_game.values()]
            self._at, self._is_new = has_own.index(max(has_own)), False
        titles = [get_ruleset(game).title for game in data.by_game]
        self._tabs.update(tabs(titles, self._at, self.app.size.width))
        listed, chosen = self._listed, self._rows.highlighted_option
        solved = sum(each.key in data.solved for each in listed)
        tally = (f"{solved} of {len(listed)} solved. ", "bold")
        self._tally.update(Content.assemble(tally, "Each has a clearly better line to find."))
        self._rows.show(list(_options(listed, data.solved)))
        if queue := self._unsolved_from(chosen.id if chosen else None):
            self._rows.highlighted = self._rows.get_option_index(queue[0].key)

    def _unsolved_from(self, key: str | None) -> list[Puzzle]:
        """Round the list from that puzzle, or from the top if it is not there."""
        listed, solved = self._listed, self.data.solved if self.data else set()
        at = next((at for at, each in enumerate(listed) if each.key == key), 0)
        return [each for each in listed[at:] + listed[:at] if each.key not in solved]

    def action_turn(self, direction: int) -> None:
        if self.data:
            self.action_of((self._at + direction) % len(self.data.by_game))

    def action_of(self, at: int) -> None:
        if self.data:
            self._at = at
            self.show(self.data)

    def on_option_list_option_selected(self) -> None:
        self.action_solve()

    def action_solve(self) -> None:
        option = self._rows.highlighted_option
        chosen = [each for each in self._listed if option and each.key == option.id]
        if chosen and not self.app.is_mid_game:
            others = [each for each in self._unsolved_from(chosen[0].key) if each not in chosen]
            attempt.begin(self.app, chosen + others)


def _options(listed: Sequence[Puzzle], solved: set[str]) -> Iterator[Option]:
    own = [each for each in listed if each.is_own]
    yield heading("From your own games")
    yield from _rows(own, solved)
    if not own:
        yield Option(Content.styled(f"  {_NONE_OF_YOUR_OWN}", "$foreground"), disabled=True)
    if shipped := listed[len(own) :]:
        yield heading("\nFrom the bots' games")
        yield from _rows(shipped, solved)


def _rows(listed: Sequence[Puzzle], solved: set[str]) -> Iterator[Option]:
    stakes = [amount(each.judge, each.mistake.loss) for each in listed]
    left = max((len(each.title) for each in listed), default=0)
    middle = max(map(len, stakes), default=0)
    for puzzle, stake in zip(listed, stakes, strict=True):
        is_solved = puzzle.key in solved
        row = Content.assemble(
            ("✓ " if is_solved else "  ", "bold $text-success"),
            (f"{puzzle.title:{left}}  ", "" if is_solved else "bold"),
            (f"{stake:>{middle}}  ", "$text-accent"),
            plain(puzzle.mistake.situation.replace("\n", " ")).stylize(MUTED if is_solved else ""),
        )
        yield Option(row, id=puzzle.key)
