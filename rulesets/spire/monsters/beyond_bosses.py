"""The bosses of Act 3."""

from typing import Final

from rulesets.override import override
from rulesets.spire.creature import Enemy
from rulesets.spire.fight.applying import apply_power, remove_debuffs
from rulesets.spire.fight.damage import (
    heal,
)
from rulesets.spire.fight.enemies import leave
from rulesets.spire.fight.playing import drop_waiting_plays
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import DRAW
from rulesets.spire.fight_view import Monster
from rulesets.spire.monsters.base import (
    MonsterDef,
    MoveDef,
    Weights,
    scaled,
)
from rulesets.spire.monsters.procedures import (
    Chance,
    Procedure,
    Redo,
    Row,
    otherwise,
)
from rulesets.spire.monsters.rules import Rule, fixed, given
from rulesets.spire.monsters.selection import (
    Cycle,
    Pair,
    Transitions,
    forgotten_moves,
    only,
)
from rulesets.spire.monsters.steps import (
    AddCards,
    Attack,
    Block,
    BlockAll,
    Do,
    GainAll,
    Inflict,
)
from rulesets.spire.powers.common import (
    ARTIFACT,
    FRAIL,
    PLATED_ARMOR,
    REGENERATE,
    STRENGTH,
    VULNERABLE,
    WEAK,
)
from rulesets.spire.powers.hindrances import DRAW_REDUCTION
from rulesets.spire.powers.monstrous import (
    CURIOSITY,
    TIME_WARP,
    UNAWAKENED,
)

_SECOND_LIFE: Final = Pair(("Sludge", 50, 2), ("Tackle", 50, 2))
_AWAKENED_STRENGTH: Final = scaled(0, a4=2)


def _be_reborn(fight: Fight, index: int) -> None:
    enemy = fight.enemies[index]
    enemy.alive = True
    heal(fight, index, enemy.max_hp)


class AwakenedOne(MonsterDef):
    """Its `selection` is that of its first life."""

    @override
    def arrive(self, fight: Fight, enemy: Enemy) -> None:
        super().arrive(fight, enemy)
        apply_power(
            fight, enemy.index, enemy.index, STRENGTH, _AWAKENED_STRENGTH[fight.hero.ascension]
        )

    @override
    def weights(self, fight: Fight, enemy: Enemy, before: str, last: str) -> Weights:
        if not enemy.alive:
            return only("Rebirth")
        if UNAWAKENED in enemy.powers:
            return super().weights(fight, enemy, before, last)
        return only("Dark Echo") if last == "Rebirth" else _SECOND_LIFE.weights(fight, before, last)

    @override
    def rules(self, level: int) -> list[Rule]:
        return [
            fixed("Rebirth", "as soon as it goes down"),
            fixed("Dark Echo", after=("Rebirth",)),
            *given("once reborn", _SECOND_LIFE.rules(level)),
            *super().rules(level),
        ]

    @override
    def goes_down(self, fight: Fight, enemy: Enemy) -> bool:
        return UNAWAKENED in enemy.powers

    @override
    def died(self, fight: Fight, enemy: Enemy) -> None:
        if enemy in fight.present:
            remove_debuffs(fight, enemy.index)
            enemy.drop_power(CURIOSITY)
            enemy.drop_power(UNAWAKENED)
            drop_waiting_plays(fight)
            self.intend(enemy, "Rebirth")
        else:
            for cultist in fight.living():
                leave(fight, cultist.index)

    @override
    def remarks(self, level: int) -> list[str]:
        strength = _AWAKENED_STRENGTH[level]
        remarks = [f"It starts with {strength} Strength too."] if strength else []
        return [
            *remarks,
            "Going down rids it of debuffs and Curiosity. Its second death ends the fight.",
        ]


AwakenedOne(
    "AwakenedOne",
    (scaled(300, a9=320), scaled(300, a9=320)),
    MoveDef(1, "Slash", "ATTACK", Attack(20)),
    MoveDef(2, "Soul Strike", "ATTACK", Attack(6, 4)),
    MoveDef(3, "Rebirth", "UNKNOWN", Do(_be_reborn, "Returns with all its HP.")),
    MoveDef(5, "Dark Echo", "ATTACK", Attack(40)),
    MoveDef(6, "Sludge", "ATTACK_DEBUFF", Attack(18), AddCards("Void", 1, DRAW)),
    MoveDef(8, "Tackle", "ATTACK", Attack(10, 3)),
    name="Awakened One",
    boss=True,
    powers={REGENERATE: scaled(10, a19=15), CURIOSITY: scaled(1, a19=2), UNAWAKENED: 1},
    selection=Pair(("Slash", 75, 2), ("Soul Strike", 25, 1), first="Slash"),
    procedure=Procedure(
        Row(0, 24, "Soul Strike"), otherwise("Slash"), Row(0, 49, "Sludge"), otherwise("Tackle")
    ),
)

