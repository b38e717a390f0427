"""The lines of a prompt that explain its cards, and the keywords that they use."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Final

from players.spire.llm.mechanics import OWN_KEYWORDS
from players.spire.llm.names import CardNames
from rulesets.spire.cards.base import CARDS, card_text
from rulesets.spire.cards.keywords import KEYWORDS, keywords_in
from rulesets.spire.fight_view import UNPLAYABLE, X_COST, Card, Power
from rulesets.spire.notes import outcome_notes, power_note
from rulesets.spire.powers.base import POWERS
from rulesets.spire.view import View

# The rules explain these, or the word does.
_KNOWN: Final = ("Block", "Upgrade", "Unplayable")
_MECHANICS: Final = {word for words in OWN_KEYWORDS.values() for word in words}
_POWERS_BY_NAME: Final = {kind.name: kind for kind in POWERS.values() if kind.name not in KEYWORDS}
_GIVEN_POWER: Final = re.compile(rf"(?:(\d+)|[Gg]ain) ({'|'.join(_POWERS_BY_NAME)})\b")


def card_entry(card: Card, names: CardNames, text: str = "") -> str:
    """`text` replaces the printed one."""
    if CARDS[card.id].is_option:
        return f"{names.of(card)}: {card_text(card)}"
    cost = {X_COST: ", cost X", UNPLAYABLE: ""}.get(card.turn_cost, f", cost {card.turn_cost}")
    cost = ", free this time" if card.free else cost
    mark = ", retained this turn" * card.retained
    return f"{names.of(card)} ({CARDS[card.id].type}{cost}{mark}): {text or card_text(card)}"


def card_entries(cards: Iterable[Card], names: CardNames) -> list[str]:
    """Each kind once, at its lasting cost, so that the list seldom changes during a fight."""
    lasting = {
        Card(card.id, card.upgrades, card.cost, card.cost, growth=card.growth) for card in cards
    }
    return sorted({card_entry(card, names) for card in lasting})


def mentioned_entries(view: View) -> list[str]:
    """For what an event's options name."""
    events = [option for option in view.options if option.kind == "event"]
    return list(dict.fromkeys(note.line() for each in events for note in outcome_notes(view, each)))


def keyword_entries(entries: Iterable[str], character: str) -> list[str]:
    """For the keywords that these entries use, and the powers that they give."""
    found = {keyword for entry in entries for keyword in _keywords_of(entry)}
    return sorted(each for each in found if each.partition(":")[0] not in OWN_KEYWORDS[character])


@lru_cache(maxsize=4096)
def _keywords_of(entry: str) -> tuple[str, ...]:
    text = entry.partition(": ")[2]
    words = [word for word in keywords_in(text) if word not in _KNOWN]
    # One of another character's words may be explained by the next, as Mantra is by Divinity.
    words += [each for word in words for each in keywords_in(KEYWORDS[word]) if each in _MECHANICS]
    found = [f"{word}: {KEYWORDS[word]}" for word in words]
    for amount, name in _GIVEN_POWER.findall(text):
        found.append(power_note(Power(_POWERS_BY_NAME[name].id, int(amount or 1))).line())
    return tuple(found)
