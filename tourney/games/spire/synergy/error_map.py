"""Where in the matrix a judge goes wrong."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, Final, NamedTuple

from rich.text import Text

from tourney.games.spire.synergy.cards import STUDY_CARDS, Pair, name_of

RIGHT: Final = "."
TOO_HIGH: Final = "+"
TOO_LOW: Final = "-"
INVALID: Final = "?"
UNASKED: Final = " "
LEGEND: Final = (
    f"{RIGHT} right   {TOO_HIGH} scored too high   {TOO_LOW} too low   {INVALID} invalid"
    "   blank: not asked\n"
    "The row is played first. Names on top read downwards. Blank rows are left out."
)
_STYLES: Final = {RIGHT: "dim", TOO_HIGH: "bold red", TOO_LOW: "bold blue", INVALID: "bold magenta"}
_MOST_NAMED: Final = 5
_SHORT_NAME: Final = 4


class Stretch(NamedTuple):
    """A row, a column or the diagonal."""

    name: str
    wrong: int
    answered: int

    def __str__(self) -> str:
        return f"{self.name} {self.wrong}/{self.answered}"


class ErrorMap:
    def __init__(self, labels: Mapping[Pair, int], predicted: Mapping[Pair, int | None]) -> None:
        self.marks = {pair: _mark(labels[pair], guess) for pair, guess in predicted.items()}
        self._valid = {pair: mark != RIGHT for pair, mark in self.marks.items() if mark != INVALID}
        self.worst_rows = self._worst(0)
        self.worst_columns = self._worst(1)

    @property
    def diagonal(self) -> Stretch:
        wrong = [is_wrong for (first, second), is_wrong in self._valid.items() if first == second]
        return Stretch("diagonal", sum(wrong), len(wrong))

    def row(self, first: str) -> str:
        return "".join(self.marks.get((first, second), UNASKED) for second in STUDY_CARDS)

    def picture(self, width: int) -> Text:
        """Names are cut to four letters along the top, and down the side too if room is short."""
        names = {card: name_of(card) for card in STUDY_CARDS}
        margin = max(map(len, names.values())) + 1
        if margin + len(STUDY_CARDS) > width:
            names = {card: _short(name) for card, name in names.items()}
            margin = _SHORT_NAME + (_SHORT_NAME + len(STUDY_CARDS) < width)
        tops = [_short(name_of(card)).ljust(_SHORT_NAME) for card in STUDY_CARDS]
        lines = [Text(" " * margin + "".join(each), "dim") for each in zip(*tops, strict=True)]
        for card in STUDY_CARDS:
            if marks := self.row(card).rstrip():
                cells = [(mark, _STYLES.get(mark, "")) for mark in marks]
                lines.append(Text.assemble(names[card].ljust(margin), *cells))
        return Text("\n", no_wrap=True, overflow="crop").join(lines)

    def to_json(self) -> dict[str, Any]:
        return {
            "cards": list(map(name_of, STUDY_CARDS)),
            "rows": list(map(self.row, STUDY_CARDS)),
            "worst_rows": [each._asdict() for each in self.worst_rows],
            "worst_columns": [each._asdict() for each in self.worst_columns],
            "diagonal": self.diagonal._asdict(),
        }

    def _worst(self, side: int) -> list[Stretch]:
        """By the number wrong, since in a sample a share may be of a single pair."""
        answered = Counter(pair[side] for pair in self._valid)
        wrong = Counter(pair[side] for pair, is_wrong in self._valid.items() if is_wrong)
        stretches = [Stretch(name_of(card), wrong[card], answered[card]) for card in wrong]
        stretches.sort(key=lambda each: (-each.wrong, each.answered, each.name))
        return stretches[:_MOST_NAMED]


def _mark(label: int, guess: int | None) -> str:
    if guess is None:
        return INVALID
    if guess == label:
        return RIGHT
    return TOO_HIGH if guess > label else TOO_LOW


def _short(name: str) -> str:
    """The start of its first word, and of its last if it has several."""
    first, *others = name.split()
    last = others[-1][: _SHORT_NAME // 2] if others else ""
    return first[: _SHORT_NAME - len(last)] + last
