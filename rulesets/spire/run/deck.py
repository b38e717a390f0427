"""What the run's rules ask about cards."""

from collections.abc import Sequence
from typing import Final

from rulesets.spire.cards import pools
from rulesets.spire.cards.base import ATTACK, CARDS, CURSE, POWER, SKILL, can_upgrade
from rulesets.spire.fight_view import Card
from rulesets.spire.hero import Hero
from rulesets.spire.view import Outcome

PICK_KINDS: Final = ("remove", "upgrade", "transform", "duplicate", "bottle")
SHARED_COLOURS: Final = (CURSE, "colorless")

_TYPES: Final = (ATTACK, SKILL, POWER)


def type_of(card: Card) -> str:
    return CARDS[card.id].type


def rarity_of(card: Card) -> str:
    return CARDS[card.id].rarity


def is_colorless(card: Card) -> bool:
    return CARDS[card.id].colour == "colorless"


def printed_damage(card: Card) -> int:
    return CARDS[card.id].damage(card)


def pool(hero: Hero, among: str, rarity: str = "") -> tuple[str, ...]:
    """The curses, the colorless cards, or the hero's own cards of one type or with "" of all."""
    if among in SHARED_COLOURS:
        return pools.pool(among, rarity)
    return pools.pool(hero.colour, rarity, among)


def candidates(deck: Sequence[Card], outcome: Outcome) -> list[Card]:
    """The cards that a pick or a random upgrade can fall on."""
    cards = [card for card in deck if outcome.among not in _TYPES or type_of(card) == outcome.among]
    if outcome.kind == "upgrade_random" and outcome.id:
        cards = [card for card in cards if card.id == outcome.id]
    if outcome.kind in ("upgrade", "upgrade_random"):
        return [card for card in cards if can_upgrade(card)]
    if outcome.kind in ("remove", "transform"):
        return [
            card
            for card in cards
            if (type_of(card) != CURSE or card.id in pools.pool(CURSE))
            and (not card.bottled or outcome.among == "bottled")
        ]
    return cards
