"""The elites of Act 3, and their minions."""

from typing import Final

from rulesets.override import override
from rulesets.spire.creature import Enemy
from rulesets.spire.fight.applying import apply_power
from rulesets.spire.fight.damage import (
    kill,
)
from rulesets.spire.fight.state import Fight
from rulesets.spire.monsters.base import (
    MonsterDef,
    MoveDef,
    Weights,
    scaled,
)
from rulesets.spire.monsters.minions import Leader, Summon
from rulesets.spire.monsters.procedures import (
    Coin,
    Procedure,
    Redo,
    Row,
    Table,
    otherwise,
)
from rulesets.spire.monsters.rules import Rule, fixed, given
from rulesets.spire.monsters.selection import (
    Pair,
    Transitions,
    coming_turn,
    only,
    shifted,
)
from rulesets.spire.monsters.steps import (
    AddCards,
    Attack,
    Do,
    Inflict,
)
from rulesets.spire.powers.common import (
    ENEMY_INTANGIBLE,
    WEAK,
)
from rulesets.spire.powers.monstrous import (
    SLOW,
)

_TIME_IS_UP: Final = scaled(5, a18=4)  # the turn
_GROWTH: Final = 5
_MOST_GROWTH: Final = 30


class ItIsTime(Attack):
    @override
    def damage(self, fight: Fight, enemy: Enemy) -> int:
        earlier_uses = max(0, fight.round() - _TIME_IS_UP[fight.hero.ascension])
        return super().damage(fight, enemy) + min(_GROWTH * earlier_uses, _MOST_GROWTH)

    @override
    def text(self, kind: MonsterDef, level: int) -> str:
        return (
            f"{super().text(kind, level)} That grows by {_GROWTH} a turn, to {_MOST_GROWTH} more."
        )


class GiantHead(MonsterDef):
    @override
    def weights(self, fight: Fight, enemy: Enemy, before: str, last: str) -> Weights:
        if coming_turn(fight) >= _TIME_IS_UP[fight.hero.ascension]:
            return only("It Is Time")
        return super().weights(fight, enemy, before, last)

    @override
    def rules(self, level: int) -> list[Rule]:
        return [fixed("It Is Time", turn=_TIME_IS_UP[level], every=1), *super().rules(level)]


GiantHead(
    "GiantHead",
    (scaled(500, a8=520), scaled(500, a8=520)),
    MoveDef(1, "Glare", "DEBUFF", Inflict(WEAK, 1)),
    MoveDef(3, "Count", "ATTACK", Attack(13)),
    MoveDef(2, "It Is Time", "ATTACK", ItIsTime(scaled(30, a3=40))),
    name="Giant Head",
    powers={SLOW: 0},
    selection=Pair(("Glare", 50, 2), ("Count", 50, 2)),
    procedure=Procedure(Row(0, 49, "Glare"), otherwise("Count")),
)


def _fade_on_odd_turns(fight: Fight, index: int) -> None:
    if fight.round() % 2:
        apply_power(fight, index, index, ENEMY_INTANGIBLE, 1)


_FADE: Final = Do(_fade_on_odd_turns, "On odd turns, gains 1 Intangible.")

MonsterDef(
    "Nemesis",
    (scaled(185, a8=200), scaled(185, a8=200)),
    MoveDef(2, "Attack", "ATTACK", Attack(scaled(6, a3=7), 3), _FADE),
    MoveDef(3, "Scythe", "ATTACK", Attack(45), _FADE),
    MoveDef(4, "Burns", "DEBUFF", AddCards("Burn", scaled(3, a18=5)), _FADE),
    selection=Transitions(
        {"Scythe": 30, "Attack": 35, "Burns": 35},
        first={"Attack": 50, "Burns": 50},
        after={"Scythe": {"Attack": 50, "Burns": 50}, "Burns": {"Scythe": 47.5, "Attack": 52.5}},
        twice={"Attack": {"Scythe": 47.5, "Burns": 52.5}},
    ),
    procedure=Procedure(
        Row(0, 29, "Scythe", 1, Coin("Attack", "Burns")),
        Row(30, 64, "Attack", 2, Coin("Scythe", "Burns")),
        Row(65, 99, "Burns", 1, Coin("Scythe", "Attack")),
        opening=(Row(0, 49, "Attack"), otherwise("Burns")),
    ),
)


class Reptomancer(Leader):
    @override
    def places(self) -> tuple[int, ...]:
        return (4, 2, 0, 3, 1)

    @override
    def weights(self, fight: Fight, enemy: Enemy, before: str, last: str) -> Weights:
        weights = super().weights(fight, enemy, before, last)
        if enemy.memory["minions"] == 4 or before == last == "Summon":
            return shifted(weights, "Summon", "Snake Strike")
        return weights

    @override
    def rules(self, level: int) -> list[Rule]:
        usual = super().rules(level)
        barred = [
            Rule(shifted(rule.weights, "Summon", "Snake Strike"), "", rule.after)
            for rule in usual[1:]
        ]
        twice = Rule(barred[-1].weights, after=("Summon", "Summon"))
        return [usual[0], twice, *given("with four Daggers", barred), *usual[1:]]

    @override
    def table(self, fight: Fight, enemy: Enemy, odds: Weights) -> Table:
        """After its first move it reads its table, even when only one move can come of it."""
        return self.procedure.table if enemy.past else ()


Reptomancer(
    "Reptomancer",
    (scaled(180, a8=190), scaled(190, a8=200)),
    MoveDef(2, "Summon", "UNKNOWN", Summon(scaled(1, a18=2), "Dagger")),
    MoveDef(1, "Snake Strike", "ATTACK_DEBUFF", Attack(scaled(13, a3=16), 2), Inflict(WEAK, 1)),
    MoveDef(3, "Big Bite", "ATTACK", Attack(scaled(30, a3=34))),
    selection=Transitions(
        {"Snake Strike": 33, "Summon": 33, "Big Bite": 34},
        first="Summon",
        after={
            "Snake Strike": {"Summon": 33, "Big Bite": 34},
            "Big Bite": {"Snake Strike": 50, "Summon": 50},
        },
    ),
    procedure=Procedure(
        Row(0, 32, "Snake Strike", 1, Redo(33, 99)),
        Row(33, 65, "Summon", 2, "Snake Strike"),
        Row(66, 99, "Big Bite", 1, Redo(0, 65)),
        hp_draws=2,
    ),
)

MonsterDef(
    "Dagger",
    (20, 25),
    MoveDef(1, "Stab", "ATTACK_DEBUFF", Attack(9), AddCards("Wound")),
    MoveDef(2, "Explode", "ATTACK", Attack(25), Do(kill, "Dies.")),
    selection=Transitions("Stab", after={"Stab": "Explode"}),
)
