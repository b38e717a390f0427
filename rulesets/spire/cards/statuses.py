"""The Statuses and Curses."""

from typing import Final

from rulesets.override import override
from rulesets.spire.cards.base import CURSE, NO_TARGET, STATUS, CardDef, new_card
from rulesets.spire.creature import HERO
from rulesets.spire.fight.applying import gain_energy, gain_power
from rulesets.spire.fight.damage import lose_hp, plain_damage
from rulesets.spire.fight.piles import create
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import HAND
from rulesets.spire.fight_view import UNPLAYABLE, Card
from rulesets.spire.powers.base import POWERS
from rulesets.spire.powers.common import FRAIL, WEAK

_IF_HELD: Final = "If it is in your hand as your turn ends,"


class Burden(CardDef):
    """An Unplayable card. Its rarity is curse or special for a Curse, and common for a Status."""

    def __init__(
        self, id: str, rarity: str, name: str = "", ethereal: bool = False, innate: bool = False
    ) -> None:
        colour, type = ("colorless", STATUS) if rarity == "common" else ("curse", CURSE)
        super().__init__(
            id,
            colour,
            rarity,
            type,
            UNPLAYABLE,
            NO_TARGET,
            name=name,
            ethereal=ethereal,
            innate=innate,
        )


class Searing(Burden):
    def harm(self, card: Card) -> int:
        return 4 if card.upgrades else 2

    @override
    def remark(self, card: Card) -> str:
        return f"{_IF_HELD} take {self.harm(card)} damage."

    @override
    def linger(self, fight: Fight, card: Card, hand_size: int) -> None:
        fight.later(plain_damage, HERO, HERO, self.harm(card))


class Sapping(Burden):
    def __init__(self, id: str, power: str) -> None:
        super().__init__(id, "curse")
        self.power = power

    @override
    def remark(self, card: Card) -> str:
        return f"{_IF_HELD} gain 1 {POWERS[self.power].name}."

    @override
    def linger(self, fight: Fight, card: Card, hand_size: int) -> None:
        fight.later(gain_power, self.power, 1)


class Regret(Burden):
    @override
    def remark(self, card: Card) -> str:
        return f"{_IF_HELD} lose 1 HP for each card in your hand."

    @override
    def linger(self, fight: Fight, card: Card, hand_size: int) -> None:
        fight.later(lose_hp, hand_size)


class Void(Burden):
    @override
    def remark(self, card: Card) -> str:
        return "Lose 1 energy when you draw it."

    @override
    def drawn(self, fight: Fight, card: Card) -> Card:
        fight.later(gain_energy, -1)
        return card


class Normality(Burden):
    def __init__(self) -> None:
        super().__init__("Normality", "curse")
        self.limit = 3

    @override
    def remark(self, card: Card) -> str:
        return f"While it is in your hand, you can play at most {self.limit} cards a turn."

    @override
    def forbids(self, fight: Fight) -> str:
        if fight.cards_played < self.limit:
            return ""
        return f"Normality allows only {self.limit} cards a turn."


class Pain(Burden):
    @override
    def remark(self, card: Card) -> str:
        return "While it is in your hand, lose 1 HP for each other card that you play."

    @override
    def other_played(self, fight: Fight) -> None:
        fight.first(lose_hp, 1)


class Parasite(Burden):
    @override
    def remark(self, card: Card) -> str:
        return f"Lose {self.max_hp_lost_on_removal()} max HP if it is removed or transformed."

    @override
    def max_hp_lost_on_removal(self) -> int:
        return 3


class Necronomicurse(Burden):
    @override
    def remark(self, card: Card) -> str:
        return "When it is exhausted, a new one comes to your hand."

    @override
    def exhausted(self, fight: Fight, card: Card) -> None:
        fight.later(create, new_card(self.id), HAND, 1)


Searing("Burn", "common")
Burden("Dazed", "common", ethereal=True)
CardDef("Slimed", "colorless", "common", STATUS, 1, NO_TARGET, exhaust=True)
Void("Void", "common", ethereal=True)
Burden("Wound", "common")

Burden("Clumsy", "curse", ethereal=True)
Searing("Decay", "curse")
Sapping("Doubt", WEAK)
Burden("Injury", "curse")
Normality()
Pain("Pain", "curse")
Parasite("Parasite", "curse")
Regret("Regret", "curse")
Sapping("Shame", FRAIL)
Burden("Writhe", "curse", innate=True)
Burden("AscendersBane", "special", "Ascender's Bane", ethereal=True)
Burden("CurseOfTheBell", "special", "Curse of the Bell")
Necronomicurse("Necronomicurse", "special")
