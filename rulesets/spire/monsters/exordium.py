"""The ordinary monsters of Act 1, other than slimes, gremlins and thieves."""

from functools import partial
from typing import Final

from rulesets.override import override
from rulesets.spire.creature import Enemy
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight_view import Monster
from rulesets.spire.luck.independent_fight import own_streams
from rulesets.spire.monsters.base import (
    MonsterDef,
    MoveDef,
    Weights,
    scaled,
)
from rulesets.spire.monsters.procedures import (
    Chance,
    Procedure,
    Row,
    otherwise,
    streak,
)
from rulesets.spire.monsters.rules import Rule, by_history, fixed, given
from rulesets.spire.monsters.selection import (
    Cycle,
    Pair,
    Transitions,
    coming_turn,
    forgotten_moves,
    only,
)
from rulesets.spire.monsters.steps import (
    Attack,
    Block,
    Gain,
    Inflict,
    RolledAttack,
    known_roll,
)
from rulesets.spire.powers.common import (
    RITUAL,
    STRENGTH,
    VULNERABLE,
    WEAK,
)
from rulesets.spire.powers.hindrances import ENTANGLED
from rulesets.spire.powers.monstrous import (
    CURL_UP,
    SPORE_CLOUD,
)

JAW_WORM_HORDE: Final = "Jaw Worm Horde"

MonsterDef(
    "Cultist",
    (scaled(48, a7=50), scaled(54, a7=56)),
    MoveDef(3, "Incantation", "BUFF", Gain(RITUAL, scaled(3, a2=4, a17=5))),
    MoveDef(1, "Dark Strike", "ATTACK", Attack(6)),
    selection=Cycle("Dark Strike", opening=("Incantation",)),
)

_BELLOW_STRENGTH: Final = scaled(3, a2=4, a17=5)
_BELLOW_BLOCK: Final = scaled(6, a17=9)


class JawWorm(MonsterDef):
    """It opens with Chomp, except in the horde, where each has bellowed already."""

    @override
    def arrive(self, fight: Fight, enemy: Enemy) -> None:
        if fight.encounter == JAW_WORM_HORDE:
            enemy.set_power(STRENGTH, _BELLOW_STRENGTH[fight.hero.ascension])
            enemy.block = _BELLOW_BLOCK[fight.hero.ascension]

    @override
    def weights(self, fight: Fight, enemy: Enemy, before: str, last: str) -> Weights:
        if not last and coming_turn(fight) == 1 and fight.encounter != JAW_WORM_HORDE:
            return only("Chomp")
        return super().weights(fight, enemy, before, last)

    @override
    def rules(self, level: int) -> list[Rule]:
        return [fixed("Chomp", "outside the horde", turn=1), *super().rules(level)]

    @override
    def remarks(self, level: int) -> list[str]:
        strength, block = _BELLOW_STRENGTH[level], _BELLOW_BLOCK[level]
        return [f"In the horde it starts with {strength} Strength and {block} Block."]


JawWorm(
    "JawWorm",
    (scaled(40, a7=42), scaled(44, a7=46)),
    MoveDef(1, "Chomp", "ATTACK", Attack(scaled(11, a2=12))),
    MoveDef(2, "Bellow", "DEFEND_BUFF", Gain(STRENGTH, _BELLOW_STRENGTH), Block(_BELLOW_BLOCK)),
    MoveDef(3, "Thrash", "ATTACK_DEFEND", Attack(7), Block(5)),
    name="Jaw Worm",
    selection=Transitions(
        {"Chomp": 25, "Bellow": 45, "Thrash": 30},
        after={
            "Chomp": {"Bellow": 59.0625, "Thrash": 40.9375},
            "Bellow": {"Chomp": 43.72, "Thrash": 56.28},
        },
        twice={"Thrash": {"Chomp": 35.71, "Bellow": 64.29}},
    ),
    procedure=Procedure(
        Row(0, 24, "Chomp", 1, Chance(0.5625, "Bellow", "Thrash")),
        Row(25, 54, "Thrash", 2, Chance(0.357, "Chomp", "Bellow")),
        Row(55, 99, "Bellow", 1, Chance(0.416, "Chomp", "Thrash")),
    ),
)

_BITE: Final = (scaled(5, a2=6), scaled(7, a2=8))
_CURL_UP: Final = (scaled(3, a7=4, a17=9), scaled(7, a7=8, a17=12))


class Louse(MonsterDef):
    @override
    def arrive(self, fight: Fight, enemy: Enemy) -> None:
        level = fight.hero.ascension
        block = fight.luck.monster_number(_CURL_UP[0][level], _CURL_UP[1][level])
        enemy.set_power(CURL_UP, block)

    @override
    def known(self, enemy: Enemy, intent_shown: bool) -> dict[str, int]:
        return known_roll(enemy)

    @override
    def remarks(self, level: int) -> list[str]:
        return [f"It starts with {_CURL_UP[0][level]} to {_CURL_UP[1][level]} Curl Up."]


