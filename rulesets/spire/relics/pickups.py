"""Relics that act when they are picked up."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulesets.override import override
from rulesets.spire.characters.base import CHARACTERS
from rulesets.spire.relics.run_base import (
    FROM_TINY_HOUSE,
    NEEDS_SCREEN,
    NOT_IN_SHOPS,
    STACKS,
    UNSEEN_CARD_REWARD,
    UPGRADES_ITS_TRANSFORMS,
    RunRelic,
)
from rulesets.spire.run.deck import rarity_of, type_of
from rulesets.spire.view import Outcome

if TYPE_CHECKING:
    from rulesets.spire.hero import Hero


class Pickup(RunRelic):
    """All that it does is these outcomes, once."""

    def __init__(
        self,
        id: str,
        tier: str,
        text: str,
        outcomes: tuple[Outcome, ...],
        name: str = "",
        traits: tuple[str, ...] = (),
        last_floor: int = 0,
    ) -> None:
        super().__init__(
            id, tier, f"On pickup, {text}", name=name, traits=traits, last_floor=last_floor
        )
        self.outcomes = outcomes

    @override
    def picked_up(self, hero: Hero) -> tuple[Outcome, ...]:
        return self.outcomes


def _fruit(id: str, tier: str, max_hp: int) -> None:
    Pickup(id, tier, f"gain {max_hp} max HP.", (Outcome("max_hp", max_hp),))


_fruit("Strawberry", "common", 7)
_fruit("Pear", "uncommon", 10)
_fruit("Mango", "rare", 14)

Pickup(
    "War Paint",
    "common",
    "upgrade 2 random Skills.",
    (Outcome("upgrade_random", 2, among="skill"),),
)
Pickup(
    "Whetstone",
    "common",
    "upgrade 2 random Attacks.",
    (Outcome("upgrade_random", 2, among="attack"),),
    traits=(NEEDS_SCREEN,),
)
Pickup(
    "Old Coin",
    "rare",
    "gain 300 gold.",
    (Outcome("gold", 300),),
    traits=(NOT_IN_SHOPS,),
    last_floor=48,
)
Pickup(
    "Astrolabe",
    "boss",
    "transform 3 cards. The new ones come upgraded.",
    (Outcome("transform", 3, "Astrolabe", among="bottled"),),
    traits=(UPGRADES_ITS_TRANSFORMS,),
)
Pickup(
    "Calling Bell",
    "boss",
    "gain a curse that cannot be removed, and a common, an uncommon and a rare relic.",
    (
        Outcome("curse", id="CurseOfTheBell"),
        UNSEEN_CARD_REWARD,
        *[
            Outcome("relic", rarity=tier, among="screenless", offered=True)
            for tier in ("common", "uncommon", "rare")
        ],
    ),
)
Pickup(
    "Empty Cage", "boss", "remove 2 cards.", (Outcome("remove", 2, "Empty Cage", among="bottled"),)
)
Pickup(
    "Tiny House",
    "boss",
    "upgrade a random card and gain 5 max HP, 50 gold, a potion and a card reward.",
    (
        Outcome("upgrade_random"),
        Outcome("max_hp", 5),
        Outcome("gold", 50, offered=True),
        Outcome("potion", among=FROM_TINY_HOUSE, offered=True),
        Outcome("card_choice", offered=True),
    ),
)
Pickup(
    "Cauldron",
    "shop",
    "you are offered 5 random potions.",
    (UNSEEN_CARD_REWARD, Outcome("potion", 5, offered=True)),
)
Pickup(
    "DollysMirror",
    "shop",
    "duplicate a card in your deck.",
    (Outcome("duplicate", id="DollysMirror"),),
    name="Dolly's Mirror",
)
Pickup("Orrery", "shop", "get 5 card rewards.", (Outcome("card_choice", 5, offered=True),))


class LeesWaffle(RunRelic):
    @override
    def picked_up(self, hero: Hero) -> tuple[Outcome, ...]:
        return Outcome("max_hp", 7), Outcome("hp", hero.max_hp)


LeesWaffle("Lee's Waffle", "shop", "On pickup, gain 7 max HP and heal fully.")


class PotionBelt(RunRelic):
    @override
    def picked_up(self, hero: Hero) -> tuple[Outcome, ...]:
        hero.potions += [None, None]
        return ()


PotionBelt("Potion Belt", "common", "On pickup, gain 2 potion slots.", last_floor=48)


class PandorasBox(RunRelic):
    @override
    def picked_up(self, hero: Hero) -> tuple[Outcome, ...]:
        own = CHARACTERS[hero.character]
        basics = [card for card in hero.deck if card.id in (own.strike, own.defend)]
        return *[Outcome("lose_card", card=card) for card in basics], Outcome("card", len(basics))


PandorasBox(
    "Pandora's Box",
    "boss",
    "On pickup, every Strike and Defend becomes a random card of your class.",
)


class Bottle(RunRelic):
    def __init__(self, id: str, card_type: str) -> None:
        text = f"On pickup, choose one {card_type.title()}. It starts every fight in your hand."
        super().__init__(id, "uncommon", text, traits=(NEEDS_SCREEN,))
        self.card_type = card_type

    @override
    def can_spawn(self, hero: Hero, act: int) -> bool:
        return any(type_of(c) == self.card_type and rarity_of(c) != "basic" for c in hero.deck)

    @override
    def picked_up(self, hero: Hero) -> tuple[Outcome, ...]:
        return (Outcome("bottle", id=self.id, among=self.card_type),)

    @override
    def lost(self, hero: Hero) -> tuple[Outcome, ...]:
        hero.deck = [
            card._replace(bottled=False) if type_of(card) == self.card_type else card
            for card in hero.deck
        ]
        return ()


Bottle("Bottled Flame", "attack")
Bottle("Bottled Lightning", "skill")
Bottle("Bottled Tornado", "power")


class SpiritPoop(RunRelic):
    @override
    def score(self) -> int:
        return -1


SpiritPoop("Spirit Poop", "special", "Your score is 1 lower.")
RunRelic("Circlet", "special", "No effect.", counter=1, traits=(STACKS,))
RunRelic("Red Circlet", "special", "No effect.")
RunRelic("CultistMask", "special", "No effect.", name="Cultist Headpiece")
