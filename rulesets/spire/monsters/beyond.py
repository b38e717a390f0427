"""The ordinary monsters of Act 3."""

from functools import partial
from typing import Final

from rulesets.override import override
from rulesets.spire.cards.base import card_name, new_card
from rulesets.spire.creature import HERO, Enemy
from rulesets.spire.fight.damage import (
    heal,
    kill,
    plain_damage,
)
from rulesets.spire.fight.enemies import announce_arrival
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import DRAW
from rulesets.spire.fight_view import Monster
from rulesets.spire.monsters.base import (
    MonsterDef,
    MoveDef,
    MoveStep,
    Weights,
    scaled,
)
from rulesets.spire.monsters.procedures import (
    NO_LIMIT,
    Chance,
    Procedure,
    Redo,
    Row,
    Table,
    otherwise,
)
from rulesets.spire.monsters.rules import Rule, by_history, fixed, given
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
    Block,
    Do,
    Gain,
    Inflict,
    RolledAttack,
    known_roll,
)
from rulesets.spire.powers.common import (
    FRAIL,
    STRENGTH,
    THORNS,
    VULNERABLE,
    WEAK,
)
from rulesets.spire.powers.hindrances import CONSTRICTED
from rulesets.spire.powers.monstrous import (
    EXPLOSION,
    EXPLOSIVE,
    FADING,
    LIFE_LINK,
    MALLEABLE,
    MALLEABLE_START,
    REACTIVE,
    SHIFTING,
    STRENGTH_UP,
)

_NIP: Final = (scaled(7, a2=9), scaled(11, a2=13))
_MIDDLE_DARKLING: Final = Pair(("Harden", 50, 1), ("Nip", 50, 2))