Louse(
    "FuzzyLouseNormal",
    (scaled(10, a7=11), scaled(15, a7=16)),
    MoveDef(3, "Bite", "ATTACK", RolledAttack()),
    MoveDef(4, "Grow", "BUFF", Gain(STRENGTH, scaled(3, a17=4))),
    name="Red Louse",
    selection=Pair(("Bite", 75, 2), ("Grow", 25, scaled(2, a17=1))),
    procedure=Procedure(Row(0, 24, "Grow"), otherwise("Bite")),
    damage=_BITE,
)

Louse(
    "FuzzyLouseDefensive",
    (scaled(11, a7=12), scaled(17, a7=18)),
    MoveDef(3, "Bite", "ATTACK", RolledAttack()),
    MoveDef(4, "Spit Web", "DEBUFF", Inflict(WEAK, 2)),
    name="Green Louse",
    selection=Pair(("Bite", 75, 2), ("Spit Web", 25, scaled(2, a17=1))),
    procedure=Procedure(Row(0, 24, "Spit Web"), otherwise("Bite")),
    damage=_BITE,
)

MonsterDef(
    "FungiBeast",
    (scaled(22, a7=24), 28),
    MoveDef(1, "Bite", "ATTACK", Attack(6)),
    MoveDef(2, "Grow", "BUFF", Gain(STRENGTH, scaled(3, a2=4, a17=5))),
    name="Fungi Beast",
    powers={SPORE_CLOUD: 2},
    selection=Pair(("Bite", 60, 2), ("Grow", 40, 1)),
    procedure=Procedure(Row(0, 59, "Bite"), otherwise("Grow")),
)

MonsterDef(
    "SlaverBlue",
    (scaled(46, a7=48), scaled(50, a7=52)),
    MoveDef(1, "Stab", "ATTACK", Attack(scaled(12, a2=13))),
    MoveDef(4, "Rake", "ATTACK_DEBUFF", Attack(scaled(7, a2=8)), Inflict(WEAK, scaled(1, a17=2))),
    name="Blue Slaver",
    selection=Pair(("Stab", 60, 2), ("Rake", 40, scaled(2, a17=1))),
    procedure=Procedure(Row(0, 39, "Rake"), otherwise("Stab")),
)

_MOST_SCRAPES: Final = scaled(2, a17=1)
_ENTANGLE_PERCENT: Final = 25


def _before_entangle(level: int, before: str, last: str) -> Weights:
    attack = "Stab" if streak("Scrape", before, last) >= _MOST_SCRAPES[level] else "Scrape"
    return {"Entangle": _ENTANGLE_PERCENT, attack: 100 - _ENTANGLE_PERCENT}


class RedSlaver(MonsterDef):
    """Its `selection` holds on turn 1 and once it has used Entangle."""

    @override
    def weights(self, fight: Fight, enemy: Enemy, before: str, last: str) -> Weights:
        if coming_turn(fight) == 1 or self.has_used(enemy, "Entangle"):
            return super().weights(fight, enemy, before, last)
        return _before_entangle(fight.hero.ascension, before, last)

    @override
    def rules(self, level: int) -> list[Rule]:
        usual = super().rules(level)
        early = by_history(self.move_ids, partial(_before_entangle, level))
        return usual[:1] + given("until it has used Entangle", early) + usual[1:]

    @override
    def restore(self, fight: Fight, enemy: Enemy, seen: Monster) -> None:
        chances = forgotten_moves(fight, enemy) - 1
        if chances <= 0 or seen.intent == "STRONG_DEBUFF" or self.has_used(enemy, "Entangle"):
            return
        stab = self.move_ids["Stab"]
        # Until it entangles it never stabs twice running.
        proven = enemy.past[-1:] == (stab,) and (seen.intent == "ATTACK" or enemy.past[0] == stab)
        if (
            proven
            or own_streams(fight).monsters.random() > (1 - _ENTANGLE_PERCENT / 100) ** chances
        ):
            enemy.memory["Entangle"] = 1


RedSlaver(
    "SlaverRed",
    (scaled(46, a7=48), scaled(50, a7=52)),
    MoveDef(1, "Stab", "ATTACK", Attack(scaled(13, a2=14))),
    MoveDef(2, "Entangle", "STRONG_DEBUFF", Inflict(ENTANGLED)),
    MoveDef(
        3, "Scrape", "ATTACK_DEBUFF", Attack(scaled(8, a2=9)), Inflict(VULNERABLE, scaled(1, a17=2))
    ),
    name="Red Slaver",
    selection=Pair(("Stab", 45, 2), ("Scrape", 55, _MOST_SCRAPES), first="Stab"),
    procedure=Procedure(
        Row(75, 99, "Entangle"), Row(55, 99, "Stab"), otherwise("Scrape"), otherwise("Stab")
    ),
)
