"""The pools that random cards come from, as ids in alphabetical order."""

from functools import cache
from typing import Final

from rulesets.spire.cards.base import CARDS, CURSE, STATUS

ANY_COLOUR: Final = "any"  # every character's cards, and the colorless ones

_FOUND_RARITIES: Final = ("common", "uncommon", "rare", "curse")


@cache
def pool(colour: str, rarity: str = "", type: str = "") -> tuple[str, ...]:
    """The cards that rewards, shops and transforms can give. `colour` may be `ANY_COLOUR`."""
    return tuple(
        sorted(
            [
                kind.id
                for kind in CARDS.values()
                if (kind.type != CURSE if colour == ANY_COLOUR else kind.colour == colour)
                and kind.rarity in _FOUND_RARITIES
                and kind.type != STATUS
                and rarity in ("", kind.rarity)
                and type in ("", kind.type)
            ]
        )
    )


@cache
def combat_pool(colour: str, type: str = "") -> tuple[str, ...]:
    """The cards that can be made during a fight. The hero's own have `hero.colour`."""
    return tuple([id for id in pool(colour, "", type) if not CARDS[id].heals])
