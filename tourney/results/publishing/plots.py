"""The report's plots, drawn by matplotlib. Each can stand in a page, or be a file of its own."""

import re
import warnings
from base64 import b64encode
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from io import BytesIO
from math import ceil
from typing import Any, Final, NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import MaxNLocator, PercentFormatter

from tourney.display.charts import REST, Curve, Figure, HeatMap, Shares
from tourney.display.names import shortened
from tourney.results.standings.tables import Order, Standing, Standings
from tourney.stats.intervals import Measurement
from tourney.util.text import capitalised, printable

# Okabe and Ito's, which can be told apart with any colour vision, and then two darker ones.
COLOURS: Final = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7"),
    *("#56b4e9", "#d55e00", "#332288", "#7a6a00"),
)
_GREY: Final = "#b9bdc6"
_DASHES: Final = ("-", "--", "-.", ":")
# In inches. It is narrow, so that its text can still be read on a phone.
WIDTH: Final = 4.6
_ROW_HEIGHT: Final = 0.27
_LONGEST_LABEL: Final = 20
_NOT_IN_XML: Final = re.compile("[\ufffe\uffff]")
_DATE_KEYS: Final = {"svg": "Date", "pdf": "CreationDate"}
FORMATS: Final = tuple(_DATE_KEYS)
_STYLE: Final[dict[Any, Any]] = {
    "font.size": 9.5,
    "font.family": "sans-serif",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#8a8f9a",
    "axes.axisbelow": True,
    "grid.color": "#e6e8ec",
    "xtick.color": "#4a4f5a",
    "ytick.color": "#4a4f5a",
    "legend.frameon": False,
    "legend.fontsize": 8.5,
    # Names stay text: the browser draws them in any script, and a dollar sign starts no formula.
    "svg.fonttype": "none",
    "text.parse_math": False,
    "text.usetex": False,
    "svg.hashsalt": "tourney",
    "pdf.fonttype": 42,  # publishers refuse matplotlib's usual Type 3 fonts
}


class Plot(NamedTuple):
    title: str
    caption: str
    canvas: Canvas

    @property
    def source(self) -> str:
        """A data URL."""
        return f"data:image/svg+xml;base64,{b64encode(self.image('svg')).decode()}"

    def image(self, format_: str) -> bytes:
        """It has no date, so the same results give the same file."""
        image = BytesIO()
        with styled():
            self.canvas.savefig(image, format=format_, metadata={_DATE_KEYS[format_]: None})
        return image.getvalue()


@contextmanager
def styled() -> Iterator[None]:
    """To draw within."""
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        yield


def means(standings: Standings, rows: Sequence[Standing]) -> Plot:
    figure = _figure_name(standings)
    canvas, axes = intervals([(row.label, _figure(row)) for row in rows])
    axes.set_xlabel(figure)
    caption = "With its 95% interval, where there are enough seeds for one."
    is_uneven = standings.order is Order.STRENGTH or len(standings.groups) > 1
    if is_uneven and not standings.is_by_rounds:
        caption += " The players did not all meet each other equally often."
    if len(rows) < len(standings.rows):
        caption += f" These are the first {len(rows)} of {len(standings.rows):,} players."
    return Plot(capitalised(figure), caption, canvas)


def whole_field(standings: Standings) -> Plot:
    """For more players than can be named."""
    canvas = Canvas((WIDTH, 2.8), layout="constrained")
    axes = canvas.subplots()
    scores = dict(enumerate(map(_figure, standings.rows), start=1))
    known = {place: score for place, score in scores.items() if score.has_interval}
    lows, highs = [each.low for each in known.values()], [each.high for each in known.values()]
    axes.vlines(list(known), lows, highs, color=_GREY, linewidth=0.6)
    axes.plot(list(scores), [each.value for each in scores.values()], ".", color=COLOURS[0], ms=2.5)
    axes.set(xlabel="place in the standings", ylabel=_figure_name(standings))
    axes.grid(axis="y")
    caption = "A dot for each player, with a line for its 95% interval if it has one."
    return Plot("The whole field", caption, canvas)


def _figure(row: Standing) -> Measurement:
    """Where the rivals were chosen by results, a mean would mislead."""
    return row.placing.strength if row.placing else row.score


def _figure_name(standings: Standings) -> str:
    return "strength" if standings.is_by_rounds else f"mean {standings.pool.scoring.name}"


def intervals(
    named: Sequence[tuple[str, Measurement]], colours: Sequence[str] = COLOURS
) -> tuple[Canvas, Axes]:
    canvas, axes = _rows([name for name, _ in named])
    for line, (_, found) in enumerate(named):
        colour = colours[line] if line < len(colours) else _GREY
        if found.has_interval:
            axes.plot([found.low, found.high], [line, line], color=colour, linewidth=2)
        axes.plot(found.value, line, "o", color=colour)
    axes.grid(axis="x")
    return canvas, axes


