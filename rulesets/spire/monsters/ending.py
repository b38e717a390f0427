"""The monsters of Act 4."""

from typing import Final

from rulesets.override import override
from rulesets.spire.cards.base import new_card
from rulesets.spire.creature import HERO, Enemy
from rulesets.spire.fight.applying import apply_power
from rulesets.spire.fight.damage import (
    enemy_damage,
    gain_block,
)
from rulesets.spire.fight.effects import CREATURE, can_wait
from rulesets.spire.fight.piles import create
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import DISCARD, DRAW, DRAW_TOP
from rulesets.spire.monsters.base import (
    MonsterDef,
    MoveDef,
    Weights,
    scaled,
)
from rulesets.spire.monsters.procedures import (
    Coin,
    Procedure,
    otherwise,
)
from rulesets.spire.monsters.selection import (
    Cycle,
)
from rulesets.spire.monsters.steps import (
    AddCards,
    Attack,
    BlockAll,
    Do,
    GainAll,
    Inflict,
    power_words,
)
from rulesets.spire.powers.common import (
    ARTIFACT,
    FOCUS,
    FRAIL,
    STRENGTH,
    VULNERABLE,
    WEAK,
)
from rulesets.spire.powers.monstrous import (
    BACK_ATTACK,
    BEAT_OF_DEATH,
    FULL_INVINCIBLE,
    INVINCIBLE,
    PAINFUL_STABS,
    SURROUNDED,
)


class Flanker(MonsterDef):
    """The two surround the hero, who faces the one on the right at first."""

    @override
    def arrive(self, fight: Fight, enemy: Enemy) -> None:
        super().arrive(fight, enemy)
        if enemy is not fight.present[-1]:
            fight.hero.set_power(SURROUNDED, 1)
            enemy.set_power(BACK_ATTACK, 1)

    @override
    def died(self, fight: Fight, enemy: Enemy) -> None:
        fight.hero.drop_power(SURROUNDED)
        for other in fight.present:
            other.drop_power(BACK_ATTACK)

    @override
    def remarks(self, level: int) -> list[str]:
        return ["While both stand you are Surrounded, and the one behind you has Back Attack."]


class Smash(Attack):
    @override
    def queue(self, fight: Fight, enemy: Enemy) -> None:
        super().queue(fight, enemy)
        dealt = enemy_damage(fight, enemy, self.damage(fight, enemy))
        fight.later(gain_block, enemy.index, 99 if fight.hero.ascension >= 18 else dealt)

    @override
    def text(self, kind: MonsterDef, level: int) -> str:
        block = "99 Block" if level >= 18 else "as much Block"
        return f"{super().text(kind, level)} Gains {block}."


def _drain(fight: Fight, index: int) -> None:
    stat = FOCUS if fight.orb_slots and fight.luck.drains_focus() else STRENGTH
    apply_power(fight, index, HERO, stat, -1)


can_wait("drain", _drain, CREATURE)

_BASH_OR_FORTIFY: Final[Weights] = {"Bash": 50, "Fortify": 50}

Flanker(
    "SpireShield",
    (scaled(110, a8=125), scaled(110, a8=125)),
    MoveDef(
        1,
        "Bash",
        "ATTACK_DEBUFF",
        Attack(scaled(12, a3=14)),
        Do(_drain, "You lose 1 Strength, or half the time 1 Focus if you have orb slots."),
    ),
    MoveDef(2, "Fortify", "DEFEND", BlockAll(30)),
    MoveDef(3, "Smash", "ATTACK_DEFEND", Smash(scaled(34, a3=38))),
    name="Spire Shield",
    powers={ARTIFACT: scaled(1, a18=2)},
    selection=Cycle(_BASH_OR_FORTIFY, _BASH_OR_FORTIFY, "Smash"),
    procedure=Procedure(otherwise(Coin("Fortify", "Bash"))),
)


def _add_burns(fight: Fight, index: int) -> None:
    create(fight, new_card("Burn"), DRAW_TOP if fight.hero.ascension >= 18 else DISCARD, 2)


_BURNS_WORDING: Final = (
    "Adds 2 Burn to your discard pile. From Ascension 18 they top your draw pile."
)
_BURN_OR_PIERCER: Final[Weights] = {"Burn Strike": 50, "Piercer": 50}

Flanker(
    "SpireSpear",
    (scaled(160, a8=180), scaled(160, a8=180)),
    MoveDef(
        1,
        "Burn Strike",
        "ATTACK_DEBUFF",
        Attack(scaled(5, a3=6), 2),
        Do(_add_burns, _BURNS_WORDING),
    ),
    MoveDef(2, "Piercer", "BUFF", GainAll(STRENGTH, 2)),
    MoveDef(3, "Skewer", "ATTACK", Attack(10, scaled(3, a3=4))),
    name="Spire Spear",
    powers={ARTIFACT: scaled(1, a18=2)},
    selection=Cycle("Skewer", _BURN_OR_PIERCER, _BURN_OR_PIERCER, opening=("Burn Strike",)),
    procedure=Procedure(otherwise(Coin("Piercer", "Burn Strike"))),
)

# What each use of Buff adds. The last is for all later uses too.
_HEART_BUFFS: Final[tuple[tuple[str, int], ...]] = (
    (ARTIFACT, 2),
    (BEAT_OF_DEATH, 1),
    (PAINFUL_STABS, 1),
    (STRENGTH, 10),
    (STRENGTH, 50),
)


def _buff_heart(fight: Fight, index: int) -> None:
    lost = max(0, -fight.enemies[index].amount(STRENGTH))
    apply_power(fight, index, index, STRENGTH, lost + 2)
    earlier_uses = max(0, fight.round() - 4) // 3
    power, amount = _HEART_BUFFS[min(earlier_uses, len(_HEART_BUFFS) - 1)]
    apply_power(fight, index, index, power, amount)


class BuffHeart(Do):
    @override
    def text(self, kind: MonsterDef, level: int) -> str:
        gains = [power_words(power, amount) for power, amount in _HEART_BUFFS]
        return f"{self.wording} Its uses also give, in turn: {', '.join(gains)} from then on."


_SHOTS_OR_ECHO: Final[Weights] = {"Blood Shots": 50, "Echo": 50}

MonsterDef(
    "CorruptHeart",
    (scaled(750, a9=800), scaled(750, a9=800)),
    MoveDef(
        3,
        "Debilitate",
        "STRONG_DEBUFF",
        *[Inflict(power, 2) for power in (VULNERABLE, WEAK, FRAIL)],
        *[AddCards(card, 1, DRAW) for card in ("Dazed", "Slimed", "Wound", "Burn", "Void")],
    ),
    MoveDef(1, "Blood Shots", "ATTACK", Attack(2, scaled(12, a4=15))),
    MoveDef(2, "Echo", "ATTACK", Attack(scaled(40, a4=45))),
    MoveDef(
        4, "Buff", "BUFF", BuffHeart(_buff_heart, "Regains any lost Strength, and gains 2 more.")
    ),
    name="Corrupt Heart",
    boss=True,
    powers={INVINCIBLE: FULL_INVINCIBLE, BEAT_OF_DEATH: scaled(1, a19=2)},
    selection=Cycle(_SHOTS_OR_ECHO, _SHOTS_OR_ECHO, "Buff", opening=("Debilitate",)),
    procedure=Procedure(otherwise(Coin("Blood Shots", "Echo"))),
)
