"""The gremlins of Act 1, and their leader in Act 2."""

from typing import Final

from rulesets.override import override
from rulesets.spire.creature import Enemy
from rulesets.spire.fight.enemies import leave
from rulesets.spire.fight.state import Fight
from rulesets.spire.monsters.base import (
    MonsterDef,
    MoveDef,
    Selection,
    Weights,
    scaled,
)
from rulesets.spire.monsters.minions import Leader, Summon, minions_of
from rulesets.spire.monsters.procedures import (
    FIXED_UNROLLED,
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
    only,
)
from rulesets.spire.monsters.steps import (
    Attack,
    Block,
    BlockAlly,
    GainAll,
    Inflict,
)
from rulesets.spire.powers.common import (
    FRAIL,
    STRENGTH,
    WEAK,
)
from rulesets.spire.powers.monstrous import (
    ANGRY,
)

# A gang is drawn from these without replacement, and each of the leader's with replacement.
GREMLINS: Final = (
    *("GremlinWarrior", "GremlinThief", "GremlinFat") * 2,
    "GremlinTsundere",
    "GremlinWizard",
)

MonsterDef(
    "GremlinWarrior",
    (scaled(20, a7=21), scaled(24, a7=25)),
    MoveDef(1, "Scratch", "ATTACK", Attack(scaled(4, a2=5))),
    name="Mad Gremlin",
    powers={ANGRY: scaled(1, a17=2)},
    procedure=FIXED_UNROLLED,
)

MonsterDef(
    "GremlinThief",
    (scaled(10, a7=11), scaled(14, a7=15)),
    MoveDef(1, "Puncture", "ATTACK", Attack(scaled(9, a2=10))),
    name="Sneaky Gremlin",
    procedure=FIXED_UNROLLED,
)

MonsterDef(
    "GremlinFat",
    (scaled(13, a7=14), scaled(17, a7=18)),
    MoveDef(
        2,
        "Smash",
        "ATTACK_DEBUFF",
        Attack(scaled(4, a2=5)),
        Inflict(WEAK, 1),
        Inflict(FRAIL, scaled(0, a17=1)),
    ),
    name="Fat Gremlin",
)


class ShieldGremlin(MonsterDef):
    @override
    def survey(self, fight: Fight, enemy: Enemy) -> None:
        enemy.memory["alone"] = int(len(fight.present) == 1)

    @override
    def weights(self, fight: Fight, enemy: Enemy, before: str, last: str) -> Weights:
        return only("Shield Bash" if enemy.memory["alone"] else "Protect")

    @override
    def rules(self, level: int) -> list[Rule]:
        return [fixed("Shield Bash", "alone"), fixed("Protect")]


ShieldGremlin(
    "GremlinTsundere",
    (scaled(12, a7=13), scaled(15, a7=17)),
    MoveDef(1, "Protect", "DEFEND", BlockAlly(scaled(7, a7=8, a17=11))),
    MoveDef(2, "Shield Bash", "ATTACK", Attack(scaled(6, a2=8))),
    name="Shield Gremlin",
    procedure=FIXED_UNROLLED,
)


class GremlinWizard(MonsterDef):
    """It charges twice for its first blast, and three times for each later one."""

    @override
    def weights(self, fight: Fight, enemy: Enemy, before: str, last: str) -> Weights:
        if last == "Ultimate Blast":
            return only(last if fight.hero.ascension >= 17 else "Charging")
        charged = (
            before == last == "Charging" and self.move_ids["Ultimate Blast"] not in enemy.past[-3:]
        )
        return only("Ultimate Blast" if charged else "Charging")

    @override
    def rules(self, level: int) -> list[Rule]:
        blast = "Ultimate Blast"
        if level >= 17:
            return [fixed(blast, turn=3, every=1), fixed("Charging")]
        return [fixed(blast, turn=3, every=4), fixed("Charging")]

    @override
    def remarks(self, level: int) -> list[str]:
        return ["If it is summoned, its turns count from its arrival."]


GremlinWizard(
    "GremlinWizard",
    (scaled(21, a7=22), scaled(25, a7=26)),
    MoveDef(2, "Charging", "UNKNOWN"),
    MoveDef(1, "Ultimate Blast", "ATTACK", Attack(scaled(25, a2=30))),
    name="Gremlin Wizard",
    procedure=FIXED_UNROLLED,
)

_BY_GREMLINS: Final[tuple[Selection, ...]] = (
    Pair(("Rally", 75, 1), ("Stab", 25, 1)),
    Transitions(
        {"Rally": 50, "Encourage": 30, "Stab": 20},
        after={
            "Rally": {"Encourage": 60, "Stab": 40},
            "Encourage": {"Rally": 50, "Stab": 50},
            "Stab": {"Rally": 62.5, "Encourage": 37.5},
        },
    ),
    Pair(("Encourage", 66, 1), ("Stab", 34, 1)),
)

_WITH_ONE_GREMLIN: Final[Table] = (
    Row(0, 49, "Rally", 1, Redo(50, 99)),
    Row(50, 79, "Encourage", 1, "Stab"),
    Row(80, 99, "Stab", 1, Redo(0, 80)),
)


class GremlinLeader(Leader):
    @override
    def places(self) -> tuple[int, ...]:
        return (3, 1, 2, 0)

    @override
    def weights(self, fight: Fight, enemy: Enemy, before: str, last: str) -> Weights:
        return _BY_GREMLINS[min(enemy.memory["minions"], 2)].weights(fight, before, last)

    @override
    def rules(self, level: int) -> list[Rule]:
        states = ("with no gremlins", "with one gremlin", "")
        return [
            rule
            for state, selection in zip(states, _BY_GREMLINS, strict=True)
            for rule in given(state, selection.rules(level))
        ]

    @override
    def table(self, fight: Fight, enemy: Enemy, odds: Weights) -> Table:
        return (
            _WITH_ONE_GREMLIN if enemy.memory["minions"] == 1 else super().table(fight, enemy, odds)
        )

    @override
    def died(self, fight: Fight, enemy: Enemy) -> None:
        for gremlin in minions_of(fight, enemy):
            leave(fight, gremlin.index)


class BlockMinions(Block):
    @override
    def queue(self, fight: Fight, enemy: Enemy) -> None:
        for minion in minions_of(fight, enemy):
            super().queue(fight, minion)

    @override
    def text(self, kind: MonsterDef, level: int) -> str:
        return f"Its minions gain {self.amount[level]} Block."


GremlinLeader(
    "GremlinLeader",
    (scaled(140, a8=145), scaled(148, a8=155)),
    MoveDef(2, "Rally", "UNKNOWN", Summon(2, *GREMLINS, together=True)),
    MoveDef(
        3,
        "Encourage",
        "DEFEND_BUFF",
        GainAll(STRENGTH, scaled(3, a3=4, a18=5)),
        BlockMinions(scaled(6, a18=10)),
    ),
    MoveDef(4, "Stab", "ATTACK", Attack(6, 3)),
    name="Gremlin Leader",
    procedure=Procedure(
        Row(0, 74, "Rally"), Row(0, 65, "Encourage"), otherwise("Stab"), wasted={"Encourage": (1,)}
    ),
)
