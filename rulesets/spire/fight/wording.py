"""Pieces of the sentences in a fight's events."""

from collections.abc import Sequence

from rulesets.spire.cards.base import card_name
from rulesets.spire.creature import HERO, Creature
from rulesets.spire.fight_view import Card


def does(who: Creature, verb: str) -> str:
    """As in "You gain" and "Cultist gains"."""
    return f"You {verb}" if who.index == HERO else f"{who.name} {verb}s"


def names(cards: Sequence[Card]) -> str:
    return ", ".join([card_name(card) for card in cards])


def harm(victim: Creature, lost: int, blocked: int) -> str:
    if blocked and not lost:
        return f"{does(victim, 'block')} {blocked} damage."
    return f"{does(victim, 'lose')} {lost} HP" + (f" ({blocked} blocked)." if blocked else ".")
