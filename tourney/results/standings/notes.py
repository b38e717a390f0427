"""What a reader must know before trusting a board's order, as the sentences under its table."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, pairwise
from typing import Final

from tourney.core.spending import MIXED, common_currency
from tourney.results.standings.head_to_head import Separation
from tourney.results.standings.tables import FEW, Order, Standing, Standings
from tourney.results.standings.wording import flags
from tourney.stats.intervals import FEWEST_SEEDS
from tourney.util.text import counted, some_of

ORDER_MATTERS: Final = "TrueSkill depends on the order of the games; the mean does not."
NOT_RATED: Final = "Games from starts are not rated."
_ORDERS: Final = {
    Order.RATING: "Ranked by μ-3σ.",
    Order.MEAN: "Ranked by the mean.",
    Order.STRENGTH: "The players met different opponents, which sways both the mean and TrueSkill."
    " So they are ranked by strength: the lead over the average player that shared games show.",
}
_BY_ROUNDS: Final = (
    "Strength is the lead over the average player, from all the games, allowing for the rivals"
    " met. Where two intervals overlap, more games may change the order."
)
_MOST_NAMED: Final = 8


def notes(standings: Standings) -> list[str]:
    rows = standings.rows
    if not rows:
        return []
    spent = "Time and cost are" if any(row.spend.calls for row in rows) else "Time is"
    least = " Less is better." * standings.scale.least_is_best
    order = _BY_ROUNDS if standings.is_by_rounds else _ORDERS[standings.order]
    return [
        *on_groups(standings),
        *on_places(standings),
        *on_few_seeds(standings, rows),
        *(on_stages(standings) if standings.is_by_rounds else _on_pairs(standings)),
        f"{order}{least} {spent} per game.",
        NOT_RATED if standings.pool.has_starts else ORDER_MATTERS,
        *on_currencies(rows),
        *flags(standings, rows),
    ]


def on_currencies(rows: Sequence[Standing]) -> list[str]:
    if common_currency(row.spend.currency for row in rows if row.spend.known_cost) != MIXED:
        return []
    return [
        "The costs are in several currencies, and a figure that names none is in US dollars."
        " A player that was priced in several has no total."
    ]


def on_groups(standings: Standings) -> list[str]:
    """A command has a line of its own, so that it can be copied whole."""
    groups = standings.groups
    if len(groups) < 2:
        return []
    apart = f"No games link these {len(groups)} groups, so they are ranked apart."
    if standings.to_link:
        where = "" if standings.tournament is None else " on the leaderboard"
        return [f"{apart} To link them{where}:", standings.command(standings.to_link)]
    leaders = some_of([group[0].label for group in groups])
    games = "Runs on the same game seeds" if standings.pool.is_real else "Games"
    return [f"{apart} {games} with a player from each would link them, such as {leaders}."]


def on_places(standings: Standings) -> list[str]:
    lines = on_weak_rivals(standings.rows)
    if lines and standings.to_place:
        return [f"{lines[0]} To find out:", standings.command(standings.to_place)]
    return lines


def on_stages(standings: Standings) -> list[str]:
    """What decides the places of a tournament that has begun its rounds."""
    if not (standings.stages and standings.stages.deciding):
        return ["Ranked by strength."]
    late = [row.label for row in standings.rows if row.placing and row.placing.is_late]
    below = (
        f"Entered too late for the final, and so placed below those who played it: {some_of(late)}."
    )
    order = "Ranked by the round reached, then by the result in it, and otherwise by strength."
    return [order, *[below] * bool(late)]


def on_weak_rivals(rows: Sequence[Standing]) -> list[str]:
    names = some_of([row.label for row in rows if row.may_be_higher])
    why = "far weaker rivals prove little"
    return [f"{names} may belong higher: {why}."] if names else []


def on_few_seeds(standings: Standings, rows: Sequence[Standing]) -> list[str]:
    if standings.is_by_rounds:
        lacks_one = any(row.placing and not row.placing.strength.has_interval for row in rows)
        return [f"A 95% interval (?) takes games on {FEWEST_SEEDS} seeds."] * lacks_one
    games = max((row.games_for_interval or 0 for row in rows), default=0)
    if not games:
        return []
    if standings.tournament is None:
        enough = counted(games, "more game")
    elif standings.has_chosen_seeds:
        enough = f"games on {FEWEST_SEEDS} game seeds"
    else:
        at_tables = "" if standings.pool.rules.is_race else " at each table"
        enough = counted(games, "game") + at_tables
    lacking = [row.label for row in rows if row.games_for_interval]
    whose = f" for {some_of(lacking)}" if len(lacking) < len(rows) else ""
    return [f"Too few seeds for a 95% interval (?){whose}: {enough} would give one."]


def _on_pairs(standings: Standings) -> list[str]:
    if standings.is_large:
        if not standings.any_met(first := standings.rows[:FEW]):
            return [f"No two of the first {FEW} players have met, so none are separable."]
        lines = _on_pairs(replace(standings, rows=first))
        return [f"These notes on pairs cover only the first {FEW} players.", *lines]
    neighbours = [pair for group in standings.groups for pair in pairwise(group)]
    met = (standings.head_to_head(*pair) for pair in combinations(standings.rows, 2))
    if neighbours and not any(each and each.lead.has_interval for each in met):
        return [f"No two players are separable yet: they must first meet on {FEWEST_SEEDS} seeds."]
    lines = []
    if sets := [each for group in standings.groups for each in _inseparable(standings, group)]:
        chains = (" ≈ ".join(row.label for row in each) for each in sets)
        lines.append(f"Not separable yet: {'; '.join(chains)}.")
    for separation, why in (
        (Separation.TOO_FEW, "they have met on too few seeds"),
        (Separation.UNMET, "they have never met"),
    ):
        pairs = [f"{a.label} and {b.label}" for a, b in neighbours if a.beside_next is separation]
        if pairs:
            lines.append(f"Not separable, as {why}: {some_of(pairs, '; ')}.")
    if neighbours and all(row.separable_from_next for row, _ in neighbours):
        within = " in its group" if len(standings.groups) > 1 else ""
        lines.append(
            f"Each player is separable from the next{within}, in the games that both played."
        )
    upsets = [
        f"Where they met, {below.label} did better than {row.label}, which is listed above it."
        for row, below in combinations(standings.rows, 2)
        if _separation(standings, row, below) is Separation.BEHIND
    ]
    if more := upsets[_MOST_NAMED:]:
        upsets[_MOST_NAMED:] = [f"The same holds for {counted(len(more), 'more pair')}."]
    return lines + upsets


def _inseparable(standings: Standings, rows: list[Standing]) -> list[list[Standing]]:
    """The longest runs of rows in which no two are separable. Two runs may overlap."""
    runs: list[list[Standing]] = []
    run: list[Standing] = []
    for row in rows:
        apart = [
            at
            for at, each in enumerate(run)
            if _separation(standings, each, row) is not Separation.OPEN
        ]
        if apart:
            runs.append(run)
            run = run[apart[-1] + 1 :]
        run = [*run, row]
    return [each for each in (*runs, run) if len(each) > 1]


def _separation(standings: Standings, row: Standing, rival: Standing) -> Separation:
    met = standings.head_to_head(row, rival)
    return met.separation if met else Separation.UNMET