_DAMAGE_PER_CARD: Final = 15  # a guess, for views that do not say whether it has used Haste


def _heal_to_half(fight: Fight, index: int) -> None:
    enemy = fight.enemies[index]
    heal(fight, index, enemy.max_hp // 2 - enemy.hp)


class TimeEater(MonsterDef):
    @override
    def survey(self, fight: Fight, enemy: Enemy) -> None:
        enemy.memory["below half"] = int(enemy.hp * 2 < enemy.max_hp)

    @override
    def weights(self, fight: Fight, enemy: Enemy, before: str, last: str) -> Weights:
        if enemy.memory["below half"] and not self.has_used(enemy, "Haste"):
            return only("Haste")
        return super().weights(fight, enemy, before, last)

    @override
    def rules(self, level: int) -> list[Rule]:
        return [fixed("Haste", "the first time that it is below half HP"), *super().rules(level)]

    @override
    def restore(self, fight: Fight, enemy: Enemy, seen: Monster) -> None:
        # If it began this turn below half and does not intend Haste, it has used it.
        began_with = enemy.hp + _DAMAGE_PER_CARD * fight.cards_played
        if (
            forgotten_moves(fight, enemy)
            and began_with * 2 <= enemy.max_hp
            and seen.intent != "BUFF"
        ):
            enemy.memory["Haste"] = 1


TimeEater(
    "TimeEater",
    (scaled(456, a9=480), scaled(456, a9=480)),
    MoveDef(2, "Reverberate", "ATTACK", Attack(scaled(7, a4=8), 3)),
    MoveDef(
        4,
        "Head Slam",
        "ATTACK_DEBUFF",
        Attack(scaled(26, a4=32)),
        Inflict(DRAW_REDUCTION, 1),
        AddCards("Slimed", scaled(0, a19=2)),
    ),
    MoveDef(
        3,
        "Ripple",
        "DEFEND_DEBUFF",
        Block(20),
        Inflict(VULNERABLE, 1),
        Inflict(WEAK, 1),
        Inflict(FRAIL, scaled(0, a19=1)),
    ),
    MoveDef(
        5,
        "Haste",
        "BUFF",
        Do(remove_debuffs, "Sheds its debuffs."),
        Do(_heal_to_half, "Heals to half its HP."),
        Block(scaled(0, a19=32)),
    ),
    name="Time Eater",
    boss=True,
    powers={TIME_WARP: 0},
    selection=Transitions(
        {"Reverberate": 45, "Head Slam": 35, "Ripple": 20},
        after={
            "Head Slam": {"Reverberate": 68.1, "Ripple": 31.9},
            "Ripple": {"Reverberate": 57, "Head Slam": 43},
        },
        twice={"Reverberate": {"Head Slam": 62, "Ripple": 38}},
    ),
    procedure=Procedure(
        Row(0, 44, "Reverberate", 2, Redo(50, 99)),
        Row(45, 79, "Head Slam", 1, Chance(0.66, "Reverberate", "Ripple")),
        Row(80, 99, "Ripple", 1, Redo(0, 74)),
    ),
)

_SHAPE_HP: Final = scaled(250, a9=265)
_SHAPE_BEAM: Final = Attack(scaled(10, a4=12), 2)
_SQUARE: Final = "Square of Protection"


class Deca(MonsterDef):
    @override
    def intent(self, fight: Fight, move: int) -> str:
        buffs = move == self.move_ids[_SQUARE] and fight.hero.ascension >= 19
        return "DEFEND_BUFF" if buffs else super().intent(fight, move)


Deca(
    "Deca",
    (_SHAPE_HP, _SHAPE_HP),
    MoveDef(0, "Beam", "ATTACK_DEBUFF", _SHAPE_BEAM, AddCards("Dazed", 2)),
    MoveDef(2, _SQUARE, "DEFEND", BlockAll(16), GainAll(PLATED_ARMOR, scaled(0, a19=3))),
    boss=True,
    powers={ARTIFACT: scaled(2, a19=3)},
    selection=Cycle("Beam", _SQUARE),
)

MonsterDef(
    "Donu",
    (_SHAPE_HP, _SHAPE_HP),
    MoveDef(2, "Circle of Power", "BUFF", GainAll(STRENGTH, 3)),
    MoveDef(0, "Beam", "ATTACK", _SHAPE_BEAM),
    boss=True,
    powers={ARTIFACT: scaled(2, a19=3)},
    selection=Cycle("Circle of Power", "Beam"),
)
