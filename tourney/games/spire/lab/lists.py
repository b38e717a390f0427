"""Decks, relics and potions as people type them: `5x Strike, Bash+` and `Anchor, Pen Nib (9)`."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Any, Final, NamedTuple

from rulesets.errors import InputError, name_key
from rulesets.spire.cards.base import CARDS, card_name
from rulesets.spire.fight_setup import MOST_CARDS, card_from_json, new_setup, relic_from_json
from rulesets.spire.fight_view import Card
from rulesets.spire.names import Names, names_in
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.relics.base import RELICS
from rulesets.spire.view import Relic

DECK_CARDS: Final = {id: kind for id, kind in CARDS.items() if not kind.is_option}
STARTER: Final = "starter"
NONE: Final = "none"

_LONGEST_ENTRY: Final = 100
_COUNT_BEFORE: Final = re.compile(r"([0-9]+)(?:\s*[*×]|\s*x\s|\s|x)\s*(?=\S)", re.IGNORECASE)
_COUNT_AFTER: Final = re.compile(r"(?:[*×]|(?<=[\s+)])x)\s*(-?[0-9]+)(?=\+?$)", re.IGNORECASE)
_UPGRADES: Final = re.compile(r"\+\s*([0-9]*)$")
_NOTE: Final = re.compile(r"\(([^()]*)\)")


class Vocabulary(NamedTuple):
    cards: Names
    relics: Names
    potions: Names
    anything: Names


@cache
def vocabulary(character: str) -> Vocabulary:
    """Of every colour. Where a name could mean several things, it means that character's."""
    return Vocabulary(
        names_in("card", DECK_CARDS, character),
        names_in("relic", RELICS, character),
        names_in("potion", POTIONS, character),
        names_in("card, relic or potion", {**DECK_CARDS, **RELICS, **POTIONS}, character),
    )


class Entry(NamedTuple):
    """One item of a list, such as `2x Bash+ (bottled)`."""

    text: str
    id: str
    copies: int
    plus: str  # "", "+" or "+3"
    notes: tuple[str, ...]

    def card(self) -> Card:
        data: dict[str, Any] = {"id": self.id + self.plus}
        for note in self.notes:
            if note == "bottled":
                data["bottled"] = True
            elif grown := re.fullmatch(r"grown\s*([0-9]+)", note):
                data["growth"] = int(grown[1])
            else:
                raise InputError(f"{self.text!r}: a card can be marked (bottled) or (grown 6)")
        return card_from_json(data)

    def relic(self) -> Relic:
        counter = "".join(self.notes)
        if self.plus or self.copies > 1 or not re.fullmatch("(-?[0-9]+)?", counter):
            raise InputError(f"{self.text!r}: write a relic alone, or with a counter: Pen Nib (9)")
        return relic_from_json({"id": self.id} | ({"counter": int(counter)} if counter else {}))

    def potion(self) -> str:
        if self.plus or self.notes:
            raise InputError(f"{self.text!r}: a potion has no upgrade or counter")
        return self.id


def items_of(text: str) -> list[str]:
    items = [each.strip() for each in re.split(r"[,;\r\n]", text) if each.strip()]
    if len(items) > MOST_CARDS:
        raise InputError(f"{len(items):,} items are too many for a list; the most is {MOST_CARDS}")
    return [] if [name_key(each) for each in items] == [NONE] else items


def read_entry(text: str, names: Names) -> Entry:
    if len(text) > _LONGEST_ENTRY:
        raise InputError(f"{text[:30] + '…'!r} is too long for one {names.what}; use commas")
    notes = tuple(name_key(each) for each in _NOTE.findall(text))
    name, copies = _NOTE.sub(" ", text).strip(), 1
    if count := _COUNT_AFTER.search(name) or _COUNT_BEFORE.match(name):
        name, copies = name[: count.start()].strip() + name[count.end() :], int(count[1])
    if not 1 <= copies <= MOST_CARDS:
        raise InputError(f"{text!r}: the number of copies must be from 1 to {MOST_CARDS}")
    plus = ""
    if upgrades := _UPGRADES.search(name):
        name, plus = name[: upgrades.start()], f"+{upgrades[1]}"
    # The matcher ignores punctuation, and would take `Bash++` or `Strike*` for a plain card.
    if re.search(r"[+*×()]", name):
        raise InputError(f"cannot read {text!r}; write cards as in Strike*5, Bash+, Searing Blow+3")
    return Entry(text, names.find(name.strip()), copies, plus, notes)


def read_deck(text: str, ascension: int, character: str) -> tuple[Card, ...]:
    deck: list[Card] = []
    for item in items_of(text):
        if name_key(item) in (STARTER, f"{STARTER} deck"):
            deck += new_setup("Cultist", ascension, character).deck
        else:
            entry = read_entry(item, vocabulary(character).cards)
            deck += [entry.card()] * entry.copies
    return tuple(deck)


def read_relics(text: str, character: str) -> tuple[Relic, ...]:
    names = vocabulary(character).relics
    return tuple(read_entry(item, names).relic() for item in items_of(text))


def read_potions(text: str, character: str) -> list[str]:
    entries = [read_entry(item, vocabulary(character).potions) for item in items_of(text)]
    return [entry.potion() for entry in entries for _ in range(entry.copies)]


def name_to_type(id: str, character: str) -> str:
    """The card's name, or its id where the name means another card: a Strike of another colour."""
    name = CARDS[id].name
    return name if vocabulary(character).cards.exact(name) == id else id


def card_text(card: Card, character: str) -> str:
    return (
        name_to_type(card.id, character)
        + card_name(card).removeprefix(CARDS[card.id].name)
        + " (bottled)" * card.bottled
        + f" (grown {card.growth})" * bool(card.growth)
    )


def relic_text(relic: Relic) -> str:
    kind = RELICS[relic.id]
    return kind.name if relic.counter == kind.counter else f"{kind.name} ({relic.counter})"


def listed(names: Iterable[str]) -> str:
    """As the readers above take it."""
    counted = [name + f"*{copies}" * (copies > 1) for name, copies in Counter(names).items()]
    return ", ".join(counted) or NONE


def deck_text(deck: Iterable[Card], character: str) -> str:
    return listed(card_text(card, character) for card in deck)


def relics_text(relics: Iterable[Relic]) -> str:
    return listed(map(relic_text, relics))


def potions_text(potions: Iterable[str | None]) -> str:
    return listed(POTIONS[id].name for id in potions if id)
