"""What a model sees cards called: their names, or codes that last for one run."""

import re
from typing import Final

from rulesets.rng import Rng
from rulesets.spire.cards.base import CARDS, card_name
from rulesets.spire.characters.base import IRONCLAD
from rulesets.spire.characters.owners import found_by
from rulesets.spire.fight_view import Card

# Some rules look for this word in a card's name, so a code must show whether it is there.
_FAMILY: Final = "Strike"
# A power that is named after its card, but not in full.
_SHORTENED: Final = {"Sadistic": "Sadistic Nature"}
# These hold a card's name and have nothing to do with the card.
_UNRELATED: Final = ("Shelled Parasite", "Mark of Pain", "Flex Potion")

_NAMES: Final = sorted({kind.name for kind in found_by(IRONCLAD, CARDS).values()})
_LONGEST_FIRST: Final = sorted([*_NAMES, *_SHORTENED, *_UNRELATED], key=len, reverse=True)
_NAME: Final = re.compile(
    rf"\b(?=[A-Z])({'|'.join(map(re.escape, _LONGEST_FIRST))})(?:e?s)?(?![A-Za-z])"
)


class CardNames:
    def __init__(self, rng: Rng | None = None) -> None:
        """With `rng`, names are hidden. It is left as it was, so a player's parts all agree."""
        self._codes = {} if rng is None else _codes(rng.clone())

    def shown(self, text: str) -> str:
        if not self._codes:
            return text
        return _NAME.sub(lambda found: self._codes.get(found[1], found[0]), text)

    def of(self, card: Card) -> str:
        return self.shown(card_name(card))

    def every(self) -> list[str]:
        return [self._codes.get(name, name) for name in _NAMES]


def _codes(rng: Rng) -> dict[str, str]:
    numbers = list(range(100, 1000))
    rng.shuffle(numbers)
    codes = {name: f"C{number}" for name, number in zip(_NAMES, numbers, strict=False)}
    for kind in found_by(IRONCLAD, CARDS).values():
        if kind.strike and kind.name != _FAMILY:
            codes[kind.name] += f"-{codes[_FAMILY]}"
    return codes | {short: codes[name] for short, name in _SHORTENED.items()}
