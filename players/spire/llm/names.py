"""What a model sees cards called: their names, or codes that last for one run."""

import re
from collections.abc import Iterable
from copy import copy
from typing import Final

from rulesets.rng import Rng
from rulesets.spire.cards.base import CARDS, card_name
from rulesets.spire.characters.base import IRONCLAD
from rulesets.spire.characters.owners import found_by
from rulesets.spire.fight_view import Card
from rulesets.spire.view import View

# Some rules look for this word in a card's name, so a code must show whether it is there.
_FAMILY: Final = "Strike"
# Powers that are named after their cards, but not in full.
_SHORTENED: Final = {
    "Sadistic": "Sadistic Nature",
    "Bias": "Biased Cognition",
    "Blasphemer": "Blasphemy",
    "Choked": "Choke",
    "Deva": "Deva Form",
    "Electro": "Electrodynamics",
    "Heatsink": "Heatsinks",
    "Hello": "Hello World",
    "Phantasmal": "Phantasmal Killer",
    "Repair": "Self Repair",
    "Thousand Cuts": "A Thousand Cuts",
}
# These hold a card's name and have nothing to do with the card.
_UNRELATED: Final = (
    *("Shelled Parasite", "Mark of Pain", "Flex Potion"),
    *("Distilled Chaos", "Essence of Darkness", "Fusion Hammer", "Runic Capacitor"),
)

_IRONCLAD_CARDS: Final = found_by(IRONCLAD, CARDS)
_IRONCLAD_NAMES: Final = sorted({kind.name for kind in _IRONCLAD_CARDS.values()})
# His come first, so that his codes do not depend on the others' cards. An option is no card.
_ALL_NAMES: Final = _IRONCLAD_NAMES + sorted(
    {kind.name for kind in CARDS.values() if not kind.is_option}.difference(_IRONCLAD_NAMES)
)


def _pattern(names: Iterable[str]) -> re.Pattern[str]:
    shortened = [short for short, name in _SHORTENED.items() if name in names]
    longest_first = sorted([*names, *shortened, *_UNRELATED], key=len, reverse=True)
    return re.compile(
        rf"\b(?=[A-Z])({'|'.join(map(re.escape, longest_first))})(?:e?s)?(?![A-Za-z])"
    )


_IRONCLAD_NAME: Final = _pattern(_IRONCLAD_NAMES)
_ANY_NAME: Final = _pattern(_ALL_NAMES)


def has_other_colours(view: View) -> bool:
    """Whether cards that the Ironclad does not usually find can turn up."""
    return (
        view.character != IRONCLAD
        or any(relic.id == "PrismaticShard" for relic in view.relics)
        or any(card.id not in _IRONCLAD_CARDS for card in view.deck)
    )


class CardNames:
    """It knows the Ironclad's cards, and `at` gives one that knows all that a view can hold."""

    def __init__(self, rng: Rng | None = None) -> None:
        """With `rng`, names are hidden. It is left as it was, so a player's parts all agree."""
        self._codes = {} if rng is None else _codes(rng.clone())
        self._names, self._name = _IRONCLAD_NAMES, _IRONCLAD_NAME

    def at(self, view: View) -> "CardNames":
        """A word such as Buffer is a card's name only where that card can turn up."""
        names = copy(self)
        names._names, names._name = (
            (_ALL_NAMES, _ANY_NAME)
            if has_other_colours(view)
            else (_IRONCLAD_NAMES, _IRONCLAD_NAME)
        )
        return names

    def shown(self, text: str) -> str:
        if not self._codes:
            return text
        return self._name.sub(lambda found: self._codes.get(found[1], found[0]), text)

    def of(self, card: Card) -> str:
        return self.shown(card_name(card))

    def every(self) -> list[str]:
        return [self._codes.get(name, name) for name in self._names]


def _codes(rng: Rng) -> dict[str, str]:
    numbers = list(range(100, 1000))
    rng.shuffle(numbers)
    codes = {name: f"C{number}" for name, number in zip(_ALL_NAMES, numbers, strict=False)}
    for name in {kind.name for kind in CARDS.values() if kind.strike} - {_FAMILY}:
        codes[name] += f"-{codes[_FAMILY]}"
    return codes | {short: codes[name] for short, name in _SHORTENED.items()}
