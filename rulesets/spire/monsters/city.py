"""The ordinary monsters of Act 2, other than thieves."""

from functools import partial
from typing import Final

from rulesets.override import override
from rulesets.spire.creature import Enemy
from rulesets.spire.fight.damage import (
    enemy_hit,
    heal,
)
from rulesets.spire.fight.state import Fight
from rulesets.spire.monsters.base import (
    MonsterDef,
    MoveDef,
    Weights,
    scaled,
)
from rulesets.spire.monsters.procedures import (
    NO_LIMIT,
    Chance,
    Coin,
    Procedure,
    Redo,
    Row,
    otherwise,
    streak,
)
from rulesets.spire.monsters.rules import Rule, by_history, fixed, given
from rulesets.spire.monsters.selection import (
    ByAscension,
    Cycle,
    Pair,
    Transitions,
    coming_turn,
    only,
)
from rulesets.spire.monsters.steps import (
    Attack,
    Block,
    BlockAlly,
    Do,
    Gain,
    GainAll,
    Inflict,
)
from rulesets.spire.powers.common import (
    ARTIFACT,
    BARRICADE,
    FRAIL,
    PLATED_ARMOR,
    STRENGTH,
    VULNERABLE,
    WEAK,
)
from rulesets.spire.powers.hindrances import CONFUSION, HEX
from rulesets.spire.powers.monstrous import (
    FLIGHT,
    FULL_FLIGHT,
    MALLEABLE,
    MALLEABLE_START,
)

_SPHERE_DAMAGE: Final = scaled(10, a2=11)

MonsterDef(
    "SphericGuardian",
    (20, 20),
    MoveDef(2, "Activate", "DEFEND", Block(scaled(25, a17=35))),
    MoveDef(4, "Frail Strike", "ATTACK_DEBUFF", Attack(_SPHERE_DAMAGE), Inflict(FRAIL, 5)),
    MoveDef(1, "Slam", "ATTACK", Attack(_SPHERE_DAMAGE, 2)),
    MoveDef(3, "Harden", "ATTACK_DEFEND", Block(15), Attack(_SPHERE_DAMAGE)),
    name="Spheric Guardian",
    powers={BARRICADE: 1, ARTIFACT: 3},
    block=40,
    selection=Cycle("Slam", "Harden", opening=("Activate", "Frail Strike")),
    procedure=Procedure(hp_draws=0),
)

_CHOSEN_LOOP: Final[tuple[Weights, ...]] = (
    {"Debilitate": 50, "Drain": 50},
    {"Zap": 40, "Poke": 60},
)

MonsterDef(
    "Chosen",
    (scaled(95, a7=98), scaled(99, a7=103)),
    MoveDef(5, "Poke", "ATTACK", Attack(scaled(5, a2=6), 2)),
    MoveDef(4, "Hex", "STRONG_DEBUFF", Inflict(HEX, 1)),
    MoveDef(1, "Zap", "ATTACK", Attack(scaled(18, a2=21))),
    MoveDef(3, "Debilitate", "ATTACK_DEBUFF", Attack(scaled(10, a2=12)), Inflict(VULNERABLE, 2)),
    MoveDef(2, "Drain", "DEBUFF", Inflict(WEAK, 3), Gain(STRENGTH, 3)),
    selection=ByAscension(
        Cycle(*_CHOSEN_LOOP, opening=("Poke", "Hex")), 17, Cycle(*_CHOSEN_LOOP, opening=("Hex",))
    ),
    procedure=Procedure(
        Row(0, 49, "Debilitate"), otherwise("Drain"), Row(0, 39, "Zap"), otherwise("Poke")
    ),
)


class DrainingAttack(Attack):
    @override
    def queue(self, fight: Fight, enemy: Enemy) -> None:
        fight.later(_drain, enemy.index, self.damage(fight, enemy))

    @override
    def text(self, kind: MonsterDef, level: int) -> str:
        return f"{super().text(kind, level)} Heals the HP that you lose."


def _drain(fight: Fight, index: int, damage: int) -> None:
    heal(fight, index, enemy_hit(fight, index, damage))


_AFTER_FELL: Final[Weights] = {"Double Strike": 50, "Suck": 50}


