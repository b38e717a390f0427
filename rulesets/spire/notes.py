"""What a player reads by pointing at something. The app and the prompts say the same."""

from typing import Final, NamedTuple

from rulesets.spire.cards.base import CARDS, card_name, card_text, new_card
from rulesets.spire.events import EVENTS
from rulesets.spire.fight_view import Card, Power
from rulesets.spire.monsters.base import MONSTERS
from rulesets.spire.narration import ENCOUNTER_NAMES
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.powers.base import POWERS
from rulesets.spire.relics.base import RELICS, SHOWS_DRAW_ORDER
from rulesets.spire.relics.recovery import USED_UP
from rulesets.spire.view import Option, Relic, View

# What a pick is for, where the name of its purpose does not say it.
PURPOSES: Final = {
    "obtain": "add to your deck",
    "to_hand": "take into your hand",
    "to_draw_top": "put on top of your draw pile",
    "to_draw_bottom": "put under your draw pile",
    "shuffle_in": "shuffle into your draw pile",
}


class Note(NamedTuple):
    title: str
    text: str

    def line(self) -> str:
        return f"{self.title}: {self.text}"


def name_of(id: str) -> str:
    """The name of a card, relic, potion, event, power or encounter."""
    for registry in (CARDS, RELICS, POTIONS, EVENTS, POWERS):
        if id in registry:
            return registry[id].name
    return ENCOUNTER_NAMES.get(id, id)


def monster_names(view: View) -> list[str]:
    """Those that share a name are numbered from the left."""
    names = [MONSTERS[each.id].name for each in view.fight.monsters] if view.fight else []
    return [
        name + f" {names[:at].count(name) + 1}" * (names.count(name) > 1)
        for at, name in enumerate(names)
    ]


def knows_draw_order(view: View) -> bool:
    return any(SHOWS_DRAW_ORDER in RELICS[relic.id].traits for relic in view.relics)


def card_note(card: Card) -> Note:
    return Note(card_name(card), card_text(card))


def relic_note(relic: Relic, label: str = "") -> Note:
    kind = RELICS[relic.id]
    counter = f" ({label}{relic.counter})" if relic.counter >= 0 else ""
    return Note(kind.name + (" (used)" if relic.counter == USED_UP else counter), kind.text)


def potion_note(view: View, id: str) -> Note:
    potency = POTIONS[id].potency
    for relic in view.relics:
        potency = RELICS[relic.id].potency(potency)
    return Note(POTIONS[id].name, POTIONS[id].text(potency))


def power_note(power: Power) -> Note:
    kind = POWERS[power.id]
    amount = f" {power.amount}" if kind.stacks else ""
    return Note(kind.name + amount, kind.text(power.amount, power.extra))


def outcome_notes(view: View, option: Option) -> list[Note]:
    """On the cards, relics and potions that an event's option names."""
    found = [card_note(option.card)] if option.card else []
    for outcome in option.outcomes:
        kind = outcome.kind.removeprefix("lose_") if outcome.id else ""
        if kind in ("card", "curse"):
            found.append(card_note(outcome.card or new_card(outcome.id)))
        elif kind == "relic":
            found.append(relic_note(Relic(outcome.id)))
        elif kind == "potion":
            found.append(potion_note(view, outcome.id))
    return list(dict.fromkeys(found))
