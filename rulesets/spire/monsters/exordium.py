"""The monsters of Act 1."""

from rulesets.spire.creature import Enemy
from rulesets.spire.fight.state import Fight
from rulesets.spire.monsters.base import MonsterDef, MoveDef, Odds, scaled
from rulesets.spire.monsters.deeds import Attack, Gain
from rulesets.spire.powers.common import RITUAL


class Cultist(MonsterDef):
    def odds(self, fight: Fight, enemy: Enemy) -> Odds:
        return ((1, 1.0),) if enemy.past else ((3, 1.0),)


Cultist(
    "Cultist",
    (scaled(48, a7=50), scaled(54, a7=56)),
    MoveDef(3, "Incantation", "BUFF", Gain(RITUAL, scaled(3, a2=4, a17=5))),
    MoveDef(1, "Dark Strike", "ATTACK", Attack(6)),
)