class ShelledParasite(MonsterDef):
    @override
    def survey(self, fight: Fight, enemy: Enemy) -> None:
        enemy.memory["armored"] = int(PLATED_ARMOR in enemy.powers)

    @override
    def weights(self, fight: Fight, enemy: Enemy, before: str, last: str) -> Weights:
        if enemy.memory["armored"] and PLATED_ARMOR not in enemy.powers:
            return only("Stunned")
        if coming_turn(fight) == 1 and fight.hero.ascension >= 17:
            return only("Fell")
        return super().weights(fight, enemy, before, last)

    @override
    def rules(self, level: int) -> list[Rule]:
        usual = super().rules(level)
        first = fixed("Fell", turn=1) if level >= 17 else usual[0]
        return [fixed("Stunned", "as soon as its Plated Armor breaks"), first, *usual[1:]]

    @override
    def armor_broken(self, fight: Fight, enemy: Enemy) -> None:
        self.intend(enemy, "Stunned")


ShelledParasite(
    "Shelled Parasite",
    (scaled(68, a7=70), scaled(72, a7=75)),
    MoveDef(1, "Fell", "ATTACK_DEBUFF", Attack(scaled(18, a2=21)), Inflict(FRAIL, 2)),
    MoveDef(2, "Double Strike", "ATTACK", Attack(scaled(6, a2=7), 2)),
    MoveDef(3, "Suck", "ATTACK_BUFF", DrainingAttack(scaled(10, a2=12))),
    MoveDef(4, "Stunned", "STUN"),
    powers={PLATED_ARMOR: 14},
    block=14,
    selection=Transitions(
        {"Fell": 20, "Double Strike": 40, "Suck": 40},
        first=_AFTER_FELL,
        after={"Fell": _AFTER_FELL, "Stunned": _AFTER_FELL},
        twice={
            "Double Strike": {"Fell": 20, "Suck": 80},
            "Suck": {"Fell": 20, "Double Strike": 80},
        },
    ),
    procedure=Procedure(
        Row(0, 19, "Fell", 1, Redo(20, 99)),
        Row(20, 59, "Double Strike", 2, "Suck"),
        Row(60, 99, "Suck", 2, "Double Strike"),
        opening=(otherwise(Coin("Double Strike", "Suck")),),
    ),
)

_GROUNDED: Final = Transitions("Stunned", after={"Stunned": "Headbutt", "Headbutt": "Fly"})


class Byrd(MonsterDef):
    @override
    def weights(self, fight: Fight, enemy: Enemy, before: str, last: str) -> Weights:
        if FLIGHT not in enemy.powers:
            return _GROUNDED.weights(fight, before, last)
        return super().weights(fight, enemy, before, last)

    @override
    def rules(self, level: int) -> list[Rule]:
        return given("without Flight", _GROUNDED.rules(level)) + super().rules(level)


Byrd(
    "Byrd",
    (scaled(25, a7=26), scaled(31, a7=33)),
    MoveDef(1, "Peck", "ATTACK", Attack(1, scaled(5, a2=6))),
    MoveDef(3, "Swoop", "ATTACK", Attack(scaled(12, a2=14))),
    MoveDef(6, "Caw", "BUFF", Gain(STRENGTH, 1)),
    MoveDef(4, "Stunned", "STUN"),
    MoveDef(5, "Headbutt", "ATTACK", Attack(3)),
    MoveDef(2, "Fly", "UNKNOWN", Gain(FLIGHT, FULL_FLIGHT)),
    powers={FLIGHT: FULL_FLIGHT},
    selection=Transitions(
        {"Peck": 50, "Swoop": 20, "Caw": 30},
        first={"Peck": 62.5, "Caw": 37.5},
        after={"Swoop": {"Peck": 62.5, "Caw": 37.5}, "Caw": {"Peck": 71.429, "Swoop": 28.571}},
        twice={"Peck": {"Swoop": 40, "Caw": 60}},
    ),
    procedure=Procedure(
        Row(0, 49, "Peck", 2, Chance(0.4, "Swoop", "Caw")),
        Row(50, 69, "Swoop", 1, Chance(0.375, "Caw", "Peck")),
        Row(70, 99, "Caw", 1, Chance(0.2857, "Swoop", "Peck")),
        opening=(otherwise(Chance(0.375, "Caw", "Peck")),),
        no_roll_after=("Headbutt",),
    ),
)


def _slash_or(other: str, before: str, last: str) -> Weights:
    if last and before == last:
        return only(other if last == "Slash" else "Slash")
    return {"Slash": 65, other: 35}


class Centurion(MonsterDef):
    @override
    def survey(self, fight: Fight, enemy: Enemy) -> None:
        enemy.memory["alone"] = int(len(fight.present) == 1)

    @override
    def weights(self, fight: Fight, enemy: Enemy, before: str, last: str) -> Weights:
        return _slash_or("Fury" if enemy.memory["alone"] else "Defend", before, last)

    @override
    def rules(self, level: int) -> list[Rule]:
        alone = by_history(self.move_ids, partial(_slash_or, "Fury"))
        return given("alone", alone) + by_history(("Slash", "Defend"), partial(_slash_or, "Defend"))


