"""The rules and the move texts that people read say what the monsters do."""

import re

import pytest

from rulesets.spire.fight.turns import run
from rulesets.spire.monsters.base import MONSTERS
from rulesets.spire.monsters.selection import coming_turn
from tests.rulesets.spire.monsters.exploring import LEVELS, picks
from tests.rulesets.spire.monsters.facing import meet


def shares(weights):
    total = sum(weights.values())
    return {move: round(weight / total, 9) for move, weight in weights.items() if weight}


def may_apply(rule, turn, history):
    since = turn - rule.turn
    is_due = since == 0 or (since > 0 and rule.every and since % rule.every == 0)
    return (is_due or not rule.turn) and history[2 - len(rule.after) :] == rule.after


def candidates(rules, fight, enemy):
    """A state is in words, so a rule that has one may or may not be the first to apply."""
    for at, rule in enumerate(rules):
        if may_apply(rule, coming_turn(fight), enemy.kind.last_two(enemy)):
            yield at
            if not rule.state:
                return


@pytest.mark.extended
@pytest.mark.parametrize("id", MONSTERS)
def test_the_rules_give_the_odds_of_every_pick(id):
    for level in LEVELS:
        rules = MONSTERS[id].rules(level)
        for fight, enemy, odds in picks(id, level):
            found = candidates(rules, fight, enemy)
            fitting = {at for at in found if shares(rules[at].weights) == shares(odds)}
            assert fitting, (level, coming_turn(fight), enemy.kind.last_two(enemy), odds)


@pytest.mark.parametrize("level", [0, 20])
def test_the_damage_and_block_in_a_moves_text_are_what_it_does(level):
    checked = 0
    for id, kind in MONSTERS.items():
        for move in kind.moves.values():
            for step in move.steps:
                text = step.text(kind, level)
                hit = re.match(r"Deals (\d+) damage(?: (\d+) times)?[.,]", text)
                block = re.match(r"Gains (\d+) Block", text)
                if not (hit or block):
                    continue
                fight, enemy = meet(id, level)
                enemy.drop_powers()
                hp, enemy.block = fight.hero.hp, 0
                step.queue(fight, enemy)
                run(fight)
                if hit:
                    assert hp - fight.hero.hp == int(hit[1]) * int(hit[2] or 1), (id, text)
                else:
                    assert enemy.block == int(block[1]), (id, text)
                checked += 1
    assert checked > 100
