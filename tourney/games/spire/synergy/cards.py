"""The cards that are paired up, and finding one by its name."""

from typing import Final, TypeAlias

import rulesets.spire.content  # noqa: F401
from rulesets.errors import InputError
from rulesets.spire.cards.base import CARDS
from rulesets.spire.characters.base import CHARACTERS, IRONCLAD
from rulesets.spire.names import names_in

# Engine ids: the card that is played first, then the other.
Pair: TypeAlias = tuple[str, str]

_RARITIES: Final = ("basic", "common", "uncommon", "rare")


def cards_of(character: str) -> tuple[str, ...]:
    """Those of its colour, by rarity and then by name, as in the study's matrix."""
    own = [card for card in CARDS.values() if card.colour == CHARACTERS[character].colour]
    own.sort(key=lambda card: (_RARITIES.index(card.rarity), card.name.casefold()))
    return tuple(card.id for card in own)


STUDY_CARDS: Final = cards_of(IRONCLAD)


def name_of(card: str) -> str:
    return CARDS[card].name


_NAMES: Final = names_in("Ironclad card", {card: CARDS[card] for card in STUDY_CARDS})
_ALL_NAMES: Final = names_in("card", {id: kind for id, kind in CARDS.items() if not kind.is_option})


def find_any_card(name: str) -> str:
    """Of any colour, but not upgraded."""
    return _ALL_NAMES.nearest(name) if "+" in name else _ALL_NAMES.find(name)


def spelled_card(name: str) -> str | None:
    """The id of the study's card with this whole name, whatever its case and spacing."""
    # The study's cards are not upgraded, and the matcher would pass over the sign.
    return None if "+" in name else _NAMES.exact(name)


def find_card(name: str) -> str:
    """The same, or an `UnknownNameError` that names the nearest card."""
    return spelled_card(name) or _NAMES.nearest(name)


def find_pair(names: str) -> Pair:
    """From two names with a comma between them."""
    first, comma, second = names.partition(",")
    if not comma:
        raise InputError(f"{names!r} must be two cards with a comma between, such as Bash,Strike")
    return find_card(first), find_card(second)
