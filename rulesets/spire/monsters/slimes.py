"""The slimes of Act 1, and their boss."""

from typing import Final

from rulesets.override import override
from rulesets.spire.creature import Enemy
from rulesets.spire.fight.enemies import leave, summon
from rulesets.spire.fight.state import Fight
from rulesets.spire.monsters.base import (
    MONSTERS,
    MonsterDef,
    MoveDef,
    MoveStep,
    Weights,
    scaled,
)
from rulesets.spire.monsters.procedures import (
    FIXED_UNROLLED,
    Chance,
    Coin,
    Procedure,
    Row,
    Table,
    otherwise,
)
from rulesets.spire.monsters.rules import Rule, fixed
from rulesets.spire.monsters.selection import (
    ByAscension,
    Cycle,
    Pair,
    Transitions,
    only,
)
from rulesets.spire.monsters.steps import (
    AddCards,
    Attack,
    Inflict,
)
from rulesets.spire.powers.common import (
    FRAIL,
    WEAK,
)
from rulesets.spire.powers.monstrous import (
    SPLIT,
)


class Splitting(MonsterDef):
    @override
    def weights(self, fight: Fight, enemy: Enemy, before: str, last: str) -> Weights:
        if enemy.hp * 2 <= enemy.max_hp:
            return only("Split")
        return super().weights(fight, enemy, before, last)

    @override
    def rules(self, level: int) -> list[Rule]:
        return [fixed("Split", "as soon as it is at half HP or less"), *super().rules(level)]

    @override
    def hp_lost(self, fight: Fight, enemy: Enemy, amount: int) -> None:
        if enemy.hp * 2 <= enemy.max_hp:
            self.intend(enemy, "Split")


class SplitInto(MoveStep):
    def __init__(self, left: str, right: str) -> None:
        self.left = left
        self.right = right

    @override
    def queue(self, fight: Fight, enemy: Enemy) -> None:
        fight.later(_split, enemy.index, self.left, self.right)

    @override
    def summons(self) -> tuple[str, ...]:
        return self.left, self.right

    @override
    def text(self, kind: MonsterDef, level: int) -> str:
        left, right = MONSTERS[self.left].name, MONSTERS[self.right].name
        return f"Becomes {left} and {right}, each with the HP that it has left."


def _split(fight: Fight, index: int, left: str, right: str) -> None:
    slime = fight.enemies[index]
    position = fight.present.index(slime)
    leave(fight, index)
    summon(fight, left, position, slime.hp)
    summon(fight, right, position + 1, slime.hp)


_TAKING_TURNS: Final[dict[str, str | Weights]] = {"Tackle": "Lick", "Lick": "Tackle"}

MonsterDef(
    "AcidSlime_S",
    (scaled(8, a7=9), scaled(12, a7=13)),
    MoveDef(1, "Tackle", "ATTACK", Attack(scaled(3, a2=4))),
    MoveDef(2, "Lick", "DEBUFF", Inflict(WEAK, 1)),
    name="Acid Slime (S)",
    selection=ByAscension(
        Transitions({"Tackle": 50, "Lick": 50}, after=_TAKING_TURNS), 17, Cycle("Lick", "Tackle")
    ),
    procedure=Procedure(otherwise(Coin("Tackle", "Lick")), rolls_after_turns=False),
)

_SPIT: Final = "Corrosive Spit"
_ACID: Final = Transitions(
    {_SPIT: 30, "Tackle": 40, "Lick": 30},
    after={"Tackle": {_SPIT: 46, "Lick": 54}},
    twice={_SPIT: {"Tackle": 55, "Lick": 45}, "Lick": {_SPIT: 42, "Tackle": 58}},
)
_ACID_TABLE: Final[Table] = (
    Row(0, 29, _SPIT, 2, Coin("Tackle", "Lick")),
    Row(30, 69, "Tackle", 1, Chance(0.4, _SPIT, "Lick")),
    Row(70, 99, "Lick", 2, Chance(0.4, _SPIT, "Tackle")),
)

