"""The real game's procedure for a monster's move gives the odds that views and samples use."""

from collections import Counter
from functools import cache

import pytest

from rulesets.spire.luck.game_fight import follow_table
from rulesets.spire.luck.generator import seeded
from rulesets.spire.monsters.base import MONSTERS
from rulesets.spire.monsters.procedures import Chance, Redo, read_table
from tests.rulesets.spire.monsters.exploring import LEVELS, picks


@cache
def cases(id):
    found = {}
    for level in LEVELS:
        for fight, enemy, odds in picks(id, level):
            table = enemy.kind.table(fight, enemy, odds)
            before, last = enemy.kind.last_two(enemy)
            total = sum(odds.values())
            shares = {move: weight / total for move, weight in odds.items() if weight}
            found[table, tuple(shares.items()), before, last] = (table, shares, before, last)
    return list(found.values())


def exact_odds(table, odds, before, last):
    """Each roll is followed with its probability, until next to none is left to be redone."""
    readings = [read_table(table, roll, odds, before, last) for roll in range(100)]
    moves, open_results = Counter(), Counter({Redo(0, 99): 1.0})
    while open_results.total() > 1e-12:
        results, open_results = open_results, Counter()
        for result, share in results.items():
            if isinstance(result, Redo):
                for reading in readings[result.low : result.high + 1]:
                    open_results[reading] += share / (result.high + 1 - result.low)
            elif isinstance(result, Chance):
                open_results[result.one] += share * result.probability
                open_results[result.other] += share * (1 - result.probability)
            else:
                moves[result] += share
    return dict(moves)


@pytest.mark.extended
@pytest.mark.parametrize("id", MONSTERS)
def test_a_procedure_gives_exactly_the_monsters_odds(id):
    # The Writhing Mass's odds are written to two decimals of a percent.
    margin = 1e-4 if id == "WrithingMass" else 1e-9
    for table, odds, before, last in cases(id):
        if table:
            assert exact_odds(table, odds, before, last) == pytest.approx(odds, abs=margin)
        else:
            assert len(odds) == 1, f"{id} needs a procedure to choose among {odds}"


@pytest.mark.extended
@pytest.mark.parametrize("id", MONSTERS)
def test_those_cases_reach_every_row_and_every_bar(id):
    procedure = MONSTERS[id].procedure
    harder = procedure.harder[1] if procedure.harder else ()
    reached = {
        (table, read_table(table, roll, odds, before, last))
        for table, odds, before, last in cases(id)
        for roll in range(100)
        if table
    }
    for table in (procedure.table, procedure.opening, harder):
        for row in table:
            assert {(table, row.result), (table, row.instead or row.result)} <= reached


@pytest.mark.parametrize("id", ["Nemesis", "TimeEater"])
def test_the_generator_follows_a_table_by_those_odds(id):
    ai, tries = seeded(7), 600
    for table, odds, before, last in cases(id):
        if table:
            moves = Counter(
                follow_table(table, ai.below(100), odds, before, last, ai) for _ in range(tries)
            )
            assert {move: moves[move] / tries for move in {*moves, *odds}} == pytest.approx(
                odds, abs=0.08
            )
