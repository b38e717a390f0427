"""What a person reads by pointing at something: a line for each card, relic, potion or power."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Final

from players.spire.llm.names import CardNames
from rulesets.spire.cards.base import CARDS, card_text, new_card
from rulesets.spire.cards.keywords import KEYWORDS, keywords_in
from rulesets.spire.fight_view import UNPLAYABLE, X_COST, Card, Power
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.powers.base import POWERS
from rulesets.spire.relics.base import RELICS
from rulesets.spire.relics.recovery import USED_UP
from rulesets.spire.view import Relic, View

# The rules explain these, or the word does.
_KNOWN: Final = ("Block", "Upgrade", "Unplayable")
_POWERS_BY_NAME: Final = {kind.name: kind for kind in POWERS.values() if kind.name not in KEYWORDS}
_GIVEN_POWER: Final = re.compile(rf"(?:(\d+)|[Gg]ain) ({'|'.join(_POWERS_BY_NAME)})\b")


def card_entry(card: Card, names: CardNames, text: str = "") -> str:
    """`text` replaces the printed one."""
    cost = {X_COST: ", cost X", UNPLAYABLE: ""}.get(card.turn_cost, f", cost {card.turn_cost}")
    cost = ", free this time" if card.free else cost
    return f"{names.of(card)} ({CARDS[card.id].type}{cost}): {text or card_text(card)}"


def card_entries(cards: Iterable[Card], names: CardNames) -> list[str]:
    """Each kind once, at its lasting cost, so that the list seldom changes during a fight."""
    lasting = {
        Card(card.id, card.upgrades, card.cost, card.cost, growth=card.growth) for card in cards
    }
    return sorted({card_entry(card, names) for card in lasting})


def relic_entry(relic: Relic) -> str:
    kind = RELICS[relic.id]
    counter = f" (counter {relic.counter})" if relic.counter >= 0 else ""
    return f"{kind.name}{' (used up)' if relic.counter == USED_UP else counter}: {kind.text}"


def potion_entry(view: View, id: str) -> str:
    potency = POTIONS[id].potency
    for relic in view.relics:
        potency = RELICS[relic.id].potency(potency)
    return f"{POTIONS[id].name}: {POTIONS[id].text(potency)}"


def power_entry(power: Power) -> str:
    kind = POWERS[power.id]
    amount = f" {power.amount}" if kind.stacks else ""
    return f"{kind.name}{amount}: {kind.text(power.amount, power.extra)}"


def mentioned_entries(view: View) -> list[str]:
    """For what an event's options name."""
    plain = CardNames()
    entries = []
    for option in view.options:
        if option.kind == "event" and option.card:
            entries.append(card_entry(option.card, plain))
        for outcome in option.outcomes:
            kind = outcome.kind.removeprefix("lose_") if outcome.id else ""
            if kind in ("card", "curse"):
                entries.append(card_entry(outcome.card or new_card(outcome.id), plain))
            elif kind == "relic":
                entries.append(relic_entry(Relic(outcome.id)))
            elif kind == "potion":
                entries.append(potion_entry(view, outcome.id))
    return list(dict.fromkeys(entries))


def keyword_entries(entries: Iterable[str]) -> list[str]:
    """For the keywords that these entries use, and the powers that they give."""
    return sorted({keyword for entry in entries for keyword in _keywords_of(entry)})


@lru_cache(maxsize=4096)
def _keywords_of(entry: str) -> tuple[str, ...]:
    text = entry.partition(": ")[2]
    found = [f"{word}: {KEYWORDS[word]}" for word in keywords_in(text) if word not in _KNOWN]
    for amount, name in _GIVEN_POWER.findall(text):
        found.append(power_entry(Power(_POWERS_BY_NAME[name].id, int(amount or 1))))
    return tuple(found)
