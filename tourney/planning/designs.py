"""Check a plan into one with a cap on its tables, or into a comparison."""

from dataclasses import replace
from math import ceil, comb
from typing import Final

from rulesets import get_ruleset
from rulesets.errors import InputError
from rulesets.rng import stream
from rulesets.settings import Setting, check_value
from tourney.planning.table_choice import choose_tables
from tourney.scales import top_score, usual_margin
from tourney.schedule import Plan, comparison_round

TABLES: Final = Setting("tables", int, "the most tables to seat", low=1, high=10_000)
MARGIN: Final = Setting("margin", float, "a difference too small to matter", low=0)
MAX_GAMES: Final = Setting("max_games", int, "the most games of a comparison", low=1, high=10**6)
USUAL_MAX_GAMES: Final = 4_800


def capped(plan: Plan, most: int) -> Plan:
    most = check_value(TABLES, most)
    if get_ruleset(plan.ruleset).is_race:
        raise InputError("a race has no tables to cap")
    players, seats = _to_seat(plan)
    if most >= comb(players, seats):
        return plan
    if most * seats < players:
        raise InputError(
            f"tables must be at least {ceil(players / seats)} to seat all {players} players"
        )
    tables = tuple(
        tuple(plan.design.newcomers + each for each in table)
        for table in choose_tables(players, seats, most, stream(plan.seed, "tables"))
    )
    return replace(plan, design=plan.design._replace(tables=tables))


def ample_tables(plan: Plan) -> int:
    """A cap at which every pair can be expected to meet: three times on average."""
    players, seats = _to_seat(plan)
    return ceil(3 * comb(players, 2) / comb(seats, 2))


def _to_seat(plan: Plan) -> tuple[int, int]:
    """How many players share out how many seats of a table, once a newcomer has its own."""
    newcomers = plan.design.newcomers
    return len(plan.entrants) - newcomers, get_ruleset(plan.ruleset).seats - bool(newcomers)


def as_comparison(plan: Plan, margin: float | None, max_games: int | None) -> Plan:
    _check_compared(plan)
    margin = check_value(MARGIN, usual_margin(plan.ruleset) if margin is None else margin)
    if margin >= (top := top_score(plan.ruleset, plan.options)):
        raise InputError(f"margin must be below {top}, the greatest difference there can be")
    most = check_value(MAX_GAMES, USUAL_MAX_GAMES if max_games is None else max_games)
    in_a_round = sum(map(len, comparison_round(plan.ruleset, len(plan.entrants))))
    if most < in_a_round:
        raise InputError(f"max_games must be at least {in_a_round}, to cover every order of seats")
    design = plan.design._replace(margin=margin)
    return replace(plan, games=most - most % in_a_round, design=design)


def _check_compared(plan: Plan) -> None:
    ruleset = get_ruleset(plan.ruleset)
    if plan.design.newcomers != 2:
        raise InputError(f"a comparison is of two entrants, not {plan.design.newcomers}")
    if any(each.is_person for each in plan.entrants):
        raise InputError("a comparison repeats its deals, so a person cannot play in one")
    field = len(plan.entrants) - 2
    if ruleset.is_race and field:
        raise InputError("a run has no opponents, so a comparison of runs has no field")
    if not ruleset.is_race and field not in (ruleset.seats - 2, ruleset.seats - 1):
        raise InputError(
            f"a comparison's field is {ruleset.seats - 2} players, with whom both share a table,"
            f" or {ruleset.seats - 1}, whom each plays apart; this one has {field}"
        )
