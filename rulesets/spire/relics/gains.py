"""Relics that change what the hero gains: cards, gold, potions, healing and rewards."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulesets.override import override
from rulesets.spire.cards.base import upgraded
from rulesets.spire.fight_view import Card
from rulesets.spire.luck.draws import Draws
from rulesets.spire.relics.base import GIVES_ORB_SLOT, NO_NEW_POTIONS, NO_REVIVAL
from rulesets.spire.relics.run_base import (
    OFFERS_ANY_COLOUR,
    SECOND_CARD_REWARD,
    SECOND_ELITE_RELIC,
    SURE_POTIONS,
    RunRelic,
)
from rulesets.spire.run.deck import type_of
from rulesets.spire.view import Option, Outcome, Room

if TYPE_CHECKING:
    from rulesets.spire.hero import Hero

# Cards that join the deck.


class CeramicFish(RunRelic):
    @override
    def card_added(self, hero: Hero, card: Card) -> None:
        hero.gain_gold(9)


CeramicFish(
    "CeramicFish",
    "common",
    "Gain 9 gold whenever a card joins your deck.",
    name="Ceramic Fish",
    last_floor=48,
)


class Omamori(RunRelic):
    @override
    def adding_card(self, hero: Hero, card: Card) -> Card | None:
        return None if type_of(card) == "curse" and self.use_charge(hero) else card


Omamori("Omamori", "common", "Keeps the next 2 curses out of your deck.", counter=2, last_floor=48)


class DarkstonePeriapt(RunRelic):
    @override
    def card_added(self, hero: Hero, card: Card) -> None:
        if type_of(card) == "curse":
            hero.gain_max_hp(6)


DarkstonePeriapt(
    "Darkstone Periapt",
    "uncommon",
    "Gain 6 max HP whenever a curse joins your deck.",
    last_floor=48,
)


class Egg(RunRelic):
    def __init__(self, name: str, card_type: str) -> None:
        text = f"{card_type.title()}s are upgraded when they are offered or join your deck."
        super().__init__(f"{name} 2", "uncommon", text, name=name, last_floor=48)
        self.card_type = card_type

    @override
    def offering_card(self, card: Card) -> Card:
        return upgraded(card) if type_of(card) == self.card_type and not card.upgrades else card

    @override
    def adding_card(self, hero: Hero, card: Card) -> Card | None:
        return self.offering_card(card)


Egg("Frozen Egg", "power")
Egg("Molten Egg", "attack")
Egg("Toxic Egg", "skill")

# Card rewards.


class QuestionCard(RunRelic):
    @override
    def cards_offered(self, cards: int) -> int:
        return cards + 1


QuestionCard("Question Card", "uncommon", "Card rewards offer 1 more card.", last_floor=48)


class BustedCrown(RunRelic):
    @override
    def cards_offered(self, cards: int) -> int:
        return cards - 2


BustedCrown(
    "Busted Crown",
    "boss",
    "Gain 1 more energy each turn. Card rewards offer 2 fewer cards.",
    energy=1,
)


class SingingBowl(RunRelic):
    @override
    def instead_of_cards(self) -> Option | None:
        return Option("max_hp", amount=2)


SingingBowl(
    "Singing Bowl", "uncommon", "You may take 2 max HP instead of a card reward.", last_floor=48
)


class NlothsGift(RunRelic):
    @override
    def rare_threshold(self, threshold: int, room: Room) -> int:
        return threshold if room in ("shop", "rest") else threshold * 3


NlothsGift(
    "Nloth's Gift",
    "special",
    "Triples the base chance of rare cards in rewards, except in shops and at rest sites.",
    name="N'loth's Gift",
)

# Other rewards of fights.

RunRelic(
    "Prayer Wheel",
    "rare",
    "Normal fights give a second card reward.",
    traits=(SECOND_CARD_REWARD,),
    last_floor=48,
)
RunRelic("White Beast Statue", "uncommon", "Fights always drop a potion.", traits=(SURE_POTIONS,))
RunRelic("Black Star", "boss", "Elites drop a second relic.", traits=(SECOND_ELITE_RELIC,))
RunRelic(
    "Sozu",
    "boss",
    "Gain 1 more energy each turn. You can no longer gain potions.",
    energy=1,
    traits=(NO_NEW_POTIONS,),
)

# Chests.


class Matryoshka(RunRelic):
    @override
    def extra_chest_relic(self, hero: Hero, draws: Draws) -> str:
        if not self.use_charge(hero):
            return ""
        return "common" if draws.chance(0.75) else "uncommon"


Matryoshka(
    "Matryoshka",
    "uncommon",
    "The next 2 chests that you open hold an extra relic, boss chests aside.",
    counter=2,
    last_floor=40,
)


class NlothsHungryFace(RunRelic):
    @override
    def takes_chest_relic(self, hero: Hero) -> bool:
        return self.use_charge(hero)


NlothsHungryFace(
    "NlothsMask",
    "special",
    "The next chest that you open holds one relic fewer, boss chests aside.",
    name="N'loth's Hungry Face",
    counter=1,
)


class CursedKey(RunRelic):
    @override
    def chest_opened(self, hero: Hero) -> tuple[Outcome, ...]:
        return (Outcome("curse"),)


CursedKey(
    "Cursed Key",
    "boss",
    "Gain 1 more energy each turn. Opening a chest gives a random curse, boss chests aside.",
    energy=1,
)

# Gold and healing.


RunRelic(
    "PrismaticShard",
    "shop",
    "Card rewards can hold colorless cards and those of any character. If you have no orb slot, "
    "you gain one.",
    name="Prismatic Shard",
    traits=(OFFERS_ANY_COLOUR, GIVES_ORB_SLOT),
)


class GoldenIdol(RunRelic):
    @override
    def reward_gold(self, amount: int) -> int:
        return amount + (amount * 25 + 50) // 100


GoldenIdol("Golden Idol", "special", "Rewards hold 25% more gold, except in chests.")


class BloodyIdol(RunRelic):
    @override
    def replaces(self) -> str:
        return "Golden Idol"

    @override
    def gold_gained(self, hero: Hero) -> None:
        hero.heal(5)


BloodyIdol("Bloody Idol", "special", "Heal 5 HP whenever you gain gold.")


class Ectoplasm(RunRelic):
    @override
    def can_spawn(self, hero: Hero, act: int) -> bool:
        return act == 1

    @override
    def gaining_gold(self, hero: Hero, amount: int) -> int:
        return 0


Ectoplasm(
    "Ectoplasm", "boss", "Gain 1 more energy each turn. You can no longer gain gold.", energy=1
)


class MarkOfTheBloom(RunRelic):
    @override
    def healing(self, hero: Hero, amount: int) -> int:
        return 0


MarkOfTheBloom(
    "Mark of the Bloom", "special", "You can no longer heal or be revived.", traits=(NO_REVIVAL,)
)
