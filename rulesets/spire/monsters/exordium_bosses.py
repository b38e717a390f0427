"""The Guardian and Hexaghost. The Slime Boss is with the slimes."""

from typing import Final

from rulesets.override import override
from rulesets.spire.cards.base import new_card
from rulesets.spire.creature import Enemy
from rulesets.spire.fight.applying import apply_power
from rulesets.spire.fight.damage import (
    enemy_damage,
)
from rulesets.spire.fight.piles import create
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight_view import Monster
from rulesets.spire.monsters.base import (
    MonsterDef,
    MoveDef,
    Weights,
    scaled,
)
from rulesets.spire.monsters.procedures import (
    FIXED_UNROLLED,
    Procedure,
)
from rulesets.spire.monsters.rules import Rule, fixed
from rulesets.spire.monsters.selection import (
    Cycle,
    Transitions,
    forgotten_moves,
    only,
)
from rulesets.spire.monsters.steps import (
    AddCards,
    Attack,
    Block,
    Do,
    Gain,
    Inflict,
)
from rulesets.spire.powers.common import (
    STRENGTH,
    VULNERABLE,
    WEAK,
)
from rulesets.spire.powers.monstrous import (
    MODE_SHIFT,
    SHARP_HIDE,
)

_FIRST_SHIFT: Final = scaled(30, a9=35, a19=40)
_SHIFT_GROWTH: Final = 10
_WHILE_CLOSED: Final = ("Defensive Mode", "Roll Attack", "Twin Slam")
_LOSS_WHILE_CLOSED: Final = 20  # a guess, for views that do not say how often it has shifted


def _shift_at(fight: Fight, shifts: int) -> int:
    return _FIRST_SHIFT[fight.hero.ascension] + _SHIFT_GROWTH * shifts


def _open_up(fight: Fight, index: int) -> None:
    guardian = fight.enemies[index]
    guardian.drop_power(SHARP_HIDE)
    guardian.memory["shifts"] += 1
    apply_power(fight, index, index, MODE_SHIFT, _shift_at(fight, guardian.memory["shifts"]))


class Guardian(MonsterDef):
    """It remembers how many times it has shifted and opened up again."""

    @override
    def arrive(self, fight: Fight, enemy: Enemy) -> None:
        super().arrive(fight, enemy)
        enemy.memory["shifts"] = 0

    @override
    def weights(self, fight: Fight, enemy: Enemy, before: str, last: str) -> Weights:
        if MODE_SHIFT not in enemy.powers and SHARP_HIDE not in enemy.powers:
            return only("Defensive Mode")
        return super().weights(fight, enemy, before, last)

    @override
    def rules(self, level: int) -> list[Rule]:
        return [fixed("Defensive Mode", "as soon as Mode Shift runs out"), *super().rules(level)]

    @override
    def restore(self, fight: Fight, enemy: Enemy, seen: Monster) -> None:
        if "shifts" in enemy.memory:
            return
        shifts = enemy.past.count(self.move_ids["Twin Slam"])
        if forgotten_moves(fight, enemy):
            shifts = max(shifts, self._likely_shifts(fight, enemy))
        enemy.memory["shifts"] = shifts

    def _likely_shifts(self, fight: Fight, enemy: Enemy) -> int:
        """The count that best accounts for the HP that it has lost, in the turns that it had."""
        last = self.moves[enemy.past[-1]].name if enemy.past else ""
        closed_for = _WHILE_CLOSED.index(last) + 1 if last in _WHILE_CLOSED[:-1] else 0
        most = (fight.round() - 1 - closed_for) // len(_WHILE_CLOSED)
        left = enemy.amount(MODE_SHIFT)
        unexplained = enemy.max_hp - enemy.hp
        shifts = 0
        while _shift_at(fight, shifts) < left or (
            shifts < most and unexplained >= 2 * _shift_at(fight, shifts) - left + _SHIFT_GROWTH
        ):
            unexplained -= _shift_at(fight, shifts) + _LOSS_WHILE_CLOSED
            shifts += 1
        return shifts


