"""The plots of benches: scores, and scores against what they cost."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from math import ceil
from typing import Final, TypeAlias

from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from tourney.core.suite import RANDOM
from tourney.results.bench.overview import Column
from tourney.results.bench.results import BenchStanding
from tourney.results.publishing.plots import COLOURS, WIDTH, Plot, intervals, short_name, styled
from tourney.util.text import counted

_Looks: TypeAlias = Mapping[str, tuple[str, str]]  # by label, a colour and a marker

_MARKERS: Final = "osD^vPX"  # seven, so that no pair with one of the eight colours comes twice
_MUTED: Final = "#6b7280"
# Amounts that differ by more get a logarithmic axis.
_WIDEST_LINEAR_RATIO: Final = 20
_LONGEST_LABEL: Final = 28


def of_columns(columns: Sequence[Column]) -> list[Plot]:
    """A player looks the same in all of them. The models get the first colours."""
    rows = sorted((row for each in columns for row in each.rows), key=lambda e: not e.spend.calls)
    looks = {
        label: (COLOURS[at % len(COLOURS)], _MARKERS[at % len(_MARKERS)])
        for at, label in enumerate(dict.fromkeys(row.label for row in rows))
    }
    with styled():
        return [
            plot
            for each in columns
            for plot in (*_scores(each, looks), *_against_cost(each, looks))
        ]


def _scores(column: Column, looks: _Looks) -> Iterator[Plot]:
    scored = [(row.label, row.score) for row in column.rows if row.score]
    if scored:
        canvas, axes = intervals(scored, [looks[label][0] for label, _ in scored])
        for score in (0, 100):
            axes.axvline(score, color=_MUTED, linewidth=0.8, linestyle=":", zorder=1)
        reference = short_name(column.suite.reference_today)
        axes.set_xlabel(f"{_axis(column)}\n({RANDOM} = 0, {reference} = 100)")
        canvas.set_figheight(canvas.get_figheight() + 0.15)
        yield Plot(f"Scores on {column.heading}", _caption(column), canvas)


def _against_cost(column: Column, looks: _Looks) -> Iterator[Plot]:
    """One for each currency. Unless one of those has every model, another has what all have."""
    models = [row for row in column.rows if row.score and row.spend.calls]
    priced = [row for row in models if row.spend.cost is not None]
    plot = partial(_plot, column, looks, len(models))
    currencies = sorted({row.spend.currency for row in priced})
    for currency in currencies:
        own = [row for row in priced if row.spend.currency == currency]
        yield plot(own, f"cost in {currency}", lambda row: row.spend.cost)
    if len(priced) < len(models) or len(currencies) > 1:
        if all(row.spend.tokens for row in models):
            yield plot(models, "tokens", lambda row: row.spend.tokens)
        else:
            yield plot(models, "calls", lambda row: row.spend.calls)


def _plot(
    column: Column,
    looks: _Looks,
    models: int,
    shown: Sequence[BenchStanding],
    unit: str,
    amount_of: Callable[[BenchStanding], float | None],
) -> Plot:
    canvas = Canvas((WIDTH, 3.0 + 0.19 * ceil(len(shown) / 2)), layout="constrained")
    axes = canvas.subplots()
    amounts, marks = [amount_of(row) or 0 for row in shown], []
    for row, amount in zip(shown, amounts, strict=True):
        assert row.score is not None
        colour, marker = looks[row.label]
        if row.score.has_interval:
            axes.vlines(amount, row.score.low, row.score.high, color=colour, lw=1.3, clip_on=False)
        marks += axes.plot(amount, row.score.value, marker, color=colour, clip_on=False, zorder=3)
    for score, name in ((0, RANDOM), (100, column.suite.reference_today)):
        axes.axhline(score, color=_MUTED, linewidth=0.8, linestyle=":")
        where, text = axes.get_yaxis_transform(), short_name(name)
        axes.text(1.01, score, text, transform=where, va="center", size=8.5, color=_MUTED)
    _fit_axis(axes, amounts)
    axes.set(xlabel=f"{unit}, for {counted(column.items, 'item')}", ylabel=_axis(column))
    axes.grid()
    names = [short_name(row.label, _LONGEST_LABEL) for row in shown]
    canvas.legend(marks, names, loc="outside lower center", ncols=2, handletextpad=0.2)
    caption = _caption(column)
    if lacking := models - len(shown):
        caption += f" It lacks {counted(lacking, 'model')} with no {unit}."
    return Plot(f"Score against {unit} on {column.heading}", caption, canvas)


def _fit_axis(axes: Axes, amounts: Sequence[float]) -> None:
    least, most = min(amounts), max(amounts)
    if least > 0 and most > _WIDEST_LINEAR_RATIO * least:
        axes.set_xscale("log")
        axes.set_xlim(least / 1.6, most * 1.6)
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 3) if most < 300 * least else (1,)))
        axes.xaxis.set_minor_formatter(NullFormatter())
    else:
        axes.set_xlim(0, most * 1.1 or 1)
        axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda amount, _: f"{amount:,.10g}"))


def _axis(column: Column) -> str:
    return f"score on {short_name(column.suite.name)} v{column.suite.version}"


def _caption(column: Column) -> str:
    return f"From {column.extent}. Bars are 95% intervals, where there are enough items."
