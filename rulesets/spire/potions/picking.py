"""Potions that have the player pick cards."""

from typing import Final

from rulesets.override import override
from rulesets.spire.cards.base import ATTACK, POWER, SKILL
from rulesets.spire.cards.pickers import Discovering
from rulesets.spire.cards.pools import combat_pool
from rulesets.spire.fight.picks import OFFER_SIZE, Picker, ask, offer
from rulesets.spire.fight.piles import discard_card, draw_cards, for_turn, put
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import DISCARD, HAND, HAND_LIMIT
from rulesets.spire.fight_view import Card
from rulesets.spire.potions.base import PotionDef


class CardPotion(PotionDef):
    """An offer of the hero's cards of one type, or with none a forced one of colorless cards."""

    def __init__(self, id: str, name: str, type: str = "") -> None:
        super().__init__(id, "common", 1, "", name=name)
        self.type = type
        Discovering(id)

    @override
    def text(self, potency: int) -> str:
        cards = f"{self.type.title()}s" if self.type else "colorless cards"
        copies = "it" if potency == 1 else f"{potency} copies"
        return f"Pick 1 of {OFFER_SIZE} {cards}, and add {copies} to your hand at cost 0 this turn."

    @override
    def use(self, fight: Fight, potency: int, target: int) -> None:
        ids = combat_pool(fight.hero.colour, self.type) if self.type else combat_pool("colorless")
        fight.later(offer, self.id, ids, 0 if self.type else 1, potency)


CardPotion("AttackPotion", "Attack Potion", ATTACK)
CardPotion("SkillPotion", "Skill Potion", SKILL)
CardPotion("PowerPotion", "Power Potion", POWER)
CardPotion("ColorlessPotion", "Colorless Potion")


class AnyFromHand(PotionDef):
    @override
    def use(self, fight: Fight, potency: int, target: int) -> None:
        fight.later(ask, self.id, 0, HAND_LIMIT, 1)


class Redraw(Picker):
    @override
    def resolve(self, fight: Fight, cards: tuple[Card, ...], copies: int) -> None:
        for card in cards:
            discard_card(fight, card, relics_first=True)
        fight.first(draw_cards, len(cards))


_GAMBLERS_BREW: Final = AnyFromHand(
    "GamblersBrew",
    "uncommon",
    0,
    "Discard any cards from your hand, and draw as many.",
    name="Gambler's Brew",
)
Redraw(_GAMBLERS_BREW.id, "discard", HAND)


class LiquidMemories(PotionDef):
    @override
    def text(self, potency: int) -> str:
        cards = "a card" if potency == 1 else f"{potency} cards"
        return f"Return {cards} from your discard pile to your hand, at cost 0 this turn."

    @override
    def use(self, fight: Fight, potency: int, target: int) -> None:
        fight.later(ask, self.id, potency, potency, 1)


class Recollect(Picker):
    @override
    def resolve(self, fight: Fight, cards: tuple[Card, ...], copies: int) -> None:
        for card in cards:
            put(fight, for_turn(card, 0), HAND)


_LIQUID_MEMORIES: Final = LiquidMemories(
    "LiquidMemories", "uncommon", 1, "", name="Liquid Memories"
)
Recollect(_LIQUID_MEMORIES.id, "to_hand", DISCARD)