MonsterDef(
    "AcidSlime_M",
    (scaled(28, a7=29), scaled(32, a7=34)),
    MoveDef(1, _SPIT, "ATTACK_DEBUFF", Attack(scaled(7, a2=8)), AddCards("Slimed")),
    MoveDef(2, "Tackle", "ATTACK", Attack(scaled(10, a2=12))),
    MoveDef(4, "Lick", "DEBUFF", Inflict(WEAK, 1)),
    name="Acid Slime (M)",
    selection=ByAscension(
        _ACID,
        17,
        Transitions(
            {_SPIT: 40, "Tackle": 40, "Lick": 20},
            after={"Lick": {_SPIT: 48, "Tackle": 52}},
            twice={_SPIT: {"Tackle": 60, "Lick": 40}, "Tackle": {_SPIT: 60, "Lick": 40}},
        ),
    ),
    procedure=Procedure(
        *_ACID_TABLE,
        harder=(
            17,
            (
                Row(0, 39, _SPIT, 2, Coin("Tackle", "Lick")),
                Row(40, 79, "Tackle", 2, Chance(0.5, _SPIT, "Lick")),
                Row(80, 99, "Lick", 1, Chance(0.4, _SPIT, "Tackle")),
            ),
        ),
    ),
)

Splitting(
    "AcidSlime_L",
    (scaled(65, a7=68), scaled(69, a7=72)),
    MoveDef(1, _SPIT, "ATTACK_DEBUFF", Attack(scaled(11, a2=12)), AddCards("Slimed", 2)),
    MoveDef(2, "Tackle", "ATTACK", Attack(scaled(16, a2=18))),
    MoveDef(4, "Lick", "DEBUFF", Inflict(WEAK, 2)),
    MoveDef(3, "Split", "UNKNOWN", SplitInto("AcidSlime_M", "AcidSlime_M")),
    name="Acid Slime (L)",
    powers={SPLIT: 1},
    selection=ByAscension(
        _ACID,
        17,
        Transitions(
            {_SPIT: 40, "Tackle": 30, "Lick": 30},
            after={"Lick": {_SPIT: 52, "Tackle": 48}},
            twice={_SPIT: {"Tackle": 54, "Lick": 46}, "Tackle": {_SPIT: 58, "Lick": 42}},
        ),
    ),
    procedure=Procedure(
        *_ACID_TABLE,
        harder=(
            17,
            (
                Row(0, 39, _SPIT, 2, Chance(0.6, "Tackle", "Lick")),
                Row(40, 69, "Tackle", 2, Chance(0.6, _SPIT, "Lick")),
                Row(70, 99, "Lick", 1, Chance(0.4, _SPIT, "Tackle")),
            ),
        ),
        no_roll_after=("Split",),
    ),
)

MonsterDef(
    "SpikeSlime_S",
    (scaled(10, a7=11), scaled(14, a7=15)),
    MoveDef(1, "Tackle", "ATTACK", Attack(scaled(5, a2=6))),
    name="Spike Slime (S)",
)

_SPIKE: Final = Pair(("Flame Tackle", 30, 2), ("Lick", 70, scaled(2, a17=1)))
_SPIKE_PROCEDURE: Final = Procedure(Row(0, 29, "Flame Tackle"), otherwise("Lick"))

MonsterDef(
    "SpikeSlime_M",
    (scaled(28, a7=29), scaled(32, a7=34)),
    MoveDef(1, "Flame Tackle", "ATTACK_DEBUFF", Attack(scaled(8, a2=10)), AddCards("Slimed")),
    MoveDef(4, "Lick", "DEBUFF", Inflict(FRAIL, 1)),
    name="Spike Slime (M)",
    selection=_SPIKE,
    procedure=_SPIKE_PROCEDURE,
)

Splitting(
    "SpikeSlime_L",
    (scaled(64, a7=67), scaled(70, a7=73)),
    MoveDef(1, "Flame Tackle", "ATTACK_DEBUFF", Attack(scaled(16, a2=18)), AddCards("Slimed", 2)),
    MoveDef(4, "Lick", "DEBUFF", Inflict(FRAIL, scaled(2, a17=3))),
    MoveDef(3, "Split", "UNKNOWN", SplitInto("SpikeSlime_M", "SpikeSlime_M")),
    name="Spike Slime (L)",
    powers={SPLIT: 1},
    selection=_SPIKE,
    procedure=_SPIKE_PROCEDURE,
)

Splitting(
    "SlimeBoss",
    (scaled(140, a9=150), scaled(140, a9=150)),
    MoveDef(4, "Goop Spray", "STRONG_DEBUFF", AddCards("Slimed", scaled(3, a19=5))),
    MoveDef(2, "Preparing", "UNKNOWN"),
    MoveDef(1, "Slam", "ATTACK", Attack(scaled(35, a4=38))),
    MoveDef(3, "Split", "UNKNOWN", SplitInto("SpikeSlime_L", "AcidSlime_L")),
    name="Slime Boss",
    boss=True,
    powers={SPLIT: 1},
    selection=Cycle("Goop Spray", "Preparing", "Slam"),
    procedure=FIXED_UNROLLED,
)
