"""Check a design into one with a cap on its tables, with chosen seeds, or into a comparison."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from math import ceil, comb
from typing import Final

from rulesets import get_ruleset
from rulesets.errors import InputError
from rulesets.rng import stream
from rulesets.seeds import SeedFormat
from rulesets.settings import Setting, check_value
from tourney.core.rounds import InRounds
from tourney.core.schedule import Design, PairedComparison, Plan, RoundRobin
from tourney.core.table_choice import choose_tables
from tourney.stats.field_size import is_large
from tourney.util.text import counted

TABLES: Final = Setting("tables", int, "the most tables to seat", low=1, high=10_000)
MARGIN: Final = Setting("margin", float, "a difference too small to matter", low=0)
MAX_GAMES: Final = Setting("max_games", int, "the most games of a comparison", low=1, high=10**6)
USUAL_MAX_GAMES: Final = 4_800
ENOUGH_SEEDS: Final = 6
MOST_SEEDS: Final = 100_000
# From here on, a schedule's size is explained and a cap is suggested.
_MANY_TABLES: Final = 200
# In a large field that has no cap of its own. At Chef's Hat, a player then meets 24 rivals.
_USUAL_TABLES_EACH: Final = 8


def capped(design: Design, most: int, seed: int) -> RoundRobin:
    most = check_value(TABLES, most)
    if not isinstance(design, RoundRobin):
        raise InputError("a race has no tables to cap")
    players, seats = len(design.field), design.group_size
    if most >= comb(players, seats):
        return design
    if most * seats < players:
        raise InputError(
            f"tables must be at least {ceil(players / seats)} to seat all {players} players"
        )
    groups = tuple(
        tuple(design.field[each] for each in group)
        for group in choose_tables(players, seats, most, stream(seed, "tables"))
    )
    return replace(design, groups=groups)


def usual_cap(design: Design, is_from_folder: bool) -> int | None:
    """On the tables of a large field, whose whole round robin nobody could wait for.

    A folder of submissions is capped sooner, since its host did not choose the size of the field.
    """
    if not isinstance(design, RoundRobin):
        return None
    if not is_large(design.players):
        return _cap_for_all_to_meet(design) if is_from_folder and _has_many_tables(design) else None
    players, seats = len(design.field), design.group_size
    if design.newcomers:
        return max(_USUAL_TABLES_EACH, ceil(players / seats))
    # A few more each, if only so can all have the same number.
    return next(
        players * each // seats for each in count(_USUAL_TABLES_EACH) if players * each % seats == 0
    )


def _has_many_tables(design: RoundRobin) -> bool:
    """If it were played whole."""
    return replace(design, groups=()).table_count >= _MANY_TABLES


def _cap_for_all_to_meet(design: RoundRobin) -> int:
    """Every pair can be expected to meet: three times on average."""
    return ceil(3 * comb(len(design.field), 2) / comb(design.group_size, 2))


def size_warnings(plan: Plan) -> Iterator[str]:
    """What a user should know of a round robin that has very few seeds or very many tables."""
    design = plan.design.opening if isinstance(plan.design, InRounds) else plan.design
    if not isinstance(design, RoundRobin) or design.table_count == 1:
        return
    total = design.total_games
    # All tables play the same deals, so many tables can hide how few deals there are.
    seeds = total if plan.has_person else ceil(design.games / design.games_a_seed)
    if seeds < ENOUGH_SEEDS and not design.seeds:
        yield (
            f"All {total:,} games will be played on {counted(seeds, 'game seed')}, which is too"
            f" few to tell players apart. With games = {ENOUGH_SEEDS * design.games_a_seed} there"
            f" are {ENOUGH_SEEDS}."
        )
    is_crowded = any(each.is_submitted for each in plan.entrants) and _has_many_tables(design)
    if design.groups and (is_large(design.players) or is_crowded):
        yield from _on_chosen_tables(design)
    elif _has_many_tables(design) and not design.groups:
        cap = _cap_for_all_to_meet(design)
        games = cap * max(design.newcomers, 1) * design.games
        size = f"{design.table_count:,} tables × {design.games:,} = {counted(total, 'game')}"
        advice = f" With --tables {cap} it would be {games:,}." if games < total else ""
        yield f"{design.players} entrants make {size}.{advice}"


def _on_chosen_tables(design: RoundRobin) -> Iterator[str]:
    players, tables = len(design.field), len(design.groups)
    each, rest = divmod(tables * design.group_size, players)
    own = f"Each sits at {each:,}{f' or {each + 1:,}' if rest else ''}"
    if design.newcomers:
        own = f"Each newcomer sits at {tables:,}"
    yield (
        f"{design.players} entrants are too many to play every table, so they play"
        f" {design.table_count:,} tables × {design.games:,} = {design.total_games:,} games."
        f" {own} of those tables. --tables and --games change that."
    )
    if not design.newcomers and tables < (linking := ceil((players - 1) / (design.seats - 1))):
        yield f"They will be ranked in separate groups, as it takes {linking} tables to link them."


def seed_words(text: str) -> list[str]:
    """From a list with commas or spaces."""
    if not (words := text.replace(",", " ").split()):
        raise InputError("--seeds needs at least one seed")
    return words


def checked_seeds(
    given: Sequence[object], seed_format: SeedFormat, most: int = MOST_SEEDS
) -> tuple[int, ...]:
    if len(given) > most:
        raise InputError(f"{len(given):,} seeds are too many; the most is {most:,}")
    seeds = tuple(map(seed_format.read, given))
    for seed, times in Counter(seeds).items():
        if times > 1:
            raise InputError(f"the game seed {seed_format.text(seed)} is given twice")
    return seeds


def on_chosen_seeds(design: Design, games: int | None, has_person: bool) -> Design:
    """The design with as many games as its seeds call for, unless `games` asks for others."""
    seeds = len(design.seeds)
    given = f"{counted(seeds, 'game seed')} cannot"
    if design.seats == 1 or has_person:
        design = replace(design, games=games or ceil(seeds / design.table_count))
        if design.total_games != seeds:
            raise InputError(
                f"{given} make {counted(design.total_games, 'game')}: a race, and a game with a"
                " person in it, needs a seed of its own"
            )
        return design
    if games is not None and games < seeds:
        raise InputError(f"{given} all be played in {counted(games, 'game')}")
    return replace(design, games=games or seeds * design.games_a_seed)


def comparison(plan: Plan, margin: float | None, max_games: int | None) -> PairedComparison:
    _check_compared(plan)
    scoring = plan.scoring or get_ruleset(plan.ruleset).scoring(plan.options)
    top = scoring.high - scoring.low
    margin = check_value(MARGIN, min(scoring.margin, top / 2) if margin is None else margin)
    if margin >= top:
        raise InputError(f"margin must be below {top}, the greatest difference there can be")
    players, seats, seeds = plan.design.players, plan.design.seats, plan.design.seeds
    design = PairedComparison(
        players=players, seats=seats, games=0, newcomers=2, seeds=seeds, margin=margin
    )
    design = replace(design, lineups=plan.design.lineups)
    in_a_round = design.fewest_games
    on_chosen_seeds = plan.total_games if plan.starts else in_a_round * len(seeds)
    most = on_chosen_seeds or USUAL_MAX_GAMES
    if max_games is not None:
        most = min(check_value(MAX_GAMES, max_games), on_chosen_seeds or max_games)
    if most < in_a_round:
        each = "start" if plan.starts else "order of seats"
        raise InputError(f"max_games must be at least {in_a_round}, to cover every {each}")
    return replace(design, games=most - most % in_a_round)


def _check_compared(plan: Plan) -> None:
    if plan.design.newcomers != 2:
        raise InputError(f"a comparison is of two entrants, not {plan.design.newcomers}")
    if plan.has_person:
        raise InputError("a comparison repeats its deals, so a person cannot play in one")
    field, seats = len(plan.entrants) - 2, plan.design.seats
    if seats == 1 and field:
        raise InputError("a run has no opponents, so a comparison of runs has no field")
    if seats > 1 and not plan.starts and field not in (seats - 2, seats - 1):
        raise InputError(
            f"a comparison's field is {seats - 2} players, with whom both share a table,"
            f" or {seats - 1}, whom each plays apart; this one has {field}"
        )
