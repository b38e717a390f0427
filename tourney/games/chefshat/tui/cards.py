"""How cards look: each ingredient's colour and mark, and a row of them fanned out."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Final, NamedTuple

from rulesets.chefshat.cards import CARD_NAMES, HIGHEST, JOKER, Cards, card_text
from tourney.tui.play.drawing import DASHED, DOUBLE, HEAVY, PLAIN, Canvas, Picture


class Ingredient(NamedTuple):
    mark: str
    on_dark: str
    on_light: str

    def colour(self, dark: bool) -> str:
        return self.on_dark if dark else self.on_light


INGREDIENTS: Final = {
    1: Ingredient("▼", "#ff5d5d", "#c81e1e"),
    2: Ingredient("§", "#ffab91", "#c2563a"),
    3: Ingredient("♣", "#5fd07c", "#1c7c38"),
    4: Ingredient("◢", "#6cb8f0", "#1f68ad"),
    5: Ingredient("∩", "#ffa033", "#b35c00"),
    6: Ingredient("ø", "#b5c455", "#5f6b12"),
    7: Ingredient("◉", "#f075a3", "#b02560"),
    8: Ingredient("♠", "#cfa678", "#7d5428"),
    9: Ingredient("◎", "#c39af0", "#7a3fbf"),
    10: Ingredient("●", "#ff7a5c", "#cc3d1a"),
    11: Ingredient("○", "#dbe4ea", "#55657a"),
    JOKER: Ingredient("✦", "#45dcc8", "#087f72"),
}
GOLDEN: Final = Ingredient("★", "#ffd23f", "#9c7400")


class Look(Enum):
    PLAIN = auto()
    DIMMED = auto()
    POINTED_AT = auto()
    RAISED = auto()


class Face(NamedTuple):
    value: int
    look: Look = Look.PLAIN
    golden: bool = False


class Spacing(NamedTuple):
    card: int  # a whole card's width
    peek: int  # what shows of a card under another of its value
    gap: int  # between values


_EDGES: Final = {
    Look.PLAIN: PLAIN,
    Look.DIMMED: DASHED,
    Look.POINTED_AT: DOUBLE,
    Look.RAISED: HEAVY,
}
_FAINT: Final = "$foreground 45%"
_SMALL: Final = [
    Spacing(*each)
    for each in [(8, 3, 1), (8, 3, 0), (8, 2, 0), (7, 3, 0), (7, 2, 0), (6, 2, 0), (5, 2, 0)]
]
_LARGE: Final = [Spacing(12, 4, 1), Spacing(12, 3, 0), Spacing(10, 3, 0), *_SMALL]


def card_height(large: bool) -> int:
    return 7 if large else 5


def faces_of(cards: Cards, golden: bool = False) -> list[Face]:
    """Ascending. The golden 11 lies on top of the other 11s."""
    faces = [Face(card) for card in sorted(cards)]
    if golden and HIGHEST in cards:
        faces[sum(card <= HIGHEST for card in cards) - 1] = Face(HIGHEST, golden=True)
    return faces


class Fan:
    """Cards in a row, as wide as `room` allows, with those of one value overlapping."""

    def __init__(self, faces: Sequence[Face], room: int, large: bool) -> None:
        self._faces = faces
        self._height = card_height(large)
        for spacing in _LARGE if large else _SMALL:
            self._lay_out(spacing)
            if self.width <= room:
                break

    def _lay_out(self, spacing: Spacing) -> None:
        self._card_width = spacing.card
        self._lefts: list[int] = []
        for index, face in enumerate(self._faces):
            if index == 0:
                self._lefts.append(0)
            elif face.value == self._faces[index - 1].value:
                peek = max(spacing.peek, len(card_text(face.value)) + 1)
                self._lefts.append(self._lefts[-1] + peek)
            else:
                self._lefts.append(self._lefts[-1] + spacing.card + spacing.gap)
        self.width = self._lefts[-1] + spacing.card if self._lefts else 0

    def index_at(self, x: int) -> int | None:
        under = [i for i, left in enumerate(self._lefts) if left <= x < left + self._card_width]
        return under[-1] if under else None

    def picture(self, dark: bool, lift: int = 0) -> Picture:
        """`lift` is how many rows a raised card stands above the others."""
        canvas = Canvas(self.width, self._height + lift)
        for index, (face, left) in enumerate(zip(self._faces, self._lefts, strict=True)):
            covered = index + 1 < len(self._faces) and self._faces[index + 1].value == face.value
            top = 0 if face.look is Look.RAISED else lift
            self._draw(canvas, face, left, top, covered, dark)
        return canvas.picture()

    def _draw(self, canvas: Canvas, face: Face, x: int, y: int, covered: bool, dark: bool) -> None:
        ingredient = GOLDEN if face.golden else INGREDIENTS[face.value]
        edge = colour = ingredient.colour(dark)
        if face.look is Look.DIMMED:
            edge = inside = _FAINT
        elif face.look is Look.RAISED:
            inside = f"{'#14171f' if dark else '#ffffff'} on {colour}"
        else:
            inside = f"{colour} on {colour} 16%"
        top_left, top_right, bottom_left, bottom_right, across, down = tuple(_EDGES[face.look])
        inner = self._card_width - 2
        rows = [card_text(face.value), *[""] * (self._height - 3)]
        if not covered:
            name = "Golden" if face.golden else CARD_NAMES[face.value]
            rows[-1] = _fitted(name, inner).center(inner)
            marks = [ingredient.mark] * (1 if self._height < 7 else 3)
            rows[len(rows) // 2] = " ".join(marks[: (inner + 1) // 2]).center(inner)
        canvas.write(x, y, top_left + across * inner + top_right, edge)
        for offset, row in enumerate(rows, 1):
            canvas.write(x, y + offset, down + " " * inner + down, edge)
            weight = "bold " if offset == 1 and face.look is not Look.DIMMED else ""
            canvas.write(x + 1, y + offset, row.ljust(inner), weight + inside)
        canvas.write(x, y + self._height - 1, bottom_left + across * inner + bottom_right, edge)


def _fitted(name: str, width: int) -> str:
    """Always the beginning of the one name, so that a card is the same card at every size."""
    if len(name) <= width:
        return name
    first = name.split()[0]
    return first if 5 <= len(first) <= width else f"{name[: width - 1].rstrip()}."


def backs(count: int, height: int, card_width: int, peek: int) -> Picture:
    """Cards face down."""
    if not count:
        return []
    inner = card_width - 2
    canvas = Canvas((count - 1) * peek + card_width, height)
    for left in range(0, count * peek, peek):
        canvas.write(left, 0, f"╭{'─' * inner}╮", "$primary")
        for row in range(1, height - 1):
            canvas.write(left, row, f"│{' ' * inner}│", "$primary")
            canvas.write(left + 1, row, "╱" * inner, "$primary 55% on $primary 14%")
        canvas.write(left, height - 1, f"╰{'─' * inner}╯", "$primary")
    return canvas.picture()