def side_by_side(by_player: Mapping[str, Figure], colours: Mapping[str, str]) -> Plot:
    """Several players' figures of one title, in one plot."""
    first = next(iter(by_player.values()))
    charts: dict[str, Any] = {name: figure.chart for name, figure in by_player.items()}
    if isinstance(first.chart, Curve):
        canvas = _curves(charts, colours, first.axes)
    elif isinstance(first.chart, Shares):
        canvas = _stacks(charts)
    else:
        canvas = _heat_maps(charts, first.axes)
    # The longest also says so if only the latest games were read.
    caption = max((figure.caption for figure in by_player.values()), key=len)
    return Plot(first.title, caption, canvas)


def _curves(
    curves: Mapping[str, Curve], colours: Mapping[str, str], labels: tuple[str, str]
) -> Canvas:
    canvas = Canvas((WIDTH, 2.8 + 0.2 * ceil(len(curves) / 2)), layout="constrained")
    axes = canvas.subplots()
    lines = []
    for index, (name, curve) in enumerate(curves.items()):
        dashes = _DASHES[index // 2 % len(_DASHES)]
        lines += axes.plot(curve.x, curve.y, dashes, color=colours[name], linewidth=1.4)
        if curve.low:
            axes.fill_between(curve.x, curve.low, curve.high, color=colours[name], alpha=0.15, lw=0)
    axes.set(xlabel=labels[0], ylabel=labels[1], xmargin=0)
    if all(curve.from_zero for curve in curves.values()):
        axes.set_ylim(bottom=0)
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    axes.grid(axis="y")
    canvas.legend(lines, list(map(short_name, curves)), loc="outside lower center", ncols=2)
    return canvas


def _stacks(shares: Mapping[str, Shares]) -> Canvas:
    is_ordered = all(each.is_ordered for each in shares.values())
    together: Counter[str] = Counter()
    for each in shares.values():
        together.update(each.counts)
    labels = (list(together) if is_ordered else [label for label, _ in together.most_common()])[
        : len(COLOURS)
    ]
    ramp = matplotlib.colormaps["Blues"]
    shades = [ramp(0.9 - 0.7 * at / max(len(labels) - 1, 1)) for at in range(len(labels))]
    colours: dict[str, Any] = dict(zip(labels, shades if is_ordered else COLOURS, strict=False))
    columns = 4 if is_ordered else 2
    canvas, axes = _rows(list(shares), 0.2 * ceil((len(labels) + 1) / columns))
    bars = {}
    for line, each in enumerate(shares.values()):
        left, total = 0.0, sum(each.counts.values())
        for label, times in each.among(labels).items():
            colour = colours.get(label, _GREY)
            bars[label] = axes.barh(line, times / total, 0.7, left, color=colour, edgecolor="white")
            left += times / total
    axes.set_xlim(0, 1)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    shown = [label for label in (*labels, REST) if label in bars]
    canvas.legend(
        [bars[label][0] for label in shown],
        list(map(short_name, shown)),
        loc="outside lower center",
        ncols=columns,
    )
    return canvas


def _heat_maps(maps: Mapping[str, HeatMap], labels: tuple[str, str]) -> Canvas:
    columns = min(len(maps), 2 if len(maps) in (2, 4) else 3)
    rows = ceil(len(maps) / columns)
    canvas = Canvas((WIDTH, 0.5 + 1.45 * rows), layout="constrained")
    grid = list(canvas.subplots(rows, columns, squeeze=False).flat)
    for axes, (name, heat) in zip(grid, maps.items(), strict=False):
        cells = [[cell or 0 for cell in row] for row in heat.rows.values()]
        image = axes.pcolormesh(cells, cmap="YlOrRd", vmin=heat.low, vmax=heat.high)
        axes.invert_yaxis()
        axes.set_title(short_name(name, 42 // columns), fontsize=8.5)
        axes.set_xticks([0.5, len(cells[0]) - 0.5], ["1", str(len(cells[0]))])
        names = list(heat.rows)
        axes.set_yticks([0.5, len(names) - 0.5], [names[0], names[-1]])
    for axes in grid[len(maps) :]:
        axes.remove()
    canvas.colorbar(image, ax=grid[: len(maps)], extend="max", shrink=0.8, format="%d%%")
    canvas.supxlabel(labels[0], fontsize=9.5)
    canvas.supylabel(labels[1], fontsize=9.5)
    return canvas


def _rows(names: Sequence[str], more_height: float = 0) -> tuple[Canvas, Axes]:
    """With a line for each player, the first on top."""
    canvas = Canvas((WIDTH, 0.8 + _ROW_HEIGHT * len(names) + more_height), layout="constrained")
    axes = canvas.subplots()
    axes.set_yticks(range(len(names)), list(map(short_name, names)))
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    return canvas, axes


def short_name(name: str, longest: int = _LONGEST_LABEL) -> str:
    return shortened(_NOT_IN_XML.sub("\ufffd", printable(name)), longest, tail=6)
