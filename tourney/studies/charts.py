"""Charts that draw themselves on a plotext figure: the module itself, or a widget's own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import quantiles
from typing import Any, Final, NamedTuple, Protocol

from tourney.text import printable

# The frame's two lines and the axis's ticks.
_MARGIN: Final = 3
_COLD: Final = (255, 247, 204)
_HOT: Final = (240, 100, 40)
_INK: Final = (0, 0, 0)


class Chart(Protocol):
    @property
    def height(self) -> int:
        """In lines."""

    def draw(self, figure: Any, width: int) -> None: ...


class Quartiles(NamedTuple):
    least: float
    lower: float
    median: float
    upper: float
    most: float

    @classmethod
    def of(cls, values: Sequence[float]) -> "Quartiles":
        cuts = quantiles(values, method="inclusive") if len(values) > 1 else [values[0]] * 3
        return cls(min(values), cuts[0], cuts[1], cuts[2], max(values))


@dataclass(frozen=True)
class BoxPlots:
    """Of scores from 0 to 1, the first on top."""

    boxes: Mapping[str, Quartiles]

    @property
    def height(self) -> int:
        return 2 * len(self.boxes) + 1 + _MARGIN

    def draw(self, figure: Any, width: int) -> None:
        rows = _label_rows(figure, list(self.boxes), margin=0.5)
        for row, box in zip(rows, self.boxes.values(), strict=True):
            figure.box(
                [row],
                [box[::-1]],
                quintuples=True,
                orientation="horizontal",
                width=0,
                colors=["cyan", "default"],
                reset_ticks=False,
            )
        figure.xlim(0, 1)


@dataclass(frozen=True)
class HeatMap:
    """Each cell shows its number too, so it can be read without colour. None leaves it blank."""

    rows: Mapping[str, Sequence[float | None]]
    low: float
    high: float

    @property
    def height(self) -> int:
        return len(self.rows) + _MARGIN

    def draw(self, figure: Any, width: int) -> None:
        columns = max(map(len, self.rows.values()))
        inside = width - max(map(len, self.rows)) - 2
        edges = [column * inside // columns for column in range(columns + 1)]
        cells = list(pairwise(edges))
        # One unit to a character, so that cells touch and never overlap.
        figure.xlim(0, inside - 1)
        middles = [(left + right - 1) // 2 for left, right in cells]
        figure.xticks(middles, [str(column + 1) for column in range(columns)])
        rows = _label_rows(figure, list(self.rows), margin=0 if len(self.rows) > 1 else 1)
        for row, values in zip(rows, self.rows.values(), strict=True):
            for (left, right), value in zip(cells, values, strict=True):
                if value is not None:
                    text = f"{value:.1f}".center(right - left)
                    shade = self._shade(value)
                    figure.text(text, left, row, _INK, shade, alignment="left")

    def _shade(self, value: float) -> tuple[int, ...]:
        heat = (value - self.low) / (self.high - self.low)
        return tuple(round(a + (b - a) * heat) for a, b in zip(_COLD, _HOT, strict=True))


def as_ansi(chart: Chart, width: int) -> str:
    import plotext

    plotext.clear_figure()
    plotext.theme("clear")
    plotext.limit_size(False, False)
    plotext.plot_size(width, chart.height)
    chart.draw(plotext, width)
    return str(plotext.build()).rstrip("\n")


def _label_rows(figure: Any, labels: Sequence[str], margin: float) -> list[int]:
    """Each label's place on the y axis, from the top down."""
    rows = list(range(len(labels), 0, -1))
    figure.yticks(rows, [printable(label) for label in labels])
    figure.ylim(1 - margin, len(labels) + margin)
    return rows
