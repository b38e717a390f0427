"""Relics that act on the map, in shops and at rest sites."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rulesets.override import override
from rulesets.spire.relics.recovery import USED_UP
from rulesets.spire.relics.run_base import (
    CAMP,
    NO_UNKNOWN_FIGHTS,
    NOT_IN_SHOPS,
    RESTOCKS,
    RunRelic,
)
from rulesets.spire.view import NO_COUNTER, Option, Outcome, Room

if TYPE_CHECKING:
    from rulesets.spire.hero import Hero

_MOST_CAMP_RELICS: Final = 2

# The map.

RunRelic(
    "Juzu Bracelet",
    "common",
    "A '?' room that would be a normal fight is an event instead.",
    traits=(NO_UNKNOWN_FIGHTS,),
    last_floor=48,
)


class TinyChest(RunRelic):
    @override
    def forces_unknown_room(self, hero: Hero) -> Room:
        hero.relics[self.id] = (hero.relics[self.id] + 1) % 4
        return "" if hero.relics[self.id] else "chest"


TinyChest("Tiny Chest", "common", "Every 4th '?' room is a chest.", counter=0, last_floor=35)


class SsserpentHead(RunRelic):
    @override
    def floor_entered(self, hero: Hero, node: Room, room: Room) -> tuple[Outcome, ...]:
        return (Outcome("gold", 50),) if node == "unknown" else ()


SsserpentHead(
    "SsserpentHead", "special", "Gain 50 gold on entering a '?' room.", name="Ssserpent Head"
)


class WingBoots(RunRelic):
    @override
    def flights(self, hero: Hero) -> int:
        return hero.relics[self.id]


WingBoots(
    "WingedGreaves",
    "rare",
    "Up to 3 times, you can go to a room in the next row that no path leads you to.",
    name="Wing Boots",
    counter=3,
    last_floor=40,
)

# Shops.


class MawBank(RunRelic):
    """It has no counter until it is used up."""

    @override
    def floor_entered(self, hero: Hero, node: Room, room: Room) -> tuple[Outcome, ...]:
        return (Outcome("gold", 12),) if hero.relics[self.id] == NO_COUNTER else ()

    @override
    def gold_spent_in_shop(self, hero: Hero) -> None:
        hero.relics[self.id] = USED_UP


MawBank(
    "MawBank",
    "common",
    "Gain 12 gold on every floor, until you spend gold in a shop.",
    name="Maw Bank",
    traits=(NOT_IN_SHOPS,),
    last_floor=48,
)


class MealTicket(RunRelic):
    @override
    def floor_entered(self, hero: Hero, node: Room, room: Room) -> tuple[Outcome, ...]:
        return (Outcome("hp", 15),) if room == "shop" else ()


MealTicket(
    "MealTicket", "common", "Heal 15 HP on entering a shop.", name="Meal Ticket", last_floor=48
)


class SmilingMask(RunRelic):
    @override
    def removal_price(self, price: int) -> int:
        return 50


SmilingMask(
    "Smiling Mask",
    "common",
    "Removing a card in a shop always costs 50 gold.",
    traits=(NOT_IN_SHOPS,),
    last_floor=48,
)


class Courier(RunRelic):
    @override
    def price_percent(self) -> int:
        return 80


Courier(
    "The Courier",
    "uncommon",
    "Shop prices are 20% lower, and the cards, relics and potions that you buy are restocked.",
    traits=(RESTOCKS, NOT_IN_SHOPS),
    last_floor=48,
)


class MembershipCard(RunRelic):
    @override
    def price_percent(self) -> int:
        return 50


MembershipCard("Membership Card", "shop", "Shop prices are halved.")

# Rest sites.


class DreamCatcher(RunRelic):
    @override
    def rest_option_chosen(self, hero: Hero, option: str) -> tuple[Outcome, ...]:
        return (Outcome("card_choice", offered=True),) if option == "rest" else ()


DreamCatcher("Dream Catcher", "common", "Resting also gives a card reward.", last_floor=48)


class RegalPillow(RunRelic):
    @override
    def rest_heal(self, amount: int) -> int:
        return amount + 15


RegalPillow("Regal Pillow", "common", "Resting heals 15 more HP.", last_floor=48)


class EternalFeather(RunRelic):
    @override
    def floor_entered(self, hero: Hero, node: Room, room: Room) -> tuple[Outcome, ...]:
        return (Outcome("hp", len(hero.deck) // 5 * 3),) if room == "rest" else ()


EternalFeather(
    "Eternal Feather", "uncommon", "On entering a rest site, heal 3 HP for every 5 cards you have."
)


class RestBar(RunRelic):
    def __init__(self, id: str, barred: str) -> None:
        text = f"Gain 1 more energy each turn. You can no longer {barred} at rest sites."
        super().__init__(id, "boss", text, energy=1)
        self.barred = barred

    @override
    def bars_rest_option(self, option: str) -> bool:
        return option == self.barred


RestBar("Coffee Dripper", "rest")
RestBar("Fusion Hammer", "smith")


class CampRelic(RunRelic):
    """It adds an option to rest sites, which have room for only so many."""

    def __init__(self, id: str, text: str, counter: int = NO_COUNTER) -> None:
        super().__init__(id, "rare", text, counter=counter, traits=(CAMP,), last_floor=47)

    @override
    def can_spawn(self, hero: Hero, act: int) -> bool:
        held = [relic for relic in hero.relic_hooks.all if CAMP in relic.traits]
        return len(held) < _MOST_CAMP_RELICS


class PeacePipe(CampRelic):
    @override
    def rest_option(self, hero: Hero, act: int) -> Option | None:
        return Option("rest", "toke", "Remove a card.", outcomes=(Outcome("remove", id=self.id),))


PeacePipe("Peace Pipe", "At a rest site you can toke, to remove a card.")


class Shovel(CampRelic):
    @override
    def rest_option(self, hero: Hero, act: int) -> Option | None:
        relic = Outcome("relic", rarity="uncommon" if act == 4 else "", offered=True)
        return Option("rest", "dig", "Dig up a random relic.", outcomes=(relic,))


Shovel("Shovel", "At a rest site you can dig for a relic.")
