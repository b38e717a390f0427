"""The elites of Act 2. The Gremlin Leader is with the gremlins."""

from typing import Final

from rulesets.override import override
from rulesets.spire.creature import Enemy
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight_view import Monster
from rulesets.spire.monsters.base import (
    MonsterDef,
    MoveDef,
    scaled,
)
from rulesets.spire.monsters.procedures import (
    Procedure,
    Row,
    otherwise,
)
from rulesets.spire.monsters.selection import (
    Pair,
    forgotten_moves,
)
from rulesets.spire.monsters.steps import (
    AddCards,
    Attack,
    Gain,
)
from rulesets.spire.phrases import how_often
from rulesets.spire.powers.common import (
    STRENGTH,
)
from rulesets.spire.powers.monstrous import (
    PAINFUL_STABS,
)

_FIRST_STABS: Final = 2


class MultiStab(Attack):
    @override
    def hits(self, fight: Fight, enemy: Enemy) -> int:
        return fight.round() + 1 if fight.hero.ascension >= 18 else enemy.memory["stabs"]

    @override
    def queue(self, fight: Fight, enemy: Enemy) -> None:
        super().queue(fight, enemy)
        enemy.memory["stabs"] += 1

    @override
    def text(self, kind: MonsterDef, level: int) -> str:
        damage = self.printed(level)[0]
        growth = "turn" if level >= 18 else "use"
        return f"Deals {damage} damage{how_often(_FIRST_STABS)}, and once more with each {growth}."


class BookOfStabbing(MonsterDef):
    """It remembers how many hits its next Multi-Stab has."""

    @override
    def arrive(self, fight: Fight, enemy: Enemy) -> None:
        super().arrive(fight, enemy)
        enemy.memory["stabs"] = _FIRST_STABS

    @override
    def restore(self, fight: Fight, enemy: Enemy, seen: Monster) -> None:
        # About two of its moves in three are Multi-Stabs.
        likely = round(forgotten_moves(fight, enemy) * 2 / 3)
        counted = _FIRST_STABS + enemy.past.count(self.move_ids["Multi-Stab"]) + likely
        enemy.memory.setdefault("stabs", seen.hits if seen.hits > 1 else counted)


BookOfStabbing(
    "BookOfStabbing",
    (scaled(160, a8=168), scaled(164, a8=172)),
    MoveDef(1, "Multi-Stab", "ATTACK", MultiStab(scaled(6, a3=7))),
    MoveDef(2, "Single Stab", "ATTACK", Attack(scaled(21, a3=24))),
    name="Book of Stabbing",
    powers={PAINFUL_STABS: 1},
    selection=Pair(("Multi-Stab", 85, 2), ("Single Stab", 15, 1)),
    procedure=Procedure(Row(0, 14, "Single Stab"), otherwise("Multi-Stab")),
)

MonsterDef(
    "SlaverBoss",
    (scaled(54, a8=57), scaled(60, a8=64)),
    MoveDef(
        2,
        "Scouring Whip",
        "ATTACK_DEBUFF",
        Attack(7),
        AddCards("Wound", scaled(1, a3=2, a18=3)),
        Gain(STRENGTH, scaled(0, a18=1)),
    ),
    name="Taskmaster",
    procedure=Procedure(hp_draws=2),
)
