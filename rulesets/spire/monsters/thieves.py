"""The Looter and the Mugger, and the bandits of Act 2's event."""

from typing import Final

from rulesets.override import override
from rulesets.spire.creature import Enemy
from rulesets.spire.fight.enemies import leave
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight_view import Monster
from rulesets.spire.monsters.base import MonsterDef, MoveDef, Weights, scaled
from rulesets.spire.monsters.procedures import (
    FIXED_UNROLLED,
    Chance,
    Procedure,
    otherwise,
)
from rulesets.spire.monsters.rules import Rule, fixed
from rulesets.spire.monsters.selection import ByAscension, Cycle, coming_turn, only
from rulesets.spire.monsters.steps import Attack, Block, Do, Inflict
from rulesets.spire.powers.common import DEXTERITY, WEAK
from rulesets.spire.powers.monstrous import THIEVERY

_SMOKE_OR_LUNGE: Final[Weights] = {"Smoke Bomb": 50, "Lunge": 50}


class Thief(MonsterDef):
    @override
    def arrive(self, fight: Fight, enemy: Enemy) -> None:
        super().arrive(fight, enemy)
        enemy.memory["stolen"] = 0

    @override
    def weights(self, fight: Fight, enemy: Enemy, before: str, last: str) -> Weights:
        turn = coming_turn(fight)
        if turn <= 2:
            return only("Mug")
        if turn == 3:
            return _SMOKE_OR_LUNGE
        return only("Smoke Bomb" if last == "Lunge" else "Escape")

    @override
    def rules(self, level: int) -> list[Rule]:
        return [
            fixed("Mug", turn=1),
            fixed("Mug", turn=2),
            Rule(_SMOKE_OR_LUNGE, turn=3),
            fixed("Smoke Bomb", after=("Lunge",)),
            fixed("Escape"),
        ]

    @override
    def restore(self, fight: Fight, enemy: Enemy, seen: Monster) -> None:
        thefts = fight.round() - 1 - int(self.has_used(enemy, "Smoke Bomb"))
        enemy.memory.setdefault("stolen", thefts * enemy.amount(THIEVERY))

    @override
    def died(self, fight: Fight, enemy: Enemy) -> None:
        fight.tally.gold_recovered += enemy.memory["stolen"]


class Mugger(Thief):
    @override
    def died(self, fight: Fight, enemy: Enemy) -> None:
        super().died(fight, enemy)
        fight.luck.waste_move_draws(1)


def _steal(fight: Fight, index: int) -> None:
    thief = fight.enemies[index]
    gold = min(fight.hero.gold, thief.amount(THIEVERY))
    fight.hero.gold -= gold
    thief.memory["stolen"] += gold
    if fight.logging and gold:
        fight.note("steal gold", amount=gold, source=thief.index)


_STEAL: Final = Do(_steal, "Steals gold, by its Thievery.")
_ESCAPE: Final = Do(leave, "Leaves the fight with your gold.")
_THIRD_TURN: Final = otherwise(Chance(0.5, "Smoke Bomb", "Lunge"))

Thief(
    "Looter",
    (scaled(44, a7=46), scaled(48, a7=50)),
    MoveDef(1, "Mug", "ATTACK", _STEAL, Attack(scaled(10, a2=11))),
    MoveDef(4, "Lunge", "ATTACK", _STEAL, Attack(scaled(12, a2=14))),
    MoveDef(2, "Smoke Bomb", "DEFEND", Block(6)),
    MoveDef(3, "Escape", "ESCAPE", _ESCAPE),
    powers={THIEVERY: scaled(15, a17=20)},
    procedure=Procedure(_THIRD_TURN, rolls_after_turns=False, wasted={"Mug": (1, 0)}),
)

Mugger(
    "Mugger",
    (scaled(48, a7=50), scaled(52, a7=54)),
    MoveDef(1, "Mug", "ATTACK", _STEAL, Attack(scaled(10, a2=11))),
    MoveDef(4, "Lunge", "ATTACK", _STEAL, Attack(scaled(16, a2=18))),
    MoveDef(2, "Smoke Bomb", "DEFEND", Block(scaled(11, a17=17))),
    MoveDef(3, "Escape", "ESCAPE", _ESCAPE),
    powers={THIEVERY: scaled(15, a17=20)},
    procedure=Procedure(
        _THIRD_TURN, rolls_after_turns=False, wasted={"Mug": (1, 2), "Lunge": (1,)}
    ),
)

MonsterDef(
    "BanditChild",
    (scaled(30, a7=34), scaled(30, a7=34)),
    MoveDef(1, "Attack", "ATTACK", Attack(scaled(5, a2=6), 2)),
    name="Pointy",
    procedure=FIXED_UNROLLED,
)

MonsterDef(
    "BanditLeader",
    (scaled(35, a7=37), scaled(39, a7=41)),
    MoveDef(2, "Mock", "UNKNOWN"),
    MoveDef(
        3,
        "Agonizing Slash",
        "ATTACK_DEBUFF",
        Attack(scaled(10, a2=12)),
        Inflict(WEAK, scaled(2, a17=3)),
    ),
    MoveDef(1, "Cross Slash", "ATTACK", Attack(scaled(15, a2=17))),
    name="Romeo",
    selection=ByAscension(
        Cycle("Agonizing Slash", "Cross Slash", opening=("Mock",)),
        17,
        Cycle("Agonizing Slash", "Cross Slash", "Cross Slash", opening=("Mock",)),
    ),
    procedure=FIXED_UNROLLED,
)

MonsterDef(
    "BanditBear",
    (scaled(38, a7=40), scaled(42, a7=44)),
    MoveDef(2, "Bear Hug", "STRONG_DEBUFF", Inflict(DEXTERITY, scaled(-2, a17=-4))),
    MoveDef(3, "Lunge", "ATTACK_DEFEND", Attack(scaled(9, a2=10)), Block(9)),
    MoveDef(1, "Maul", "ATTACK", Attack(scaled(18, a2=20))),
    name="Bear",
    selection=Cycle("Lunge", "Maul", opening=("Bear Hug",)),
    procedure=FIXED_UNROLLED,
)
