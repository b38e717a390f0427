"""How far an event has gone and what it has rolled, which the mod tells only in button texts."""

import re
from collections.abc import Callable, Sequence
from typing import Final

from rulesets.spire.cards.base import CARDS
from rulesets.spire.characters.base import IRONCLAD
from rulesets.spire.characters.owners import owner_of
from rulesets.spire.luck.profile import NOTE
from rulesets.spire.run.deck import type_of
from rulesets.spire.view import Option, View, Visit
from tourney.games.spire.realgame.ids import Ids
from tourney.games.spire.realgame.link import Message

MATCH_AND_KEEP: Final = "Match and Keep!"

_PLACES: Final = 12
# A button reads "[Label] What it does", with wide brackets in some languages.
_BUTTON: Final = re.compile(r"\s*[\[\u3010\uff3b](.*?)[\]\u3011\uff3d](.*)", re.DOTALL)
_TURNS_THE_PAGE: Final = ("Search", "Reach", "Read", "Take")
# The body bears the marks of whatever killed it.
_ENEMY_BY_MARK: Final = {
    "flames": "3 Sentries",
    "horned": "Gremlin Nob",
    "claws": "Lagavulin Event",
}


def after_option(view: View, option: Option) -> Visit:
    visit = view.visit
    if view.event == MATCH_AND_KEEP:
        page = visit.page + len(visit.numbers) % 2
        return visit._replace(page=page, numbers=(*visit.numbers, option.amount - 1))
    if view.event == "Knowing Skull":
        return visit._replace(ids=(*visit.ids, option.id))
    return visit._replace(page=visit.page + (option.id in _TURNS_THE_PAGE))


class Clues:
    """An event's screen, with the view of the decision before it."""

    def __init__(self, message: Message, view: View, before: View | None, ids: Ids) -> None:
        self.message = message
        self.view = view
        self.before = before
        self.ids = ids
        self._buttons = message.shown.get("options", [])
        self.texts = [str(button["text"]) for button in self._buttons]

    def visit(self) -> Visit:
        read = _READERS.get(self.view.event)
        return read(self) if read else self.view.visit

    def numbers(self, button: int) -> list[int]:
        return [int(each) for each in re.findall(r"\d+", "".join(self.texts[button : button + 1]))]

    def named(self, button: int, listing: str, in_label: bool = False) -> list[int]:
        """The places, in one of the message's own lists, of the thing that a button names.

        Both are in the game's language, whichever that is. The label and the text after it are
        never searched together, since a label such as "[Strike]" can be a card's name too.
        """
        if button >= len(self.texts) or self._buttons[button].get("disabled"):
            return []
        parts = _BUTTON.match(self.texts[button])
        text = parts[1 if in_label else 2] if parts else self.texts[button]
        names = [data.get("name", "") for data in self.message.state[listing]]
        longest = max((name for name in names if name in text), key=len, default="")
        return [place for place, name in enumerate(names) if longest and name == longest]

    def card_named(self, button: int) -> int:
        """Its place in our deck, or -1. Among copies, one that is not bottled is meant."""
        uids, deck = [place + 1 for place in self.named(button, "deck")], self.view.deck
        places = [place for place, card in enumerate(deck) if card.uid in uids]
        return min(places, key=lambda place: deck[place].bottled, default=-1)


def _second_page_if(condition: bool, clues: Clues) -> Visit:
    return clues.view.visit._replace(page=int(condition))


def _dead_adventurer(clues: Clues) -> Visit:
    view, before, visit = clues.view, clues.before, clues.view.visit
    if not visit.ids:
        body = clues.message.shown.get("body_text", "")
        enemies = [enemy for mark, enemy in _ENEMY_BY_MARK.items() if mark in body]
        return visit._replace(ids=tuple(enemies[:1]))
    if before is None or len(visit.ids) > visit.page:
        return visit
    found_relic = len(view.relics) > len(before.relics)
    find = "relic" if found_relic else "gold" if view.gold > before.gold else "nothing"
    return visit._replace(ids=(*visit.ids, find))


def _falling(clues: Clues) -> Visit:
    places = [clues.card_named(button) for button in range(3)]
    deck = clues.view.deck
    fitting = [
        place if place >= 0 and type_of(deck[place]) == card_type else -1
        for place, card_type in zip(places, ("skill", "power", "attack"), strict=True)
    ]
    return clues.view.visit._replace(numbers=tuple(fitting))


def _nloth(clues: Clues) -> Visit:
    relics = clues.message.state["relics"]
    named = [clues.named(button, "relics", in_label=True) for button in range(2)]
    ids = [clues.ids.find("relic", relics[places[0]]["id"]) if places else "" for places in named]
    return clues.view.visit._replace(ids=tuple(id or "" for id in ids))


def _we_meet_again(clues: Clues) -> Visit:
    slots = clues.named(0, "potions")
    potion = clues.view.potions[slots[0]] if slots else None
    numbers = (max(clues.numbers(1), default=50), clues.card_named(2))
    return clues.view.visit._replace(ids=(potion or "",), numbers=numbers)


def card_of_note(message: Message) -> tuple[str, ...]:
    """What A Note For Yourself holds, if its first button names a card that we know."""
    text = "".join(str(button["text"]) for button in message.shown.get("options", [])[:1])
    named = [id for id, kind in CARDS.items() if kind.name in text]
    ids = sorted(named, key=lambda id: (-len(CARDS[id].name), owner_of(id) != IRONCLAD))[:1]
    return tuple(id + "+" * (f"{CARDS[id].name}+" in text) for id in ids)


def _match_and_keep(clues: Clues) -> Visit:
    """The choices are the cards that can be turned: `cardN` if never seen, and else the id."""
    choices, visit = clues.message.choices, clues.view.visit
    missing = _PLACES - len(choices)
    unseen = [int(each[4:]) for each in choices if re.fullmatch(r"card\d+", each)]
    turned: Sequence[int] = visit.numbers[:missing]
    if len(turned) != missing:
        turned = [place for place in range(_PLACES) if place not in unseen][:missing]
    seen = list(visit.ids or ("",) * _PLACES)
    for place, choice in zip((p for p in range(_PLACES) if p not in turned), choices, strict=False):
        if not re.fullmatch(r"card\d+", choice):
            seen[place] = Ids().find("card", choice) or ""
    return visit._replace(ids=tuple(seen) if any(seen) else (), numbers=tuple(turned))


_READERS: Final[dict[str, Callable[[Clues], Visit]]] = {
    "Colosseum": lambda clues: _second_page_if(len(clues.texts) == 2, clues),
    "Golden Idol": lambda clues: _second_page_if(len(clues.texts) == 3, clues),
    # Leaving is free at first, and later has a price.
    "Cursed Tome": lambda clues: _second_page_if(bool(clues.numbers(1)), clues),
    "World of Goop": lambda clues: clues.view.visit._replace(numbers=tuple(clues.numbers(1)[:1])),
    "Designer": lambda clues: clues.view.visit._replace(
        numbers=(int(2 in clues.numbers(0)), int(2 in clues.numbers(1)))
    ),
    "Dead Adventurer": _dead_adventurer,
    "Falling": _falling,
    "N'loth": _nloth,
    NOTE: lambda clues: clues.view.visit._replace(ids=card_of_note(clues.message)),
    "WeMeetAgain": _we_meet_again,
    MATCH_AND_KEEP: _match_and_keep,
}
