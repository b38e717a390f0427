"""Charts that draw themselves on a plotext figure: the module itself, or a widget's own."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count, pairwise
from math import ceil
from statistics import quantiles
from typing import Any, Final, NamedTuple, Protocol

from rich.cells import cell_len

from tourney.display.names import shortened
from tourney.util.text import printable

# The frame's two lines and the axis's ticks.
_MARGIN: Final = 3
_COLD: Final = (255, 247, 204)
_HOT: Final = (240, 100, 40)
_INK: Final = (0, 0, 0)
# Both can be seen on a dark and on a light background.
_LINE: Final = (56, 146, 190)
_EDGE: Final = (140, 140, 140)
# Between ticks. A curve has twice as many lines, so that they come out evenly.
_GAPS: Final = 4
_MOST_BARS: Final = 10
_MOST_BINS: Final = 24
_HISTOGRAM_LINES: Final = 8
_EIGHTHS: Final = " ▁▂▃▄▅▆▇█"

REST: Final = "the rest"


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
    digits: int = 1  # after the point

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
                    text = f"{value:.{self.digits}f}".center(right - left)
                    shade = self._shade(value)
                    figure.text(text, left, row, _INK, shade, alignment="left")

    def _shade(self, value: float) -> tuple[int, ...]:
        heat = min((value - self.low) / (self.high - self.low), 1)
        return tuple(round(a + (b - a) * heat) for a, b in zip(_COLD, _HOT, strict=True))


@dataclass(frozen=True)
class Shares:
    """A bar for each count, the first on top. Its label gives its share of them all."""

    counts: Mapping[str, int]
    is_ordered: bool = False  # its labels are a scale, and not just sorted by their counts

    def among(self, labels: Sequence[str]) -> dict[str, int]:
        """The counts of those labels, and then the rest as one."""
        kept = {label: self.counts.get(label, 0) for label in labels}
        rest = sum(self.counts.values()) - sum(kept.values())
        return kept | ({REST: rest} if rest else {})

    @property
    def _bars(self) -> dict[str, int]:
        return self.among(list(self.counts)[:_MOST_BARS])

    @property
    def height(self) -> int:
        return len(self._bars) + _MARGIN - 1

    def draw(self, figure: Any, width: int) -> None:
        total = sum(self.counts.values())
        labels = [f"{label} {times / total:4.0%}" for label, times in self._bars.items()]
        rows = _label_rows(figure, labels, margin=0 if len(labels) > 1 else 1)
        for row, times in zip(rows, self._bars.values(), strict=True):
            if times:
                figure.plot([0, times], [row, row], marker="▆", color=_LINE)
        figure.xlim(0, max(self._bars.values()))
        figure.xticks([])


@dataclass(frozen=True)
class Curve:
    """A line over whole numbers, with the edges of a band around it if it has one."""

    x: Sequence[int]
    y: Sequence[float]
    low: Sequence[float] = ()
    high: Sequence[float] = ()
    from_zero: bool = True

    @property
    def height(self) -> int:
        return 2 * _GAPS + 1 + _MARGIN

    def draw(self, figure: Any, width: int) -> None:
        for edge in filter(None, (self.low, self.high)):
            figure.plot(self.x, edge, marker="braille", color=_EDGE)
        figure.plot(self.x, self.y, marker="hd", color=_LINE)
        values = [*self.y, *self.low, *self.high, *[0] * self.from_zero]
        up = _round_ticks(min(values), max(values))
        across = [tick for tick in _round_ticks(0, max(self.x)) if tick <= max(self.x)]
        figure.xticks(across, [f"{tick:,}" for tick in across])
        figure.yticks(up, list(map(str, up)))
        figure.xlim(0, max(*self.x, 1))
        figure.ylim(up[0], up[-1])


@dataclass(frozen=True)
class Histograms:
    """Of whole numbers, one under another, on the same bins. Each is scaled to its own peak."""

    values: Mapping[str, Sequence[int]]

    @property
    def _lines(self) -> int:
        """Of each histogram."""
        return min(5, max(1, _HISTOGRAM_LINES // len(self.values)))

    @property
    def height(self) -> int:
        return self._lines * len(self.values) + _MARGIN

    def draw(self, figure: Any, width: int) -> None:
        labels = [shortened(printable(label), width // 3) for label in self.values]
        inside, lines = width - max(map(cell_len, labels)) - 2, self._lines
        every = [each for values in self.values.values() for each in values]
        least, most = min(0, *every), max(1, *every)
        steps = (step * 10**power for power in count() for step in (1, 2, 5))
        step = next(each for each in steps if most // each - least // each < _MOST_BINS)
        bins = range(least // step, most // step + 1)
        wide = max(1, inside // len(bins))
        bottoms = range(lines * (len(labels) - 1), -1, -lines)
        for bottom, values in zip(bottoms, self.values.values(), strict=True):
            counts = Counter(value // step for value in values)
            # In eighths of a line, rounded up so that one rare value is seen, with a gap on top.
            heights = [ceil(counts[at] / max(counts.values()) * (lines * 8 - 2)) for at in bins]
            for line in range(lines):
                text = "".join(_EIGHTHS[max(0, min(8, h - line * 8))] * wide for h in heights)
                figure.text(text[:inside], 0, bottom + line, _LINE, alignment="left")
        ticks = [each for each in bins if each % ceil(5 / wide) == 0]
        figure.xticks([(at - bins[0]) * wide for at in ticks], [str(at * step) for at in ticks])
        figure.yticks(list(bottoms), labels)
        figure.xlim(0, inside - 1)
        figure.ylim(0, lines * len(labels) - 1)


class Figure(NamedTuple):
    title: str
    caption: str
    chart: Curve | Shares | HeatMap
    axes: tuple[str, str] = ("", "")  # what runs across and what runs up
    key: str = ""  # in JSON, where it is not the title's words


def as_ansi(chart: Chart, width: int) -> str:
    import plotext

    plotext.clear_figure()
    plotext.theme("clear")
    plotext.limit_size(False, False)
    plotext.plot_size(width, chart.height)
    chart.draw(plotext, width)
    return str(plotext.build()).rstrip("\n")


def _round_ticks(least: float, most: float) -> list[int]:
    """Whole numbers that span the range. plotext's own would give 12.3 games."""
    tens = (step * 10**power for power in count() for step in (10, 15, 20, 25, 30, 40, 50, 75))
    steps = chain((1, 2, 3, 4, 5), tens)
    step: int = next(each for each in steps if (least // each + _GAPS) * each >= most)
    return [(int(least // step) + gap) * step for gap in range(_GAPS + 1)]


def _label_rows(figure: Any, labels: Sequence[str], margin: float) -> list[int]:
    """Each label's place on the y axis, from the top down."""
    rows = list(range(len(labels), 0, -1))
    figure.yticks(rows, [printable(label) for label in labels])
    figure.ylim(1 - margin, len(labels) + margin)
    return rows