def _reincarnate(fight: Fight, index: int) -> None:
    darkling = fight.enemies[index]
    darkling.alive = True
    heal(fight, index, darkling.max_hp // 2)
    darkling.set_power(LIFE_LINK, 1)
    announce_arrival(fight, darkling)


class Darkling(MonsterDef):
    """Its `selection` is that of the outer two."""

    @override
    def known(self, enemy: Enemy, intent_shown: bool) -> dict[str, int]:
        return known_roll(enemy)

    @override
    def intent(self, fight: Fight, move: int) -> str:
        buffs = move == self.move_ids["Harden"] and fight.hero.ascension >= 17
        return "DEFEND_BUFF" if buffs else super().intent(fight, move)

    @override
    def weights(self, fight: Fight, enemy: Enemy, before: str, last: str) -> Weights:
        if not enemy.alive:
            return only("Reincarnate" if last == "Regrow" else "Regrow")
        if enemy.index == 1:
            return _MIDDLE_DARKLING.weights(fight, before, last)
        return super().weights(fight, enemy, before, last)

    @override
    def rules(self, level: int) -> list[Rule]:
        return [
            fixed("Reincarnate", after=("Regrow",)),
            fixed("Regrow", "as soon as it goes down"),
            *given("in the middle", _MIDDLE_DARKLING.rules(level)),
            *super().rules(level),
        ]

    @override
    def table(self, fight: Fight, enemy: Enemy, odds: Weights) -> Table:
        """The middle one reads its table even when only one move can come of it."""
        return self.procedure.table_for(fight.hero.ascension, not enemy.past) if enemy.alive else ()

    @override
    def goes_down(self, fight: Fight, enemy: Enemy) -> bool:
        return len(fight.living()) > 1

    @override
    def died(self, fight: Fight, enemy: Enemy) -> None:
        if enemy in fight.present:
            enemy.drop_powers()
            self.intend(enemy, "Regrow")
        else:
            for fallen in fight.present.copy():
                kill(fight, fallen.index)


Darkling(
    "Darkling",
    (scaled(48, a7=50), scaled(56, a7=59)),
    MoveDef(1, "Chomp", "ATTACK", Attack(scaled(8, a2=9), 2)),
    MoveDef(2, "Harden", "DEFEND", Block(12), Gain(STRENGTH, scaled(0, a17=2))),
    MoveDef(3, "Nip", "ATTACK", RolledAttack()),
    MoveDef(4, "Regrow", "UNKNOWN"),
    MoveDef(5, "Reincarnate", "BUFF", Do(_reincarnate, "Returns with half its HP.")),
    powers={LIFE_LINK: 1},
    selection=Transitions(
        {"Chomp": 40, "Harden": 30, "Nip": 30},
        first={"Harden": 50, "Nip": 50},
        after={"Chomp": {"Harden": 50, "Nip": 50}, "Harden": {"Chomp": 40, "Nip": 60}},
        twice={"Nip": {"Chomp": 4, "Harden": 3}},
    ),
    procedure=Procedure(
        Row(0, 39, "Chomp", 1, Redo(40, 99)),
        Row(40, 69, "Harden", 1, "Nip"),
        Row(70, 99, "Nip", 2, Redo(0, 99)),
        opening=(Row(0, 49, "Harden"), otherwise("Nip")),
    ),
    damage=_NIP,
)

MonsterDef(
    "Orb Walker",
    (scaled(90, a7=92), scaled(96, a7=102)),
    MoveDef(
        1,
        "Laser",
        "ATTACK_DEBUFF",
        Attack(scaled(10, a2=11)),
        AddCards("Burn", 1, DRAW),
        AddCards("Burn"),
    ),
    MoveDef(2, "Claw", "ATTACK", Attack(scaled(15, a2=16))),
    powers={STRENGTH_UP: scaled(3, a17=5)},
    selection=Pair(("Laser", 60, 2), ("Claw", 40, 2)),
    procedure=Procedure(Row(0, 39, "Claw"), otherwise("Laser"), hp_draws=2),
)

MonsterDef(
    "Repulsor",
    (scaled(29, a7=31), scaled(35, a7=38)),
    MoveDef(1, "Repulse", "DEBUFF", AddCards("Dazed", 2, DRAW)),
    MoveDef(2, "Bash", "ATTACK", Attack(scaled(11, a2=13))),
    selection=Pair(("Repulse", 80, NO_LIMIT), ("Bash", 20, 1)),
    procedure=Procedure(Row(0, 19, "Bash"), otherwise("Repulse")),
)


class Explode(MoveStep):
    @override
    def queue(self, fight: Fight, enemy: Enemy) -> None:
        fight.later(kill, enemy.index)
        fight.later(plain_damage, enemy.index, HERO, EXPLOSION)

    @override
    def text(self, kind: MonsterDef, level: int) -> str:
        return f"Dies, and deals {EXPLOSION} damage that is not an attack."


MonsterDef(
    "Exploder",
    (30, scaled(30, a7=35)),
    MoveDef(1, "Slam", "ATTACK", Attack(scaled(9, a2=11))),
    MoveDef(2, "Explode", "UNKNOWN", Explode()),
    powers={EXPLOSIVE: 3},
    selection=Cycle("Explode", opening=("Slam", "Slam")),
)

_FIRST_THORNS: Final = scaled(3, a2=4, a17=7)
_SPIKE_THORNS: Final = 2
_MOST_SPIKES: Final = 6


class Spiker(MonsterDef):
    @override
    def weights(self, fight: Fight, enemy: Enemy, before: str, last: str) -> Weights:
        grown = enemy.amount(THORNS) - _FIRST_THORNS[fight.hero.ascension]
        if grown >= _MOST_SPIKES * _SPIKE_THORNS:
            return only("Cut")
        return super().weights(fight, enemy, before, last)

    @override
    def rules(self, level: int) -> list[Rule]:
        return [fixed("Cut", f"once it has used Spike {_MOST_SPIKES} times"), *super().rules(level)]


Spiker(
    "Spiker",
    (scaled(42, a7=44), scaled(56, a7=60)),
    MoveDef(1, "Cut", "ATTACK", Attack(scaled(7, a2=9))),
    MoveDef(2, "Spike", "BUFF", Gain(THORNS, _SPIKE_THORNS)),
    powers={THORNS: _FIRST_THORNS},
    selection=Pair(("Cut", 50, 1), ("Spike", 50, NO_LIMIT)),
    procedure=Procedure(Row(0, 49, "Cut"), otherwise("Spike")),
)

_CONSTRICTING: Final = ByAscension(
    Pair(("Quick Tackle", 50, 2), ("Constrict", 50, NO_LIMIT)), 17, Cycle("Constrict")
)


class SpireGrowth(MonsterDef):
    """Its `selection` holds while it has the hero in its grip, and straight after a try."""

    @override
    def survey(self, fight: Fight, enemy: Enemy) -> None:
        enemy.memory["gripping"] = int(CONSTRICTED in fight.hero.powers)

    @override
    def weights(self, fight: Fight, enemy: Enemy, before: str, last: str) -> Weights:
        if enemy.memory["gripping"] or last == "Constrict":
            return super().weights(fight, enemy, before, last)
        return _CONSTRICTING.weights(fight, before, last)

    @override
    def rules(self, level: int) -> list[Rule]:
        state = "unless you are Constricted or it has just tried"
        return given(state, _CONSTRICTING.rules(level)) + super().rules(level)


SpireGrowth(
    "Serpent",
    (scaled(170, a7=190), scaled(170, a7=190)),
    MoveDef(1, "Quick Tackle", "ATTACK", Attack(scaled(16, a2=18))),
    MoveDef(2, "Constrict", "STRONG_DEBUFF", Inflict(CONSTRICTED, scaled(10, a17=12))),
    MoveDef(3, "Smash", "ATTACK", Attack(scaled(22, a2=25))),
    name="Spire Growth",
    selection=Pair(("Quick Tackle", 50, 2), ("Smash", 50, 2)),
    procedure=Procedure(Row(0, 49, "Quick Tackle"), otherwise("Constrict"), otherwise("Smash")),
)


_MOUNTING: Final = 10


class MountingAttack(Attack):
    @override
    def damage(self, fight: Fight, enemy: Enemy) -> int:
        return super().damage(fight, enemy) + _MOUNTING * (fight.round() - 1)

    @override
    def text(self, kind: MonsterDef, level: int) -> str:
        return f"{super().text(kind, level)} That grows by {_MOUNTING} each turn."


MonsterDef(
    "Transient",
    (999, 999),
    MoveDef(1, "Attack", "ATTACK", MountingAttack(scaled(30, a2=40))),
    powers={FADING: scaled(5, a17=6), SHIFTING: 1},
    procedure=Procedure(rolls_after_turns=False, hp_draws=0),
)


class Nom(Attack):
    @override
    def hits(self, fight: Fight, enemy: Enemy) -> int:
        return (fight.round() + 1) // 2

    @override
    def text(self, kind: MonsterDef, level: int) -> str:
        return f"Deals {self.printed(level)[0]} damage once for every two turns so far, rounded up."


_ROAR: Final = scaled(3, a17=5)

MonsterDef(
    "Maw",
    (300, 300),
    MoveDef(2, "Roar", "STRONG_DEBUFF", Inflict(WEAK, _ROAR), Inflict(FRAIL, _ROAR)),
    MoveDef(3, "Slam", "ATTACK", Attack(scaled(25, a2=30))),
    MoveDef(4, "Drool", "BUFF", Gain(STRENGTH, scaled(3, a17=5))),
    MoveDef(5, "Nom", "ATTACK", Nom(5)),
    name="The Maw",
    selection=Transitions(
        {"Nom": 50, "Slam": 50},
        first="Roar",
        after={"Slam": {"Nom": 50, "Drool": 50}, "Nom": "Drool"},
    ),
    procedure=Procedure(Row(0, 49, "Nom"), otherwise("Slam"), otherwise("Drool"), hp_draws=0),
)

_WRITHING_MOVES: Final = ("Strong Strike", "Multi-Strike", "Flail", "Wither", "Implant")
# The weights of those moves by the previous intent, before and after Implant is performed.
_WRITHING: Final[dict[str, tuple[tuple[float, ...], tuple[float, ...]]]] = {
    "": ((0, 33, 33, 34, 0), (0, 33, 33, 34, 0)),
    "Strong Strike": ((0, 33.33, 33.33, 22.22, 11.11), (1.11, 37.08, 37.08, 24.72, 0)),
    "Multi-Strike": ((15.25, 0, 39, 30.5, 15.25), (17.83, 0, 46.11, 36.06, 0)),
    "Flail": ((14.29, 42.86, 0, 28.57, 14.29), (16.51, 50.09, 0, 33.4, 0)),
    "Wither": ((14, 36, 36, 0, 14), (16.13, 41.94, 41.94, 0, 0)),
    "Implant": ((11, 33.375, 33.375, 22.25, 0), (11, 33.375, 33.375, 22.25, 0)),
}


def _writhing(has_implanted: bool, before: str, last: str) -> Weights:
    row = _WRITHING[last][1] if has_implanted else _WRITHING[last][0]
    return dict(zip(_WRITHING_MOVES, row, strict=True))


def _implant(fight: Fight, index: int) -> None:
    fight.enemies[index].memory["implanted"] = 1
    card = fight.hero.add_card(new_card("Parasite"))
    if fight.logging and card is not None:
        fight.note("add card", card_name(card))


class WrithingMass(MonsterDef):
    @override
    def arrive(self, fight: Fight, enemy: Enemy) -> None:
        super().arrive(fight, enemy)
        enemy.memory["implanted"] = 0

    @override
    def weights(self, fight: Fight, enemy: Enemy, before: str, last: str) -> Weights:
        return _writhing(bool(enemy.memory["implanted"]), before, last)

    @override
    def rules(self, level: int) -> list[Rule]:
        later = by_history(self.move_ids, partial(_writhing, True))[:-1]
        return given("once it has implanted", later) + by_history(
            self.move_ids, partial(_writhing, False)
        )

    @override
    def restore(self, fight: Fight, enemy: Enemy, seen: Monster) -> None:
        infested = any(card.id == "Parasite" for card in fight.hero.deck)
        likely = infested and fight.round() > 1 and seen.intent != "STRONG_DEBUFF"
        enemy.memory.setdefault("implanted", int(likely))

    @override
    def remarks(self, level: int) -> list[str]:
        return ["An intent that a hit makes it give up counts as its last move."]


_FLAIL: Final = scaled(15, a2=16)

WrithingMass(
    "WrithingMass",
    (scaled(160, a7=175), scaled(160, a7=175)),
    MoveDef(0, "Strong Strike", "ATTACK", Attack(scaled(32, a2=38))),
    MoveDef(1, "Multi-Strike", "ATTACK", Attack(scaled(7, a2=9), 3)),
    MoveDef(2, "Flail", "ATTACK_DEFEND", Attack(_FLAIL), Block(_FLAIL)),
    MoveDef(
        3,
        "Wither",
        "ATTACK_DEBUFF",
        Attack(scaled(10, a2=12)),
        Inflict(WEAK, 2),
        Inflict(VULNERABLE, 2),
    ),
    MoveDef(4, "Implant", "STRONG_DEBUFF", Do(_implant, "Adds a Parasite to your deck, for good.")),
    name="Writhing Mass",
    powers={REACTIVE: 1, MALLEABLE: MALLEABLE_START},
    procedure=Procedure(
        Row(0, 9, "Strong Strike", 1, Redo(10, 99)),
        Row(10, 19, "Implant", 1, Chance(0.1, "Strong Strike", Redo(20, 99))),
        Row(20, 39, "Wither", 1, Chance(0.4, Redo(0, 19), Redo(40, 99))),
        Row(40, 69, "Multi-Strike", 1, Chance(0.3, "Flail", Redo(0, 39))),
        Row(70, 99, "Flail", 1, Redo(0, 69)),
        opening=(Row(0, 32, "Multi-Strike"), Row(33, 65, "Flail"), otherwise("Wither")),
    ),
)
