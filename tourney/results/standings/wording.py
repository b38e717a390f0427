"""Standings as cells and sentences, for the command line, the app and whatever is published."""

from collections.abc import Callable, Sequence
from typing import Final

from tourney.core.served import changes_in
from tourney.display.blocks import Table
from tourney.results.stages.wording import margin_of
from tourney.results.standings.head_to_head import HeadToHead, Separation
from tourney.results.standings.tables import FEW, Order, Standing, Standings
from tourney.util.text import counted, some_of, thinking_time

# How a row stands to the next.
SIGNS: Final = {
    Separation.AHEAD: ">",
    Separation.OPEN: "≈",
    Separation.BEHIND: "<",
    Separation.TOO_FEW: "?",
    Separation.UNMET: "?",
    None: "",
}
MATRIX_LEGEND: Final = (
    "The share of their games in which the row finished ahead of the column; a draw counts half."
    " ▲ and ▼ mark a lead in score whose 95% interval excludes zero."
)


def heading(standings: Standings) -> str:
    return f"{standings.title} · {standings.pool.title} · {counted(standings.games, 'game')}"


def table(standings: Standings, rows: Sequence[Standing] = ()) -> Table:
    """Of those rows, or else of all.

    Time and cost are per game. There is a cost only where someone has called a model.
    """
    score, (outcome, outcome_of) = standings.pool.scoring.name, outcome_column(standings)
    columns: dict[str, Callable[[Standing], str]] = {
        ">group": lambda row: str(row.group),
        ">#": lambda row: str(row.rank),
        "player": lambda row: row.label,
        "reached": reached_by,
        ">strength": strength_of,
        ">games": lambda row: f"{row.games:,}",
        f">{score}": lambda row: f"{row.mean:z.2f}",
        ">95%": lambda row: interval_of(standings, row),
        f">{outcome}": outcome_of,
        ">μ": lambda row: f"{row.rating.mu:z.1f}",
        ">σ": lambda row: f"{row.rating.sigma:.2f}",
        ">μ-3σ": lambda row: f"{row.rating.conservative:z.1f}",
        ">faults": faults_cell,
        ">time": lambda row: thinking_time(row.seconds_per_game),
        ">cost": lambda row: row.cost_per_game_text,
    }
    if standings.is_by_rounds:
        # A mean says little where the rivals were chosen, so the interval is the strength's.
        columns[">95%"] = strength_margin
        first = (">#", "player", "reached", ">strength", ">95%")
        columns = {heading: columns[heading] for heading in first} | columns
    if not any(map(reached_by, standings.rows)):
        del columns["reached"]
    if standings.pool.has_starts:
        del columns[">μ"], columns[">σ"]
    if len(standings.groups) < 2:
        del columns[">group"]
    if standings.order is not Order.STRENGTH:
        del columns[">strength"]
    if standings.order is not Order.RATING:
        del columns[">μ-3σ"]
    if not any(row.spend.calls for row in standings.rows):
        del columns[">cost"]
    return Table(
        list(columns), [[text(row) for text in columns.values()] for row in rows or standings.rows]
    )


def outcome_column(standings: Standings) -> tuple[str, Callable[[Standing], str]]:
    """The heading and the cells of the column of wins, or of what stands in for it."""
    if defeats := standings.pool.scoring.defeats:
        return defeats, lambda row: f"{1 - row.win_rate:.0%}"
    return "wins", lambda row: f"{row.win_rate:.0%}"


def worst_score(standings: Standings) -> str:
    """What a forfeit scores. From starts, it can differ from game to game."""
    pool = standings.pool
    return "the worst score" if pool.has_starts else f"a score of {pool.scoring.worst}"


def calls_and_faults(standings: Standings, rows: Sequence[Standing] = ()) -> Table:
    """Totals, for the players that have either."""
    listed = [row for row in rows or standings.rows if row.spend.calls or row.faults]
    spend: dict[str, Callable[[Standing], str]] = {
        ">calls": lambda row: f"{row.spend.calls:,}",
        ">tokens": lambda row: "unknown" if row.spend.tokens is None else f"{row.spend.tokens:,}",
        ">cost in all": lambda row: row.spend.cost_text,
    }
    columns: dict[str, Callable[[Standing], str]] = {
        "player": lambda row: row.label,
        **(spend if any(row.spend.calls for row in listed) else {}),
        ">replaced": lambda row: f"{row.replaced:,}",
        "faults": faults_of,
    }
    return Table(list(columns), [[text(row) for text in columns.values()] for row in listed])


def flags(standings: Standings, rows: Sequence[Standing]) -> list[str]:
    penalty = f"last place and {worst_score(standings)}"
    flagged = [row for row in rows if row.flagged]
    lines = [
        f"! {row.label}: {row.replaced_share:.0%} of its moves were replaced by random ones,"
        + (
            f" so it forfeited {counted(row.forfeits, 'game')}, with {penalty}."
            if row.forfeits
            else " so its result says little about its play."
        )
        for row in flagged
    ]
    if standings.is_large and len(flagged) > FEW:
        lines = [on_many_flagged(flagged)]
    reused = [on_reuse(row.label, row.reused) for row in rows if row.reused]
    return lines + on_served_models(rows) + reused


def on_many_flagged(rows: Sequence[Standing]) -> str:
    return (
        f"! {len(rows):,} players forfeited games, or had many moves replaced by random ones:"
        f" {some_of([row.label for row in rows], most=3)}."
    )


def on_reuse(label: str, runs: int) -> str:
    return (
        f"{label}: {counted(runs, 'run')} reused from earlier tournaments. Its calls and cost"
        " include what was paid then."
    )


def on_served_models(rows: Sequence[Standing]) -> list[str]:
    return [f"! {row.label}: {change}." for row in rows for change in changes_in(row.served)]


def matrix(standings: Standings, rows: Sequence[Standing] = ()) -> Table:
    """Of those rows, or else of all. The columns go by their numbers, since names would not fit."""
    rows = rows or standings.rows
    numbers = [standings.place_of(row) + 1 for row in rows]
    return Table(
        [">#", "player", *(f">{number}" for number in numbers)],
        [
            [str(number), row.label, *(cell(standings.head_to_head(row, each)) for each in rows)]
            for number, row in zip(numbers, rows, strict=True)
        ],
    )


def cell(met: HeadToHead | None) -> str:
    if met is None:
        return "·"
    sign = {Separation.AHEAD: "▲", Separation.BEHIND: "▼"}.get(met.separation, "")
    return f"{sign}{met.share:.0%}"


def strength_of(row: Standing) -> str:
    return "" if row.strength is None else f"{row.strength:+z.2f}"


def strength_margin(row: Standing) -> str:
    return margin_of(row.placing.strength) if row.placing else ""


def reached_by(row: Standing) -> str:
    return row.placing.reached if row.placing else ""


def interval_of(standings: Standings, row: Standing) -> str:
    # Where scores can be negative, a dash would be hard to tell from the minus signs.
    between = " to " if standings.scale.bottom < 0 else "–"
    _, low, high = row.score
    return f"{low:z.2f}{between}{high:z.2f}" if row.score.has_interval else "?"


def faults_cell(row: Standing) -> str:
    return f"{'! ' if row.flagged else ''}{row.faults:,}"


def faults_of(row: Standing) -> str:
    return ", ".join(f"{count:,} {kind}" for kind, count in row.faults_by_kind.items()) or "none"
