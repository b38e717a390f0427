"""The deck and the relics on each floor, as far as a history gives them without its seed.

A file lists only those at the end. So each floor's logged changes are undone in turn, back to the
latest change that the game does not log.
"""

from collections.abc import Iterable
from typing import Final, NamedTuple

from rulesets.spire.cards.base import CARDS, new_card
from rulesets.spire.fight_view import Card
from rulesets.spire.relics.base import RELICS
from rulesets.spire.relics.recovery import USED_UP
from rulesets.spire.relics.run_base import Replacement
from rulesets.spire.view import Relic
from tourney.games.spire.histories.history import (
    BOWL,
    LESSON_LEARNED,
    SKIPPED,
    History,
    LoggedFloor,
)

# Gaining one of these changes the deck, and the file does not say how.
_UNLOGGED: Final = frozenset(
    {"Astrolabe", "Calling Bell", "DollysMirror", "Empty Cage", "Necronomicon"}
    | {"Pandora's Box", "Tiny House", "War Paint", "Whetstone"}
)
_LAMENTED_FIGHTS: Final = 3


class Holdings(NamedTuple):
    deck: tuple[Card, ...]
    relics: tuple[Relic, ...]


class _UnknownError(Exception):
    """The file does not say what was held before this floor."""


def card_of(text: str) -> Card:
    id, _, upgrades = text.partition("+")
    if id not in CARDS:  # a mod's, which was gone by the end
        raise _UnknownError
    return new_card(id, int(upgrades or 0))


def holdings_by_floor(history: History) -> dict[int, Holdings]:
    """On leaving each floor. The last floor is always among them."""
    deck, relics = list(map(card_of, history.file.master_deck)), list(history.file.relics)
    found = {}
    for floor in reversed(history.floors):
        counted = tuple(Relic(id, _counter(history, id, floor.number)) for id in relics)
        found[floor.number] = Holdings(tuple(deck), counted)
        try:
            _undo_relics(floor, relics, deck)
            _undo_cards(history, floor, deck)
        except _UnknownError:
            break
    return found


def _counter(history: History, relic: str, number: int) -> int:
    """Of the counters that change a fight, a file gives these two."""
    so_far = history.floors[: number + 1]
    if relic == "Girya":
        return sum(bool(each.campfire and each.campfire.key == "LIFT") for each in so_far)
    if relic == "NeowsBlessing":
        return max(_LAMENTED_FIGHTS - sum(len(each.fights) for each in so_far), 0) or USED_UP
    return RELICS[relic].counter


def _undo_relics(floor: LoggedFloor, relics: list[str], deck: list[Card]) -> None:
    gained = [*floor.relics, *(each for each in floor.purchases if each in RELICS)]
    gained += [each for event in floor.events for each in event.relics_obtained]
    gained += [floor.boss_relics.picked] if floor.boss_relics else []
    may_have_cursed = (floor.room == "chest" and "Cursed Key" in relics) or (
        floor.name == "Writhing Mass" and any(card.id == "Parasite" for card in deck)
    )
    if may_have_cursed or not _UNLOGGED.isdisjoint(gained):
        raise _UnknownError
    relics[:] = [each for each in relics if each not in gained]
    relics += [each for event in floor.events for each in event.relics_lost]
    kinds = [RELICS.get(id) for id in gained]
    relics += [kind.starter for kind in kinds if isinstance(kind, Replacement)]


def _undo_cards(history: History, floor: LoggedFloor, deck: list[Card]) -> None:
    gained = [offer.picked for offer in floor.offers if offer.picked not in (SKIPPED, BOWL)]
    gained += [each for each in floor.purchases if each.partition("+")[0] in CARDS]
    lost, upgraded = list(floor.purged), list(floor.lessons)
    if floor.fights and not history.is_detailed and _may_have_learned(history, floor):
        raise _UnknownError
    if (fire := floor.campfire) and fire.data:
        lost += [fire.data] * (fire.key == "PURGE")
        upgraded += [fire.data] * (fire.key == "SMITH")
    for event in floor.events:
        if event.event_name == "Vampires" and event.cards_obtained:  # they take the Strikes
            raise _UnknownError
        gained += event.cards_obtained
        upgraded += event.cards_upgraded
        for text in (*event.cards_removed, *event.cards_transformed):
            if "+" not in text and _may_be_upgraded(history.floors[: floor.number], text):
                raise _UnknownError
            lost.append(text)
    for text in upgraded:
        place = _place(deck, text, 1)
        deck[place] = new_card(deck[place].id, deck[place].upgrades - 1)
    for text in gained:
        del deck[_place(deck, text)]
    deck[:0] = map(card_of, lost)


def _may_have_learned(history: History, floor: LoggedFloor) -> bool:
    """Whether Lesson Learned, which upgrades cards, may have been in the deck by then."""
    later = history.floors[floor.number :]
    held = [*history.file.master_deck, *(card for each in later for card in each.purged)]
    for event in (event for each in later for event in each.events):
        held += event.cards_removed + event.cards_transformed
    gained = [
        card for each in later for card in (*each.purchases, *(o.picked for o in each.offers))
    ]
    return sum(LESSON_LEARNED in card for card in held) > sum(LESSON_LEARNED in c for c in gained)


def _may_be_upgraded(earlier: Iterable[LoggedFloor], id: str) -> bool:
    """An event names the card that it takes, but mostly not its upgrades."""
    return any(
        (floor.campfire is not None and floor.campfire.data == id)
        or id in floor.lessons
        or any(id in event.cards_upgraded for event in floor.events)
        or f"{id}+1" in (*floor.purchases, *(offer.picked for offer in floor.offers))
        for floor in earlier
    )


def _place(deck: list[Card], text: str, more: int = 0) -> int:
    """Of that card with `more` upgrades, or else with further ones, which a file may leave out."""
    id, upgrades = card_of(text)[:2]
    fitting = [
        (card.upgrades, -place)
        for place, card in enumerate(deck)
        if card.id == id and card.upgrades >= upgrades + more
    ]
    if not fitting:
        raise _UnknownError
    return -min(fitting)[1]
