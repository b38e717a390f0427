"""The player's character: what lasts between fights. Block and powers are empty outside one."""

from __future__ import annotations

from mypy_extensions import mypyc_attr

from rulesets.spire.characters.base import CHARACTERS, IRONCLAD
from rulesets.spire.creature import HERO, Creature
from rulesets.spire.fight_view import Card
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.relics.base import GIVES_ORB_SLOT, NO_RELICS, NO_REVIVAL, RELICS, relic_hooks


@mypyc_attr(serializable=True, acyclic=True)
class Hero(Creature):
    def __init__(
        self, hp: int, max_hp: int, gold: int = 0, ascension: int = 0, character: str = IRONCLAD
    ) -> None:
        super().__init__(HERO, "You", hp, max_hp)
        self.character = character
        self.orb_slots = CHARACTERS[character].orb_slots  # with which each fight starts
        self.gold = gold
        self.gold_gained = 0  # over the whole run, for the score
        self.ascension = ascension
        self.deck: list[Card] = []
        self.last_uid = 0  # deck cards count up from 1, and cards made in a fight down from -1
        self.relics: dict[str, int] = {}  # id to counter, in the order obtained
        self.relic_hooks = NO_RELICS
        self.potions: list[str | None] = [None, None, None]
        self.in_fight = False

    def clone(self) -> Hero:
        twin = Hero(self.hp, self.max_hp, self.gold, self.ascension, self.character)
        twin.copy_condition(self)
        twin.orb_slots = self.orb_slots
        twin.gold_gained = self.gold_gained
        twin.deck = self.deck.copy()
        twin.last_uid = self.last_uid
        twin.relics = self.relics.copy()
        twin.relic_hooks = self.relic_hooks
        twin.potions = self.potions.copy()
        twin.in_fight = self.in_fight
        return twin

    @property
    def colour(self) -> str:
        """Of the character's cards."""
        return CHARACTERS[self.character].colour

    def set_relics(self, relics: dict[str, int]) -> None:
        """The only way to change which relics are held. Nothing reacts."""
        self.relics = relics
        self.relic_hooks = relic_hooks(tuple(relics))
        if GIVES_ORB_SLOT in self.relic_hooks.traits:
            self.orb_slots = max(1, self.orb_slots)

    def add_relic(self, relic: str) -> None:
        """Hold it, with its first counter. Nothing reacts."""
        self.set_relics({**self.relics, relic: RELICS[relic].counter})

    def heal(self, amount: int) -> int:
        """Returns the HP gained."""
        for relic in self.relic_hooks.healing:
            amount = relic.healing(self, amount)
        amount = min(amount, self.max_hp - self.hp)
        self.hp += amount
        return amount

    def gain_max_hp(self, amount: int) -> None:
        self.max_hp += amount
        self.heal(amount)

    def lose_max_hp(self, amount: int) -> None:
        self.max_hp = max(1, self.max_hp - amount)
        self.hp = min(self.hp, self.max_hp)

    def gain_gold(self, amount: int) -> None:
        for relic in self.relic_hooks.all:
            amount = relic.gaining_gold(self, amount)
        if amount > 0:
            self.gold += amount
            self.gold_gained += amount
            for relic in self.relic_hooks.all:
                relic.gold_gained(self)

    def add_card(self, card: Card) -> Card | None:
        """Returns the card as it joined the deck, or None if a relic stopped it."""
        for relic in self.relic_hooks.all:
            changed = relic.adding_card(self, card)
            if changed is None:
                return None
            card = changed
        self.last_uid += 1
        card = card._replace(uid=self.last_uid)
        self.deck.append(card)
        for relic in self.relic_hooks.all:
            relic.card_added(self, card)
        return card

    def potency(self, potion: str) -> int:
        potency = POTIONS[potion].potency
        for relic in self.relic_hooks.all:
            potency = relic.potency(potency)
        return potency

    def save_from_death(self) -> str:
        """At 0 HP, spend a potion or else a relic to live on. Returns its name, or "" for death."""
        if NO_REVIVAL in self.relic_hooks.traits:
            return ""
        for slot, potion in enumerate(self.potions):
            if potion is not None and POTIONS[potion].revive(self, self.potency(potion)):
                self.potions[slot] = None
                return POTIONS[potion].name
        for relic in self.relic_hooks.all:
            if relic.revive(self):
                return relic.name
        return ""