Guardian(
    "TheGuardian",
    (scaled(240, a9=250), scaled(240, a9=250)),
    MoveDef(6, "Charging Up", "DEFEND", Block(9)),
    MoveDef(2, "Fierce Bash", "ATTACK", Attack(scaled(32, a4=36))),
    MoveDef(7, "Vent Steam", "STRONG_DEBUFF", Inflict(WEAK, 2), Inflict(VULNERABLE, 2)),
    MoveDef(5, "Whirlwind", "ATTACK", Attack(5, 4)),
    MoveDef(1, "Defensive Mode", "BUFF", Gain(SHARP_HIDE, scaled(3, a19=4))),
    MoveDef(3, "Roll Attack", "ATTACK", Attack(scaled(9, a4=10))),
    MoveDef(
        4,
        "Twin Slam",
        "ATTACK_BUFF",
        Attack(8, 2),
        Do(_open_up, "Loses Sharp Hide. Regains Mode Shift, {n} higher each time.", _SHIFT_GROWTH),
    ),
    name="The Guardian",
    boss=True,
    powers={MODE_SHIFT: _FIRST_SHIFT},
    selection=Transitions(
        "Charging Up",
        after={
            "Charging Up": "Fierce Bash",
            "Fierce Bash": "Vent Steam",
            "Vent Steam": "Whirlwind",
            "Defensive Mode": "Roll Attack",
            "Roll Attack": "Twin Slam",
            "Twin Slam": "Whirlwind",
        },
    ),
    procedure=FIXED_UNROLLED,
)

_DIVIDER_TURN: Final = 2
_FIRST_INFERNO_TURN: Final = 9


def _divider_damage(hp: int) -> int:
    return hp // 12 + 1


def _activate(fight: Fight, index: int) -> None:
    fight.enemies[index].memory["damage"] = _divider_damage(fight.hero.hp)


class Divider(Attack):
    @override
    def damage(self, fight: Fight, enemy: Enemy) -> int:
        return enemy.memory.get("damage", 0)

    @override
    def queue(self, fight: Fight, enemy: Enemy) -> None:
        super().queue(fight, enemy)
        enemy.memory.pop("damage", None)

    @override
    def text(self, kind: MonsterDef, level: int) -> str:
        return f"Deals the damage that Activate set, {self.printed(level)[1]} times."


class AddBurns(AddCards):
    """They are upgraded from the first Inferno on."""

    @override
    def queue(self, fight: Fight, enemy: Enemy) -> None:
        burn = new_card(self.card, int(fight.round() >= _FIRST_INFERNO_TURN))
        fight.later(create, burn, self.place, self.count[fight.hero.ascension])


def _stoke_burns(fight: Fight, index: int) -> None:
    for pile in (fight.draw, fight.discard):
        pile[:] = [card._replace(upgrades=1) if card.id == "Burn" else card for card in pile]


class Hexaghost(MonsterDef):
    @override
    def restore(self, fight: Fight, enemy: Enemy, seen: Monster) -> None:
        is_due = fight.round() == _DIVIDER_TURN and not self.has_used(enemy, "Divider")
        if is_due and "damage" not in enemy.memory:
            # The hero's HP may have changed since, so the intent has the last word.
            guess = _divider_damage(fight.hero.hp)
            possible = range(1, _divider_damage(fight.hero.max_hp) + 1)
            fitting = [base for base in possible if enemy_damage(fight, enemy, base) == seen.damage]
            misled = seen.hits > 0 and bool(fitting) and guess not in fitting
            enemy.memory["damage"] = fitting[0] if misled else guess


Hexaghost(
    "Hexaghost",
    (scaled(250, a9=264), scaled(250, a9=264)),
    MoveDef(
        5,
        "Activate",
        "UNKNOWN",
        Do(_activate, "Sets the damage of Divider to 1 plus a twelfth of your HP."),
    ),
    MoveDef(1, "Divider", "ATTACK", Divider(0, 6)),
    MoveDef(4, "Sear", "ATTACK_DEBUFF", Attack(6), AddBurns("Burn", scaled(1, a19=2))),
    MoveDef(2, "Tackle", "ATTACK", Attack(scaled(5, a4=6), 2)),
    MoveDef(3, "Inflame", "DEFEND_BUFF", Block(12), Gain(STRENGTH, scaled(2, a19=3))),
    MoveDef(
        6,
        "Inferno",
        "ATTACK_DEBUFF",
        Attack(scaled(2, a4=3), 6),
        Do(_stoke_burns, "Upgrades every Burn in your piles, and all later ones."),
        AddBurns("Burn", 3),
    ),
    boss=True,
    selection=Cycle(
        *("Sear", "Tackle", "Sear", "Inflame", "Tackle", "Sear", "Inferno"),
        opening=("Activate", "Divider"),
    ),
    procedure=Procedure(no_roll_after=("Activate",)),
)
