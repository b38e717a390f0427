"""Whose a card, a relic or a potion is."""

from collections.abc import Mapping
from typing import Final, TypeVar

from rulesets.spire.cards.base import CARDS
from rulesets.spire.characters.base import CHARACTERS, OWNERS

T = TypeVar("T")

_BY_COLOUR: Final = {each.colour: each.id for each in CHARACTERS.values()}


def owner_of(id: str) -> str:
    """The character's id, or "" for what all share."""
    if id in OWNERS:
        return OWNERS[id]
    return _BY_COLOUR.get(CARDS[id].colour, "") if id in CARDS else ""


def found_by(character: str, registry: Mapping[str, T]) -> dict[str, T]:
    """That character's own part of `CARDS`, `RELICS` or `POTIONS`, and the shared part."""
    return {id: kind for id, kind in registry.items() if owner_of(id) in ("", character)}