Centurion(
    "Centurion",
    (scaled(76, a7=78), scaled(80, a7=83)),
    MoveDef(1, "Slash", "ATTACK", Attack(scaled(12, a2=14))),
    MoveDef(2, "Defend", "DEFEND", BlockAlly(scaled(15, a17=20))),
    MoveDef(3, "Fury", "ATTACK", Attack(scaled(6, a2=7), 3)),
    procedure=Procedure(Row(0, 64, "Slash"), otherwise("Defend"), otherwise("Fury")),
)

_HEALING: Final = scaled(16, a17=20)
_WORTH_HEALING: Final = scaled(16, a17=21)


def _heal_all(fight: Fight, index: int) -> None:
    for enemy in fight.present:
        heal(fight, enemy.index, _HEALING[fight.hero.ascension])


class Mystic(MonsterDef):
    @override
    def survey(self, fight: Fight, enemy: Enemy) -> None:
        missing = sum([ally.max_hp - ally.hp for ally in fight.present])
        enemy.memory["needed"] = int(missing >= _WORTH_HEALING[fight.hero.ascension])

    @override
    def weights(self, fight: Fight, enemy: Enemy, before: str, last: str) -> Weights:
        if enemy.memory["needed"] and streak("Heal", before, last) < 2:
            return only("Heal")
        return super().weights(fight, enemy, before, last)

    @override
    def rules(self, level: int) -> list[Rule]:
        state = f"if its side lacks {_WORTH_HEALING[level]} HP, but not three times running"
        return [fixed("Heal", state), *super().rules(level)]


Mystic(
    "Healer",
    (scaled(48, a7=50), scaled(56, a7=58)),
    MoveDef(1, "Attack", "ATTACK_DEBUFF", Attack(scaled(8, a2=9)), Inflict(FRAIL, 2)),
    MoveDef(2, "Heal", "BUFF", Do(_heal_all, "All enemies heal {n} HP.", _HEALING)),
    MoveDef(3, "Buff", "BUFF", GainAll(STRENGTH, scaled(2, a2=3, a17=4))),
    name="Mystic",
    selection=Pair(("Attack", 60, scaled(2, a17=1)), ("Buff", 40, 2)),
    procedure=Procedure(Row(0, 39, "Buff"), otherwise("Attack")),
)


class SnakePlant(MonsterDef):
    @override
    def weights(self, fight: Fight, enemy: Enemy, before: str, last: str) -> Weights:
        if before == "Enfeebling Spores" and fight.hero.ascension >= 17:
            return only("Chomp")
        return super().weights(fight, enemy, before, last)

    @override
    def rules(self, level: int) -> list[Rule]:
        rested = [fixed("Chomp", after=("Enfeebling Spores", "Chomp"))] if level >= 17 else []
        return rested + super().rules(level)


SnakePlant(
    "SnakePlant",
    (scaled(75, a7=78), scaled(79, a7=82)),
    MoveDef(1, "Chomp", "ATTACK", Attack(scaled(7, a2=8), 3)),
    MoveDef(2, "Enfeebling Spores", "STRONG_DEBUFF", Inflict(FRAIL, 2), Inflict(WEAK, 2)),
    name="Snake Plant",
    powers={MALLEABLE: MALLEABLE_START},
    selection=Pair(("Chomp", 65, 2), ("Enfeebling Spores", 35, 1)),
    procedure=Procedure(Row(0, 64, "Chomp"), otherwise("Enfeebling Spores")),
)

MonsterDef(
    "Snecko",
    (scaled(114, a7=120), scaled(120, a7=125)),
    MoveDef(1, "Perplexing Glare", "STRONG_DEBUFF", Inflict(CONFUSION)),
    MoveDef(2, "Bite", "ATTACK", Attack(scaled(15, a2=18))),
    MoveDef(
        3,
        "Tail Whip",
        "ATTACK_DEBUFF",
        Attack(scaled(8, a2=10)),
        Inflict(WEAK, scaled(0, a17=2)),
        Inflict(VULNERABLE, 2),
    ),
    selection=Pair(("Bite", 60, 2), ("Tail Whip", 40, NO_LIMIT), first="Perplexing Glare"),
    procedure=Procedure(Row(0, 39, "Tail Whip"), otherwise("Bite")),
)
