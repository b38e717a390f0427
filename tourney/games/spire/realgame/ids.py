"""The game's cards, relics, potions and powers as our records, matched by id."""

from collections.abc import Iterable
from typing import Final

from rulesets.spire.cards.base import CARDS, new_card
from rulesets.spire.characters.silent.powers import NIGHTMARE, WRAITH_FORM
from rulesets.spire.events import EVENTS
from rulesets.spire.fight.orbs import ORBS
from rulesets.spire.fight.terms import DARK
from rulesets.spire.fight_view import Card, Orb, Power
from rulesets.spire.monsters.base import MONSTERS
from rulesets.spire.names import letters, names_in
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.powers.base import POWERS
from rulesets.spire.relics.base import RELICS
from rulesets.spire.relics.recovery import USED_UP
from rulesets.spire.view import NO_COUNTER, Relic
from tourney.games.spire.realgame.link import Json

_KNOWN: Final = {
    "card": names_in("card", CARDS),
    "relic": names_in("relic", RELICS),
    "potion": names_in("potion", POTIONS),
    "power": names_in("power", POWERS),
    "monster": names_in("monster", MONSTERS),
    "event": names_in("event", EVENTS),
}
_EMPTY_SLOT: Final = "potionslot"
# The game gives one counter to whatever relic is spent or armed. Most of ours then count 0.
_WHEN_USED_UP: Final = {"Ancient Tea Set": 1, "Lizard Tail": USED_UP, "MawBank": USED_UP}
_BOMB: Final = "TheBomb"
_GROW_FOR_THE_RUN: Final = ("RitualDagger", "Genetic Algorithm")
_EMPTY_ORB_SLOT: Final = "Empty"


class Ids:
    """Reads the things in one message. What the rules lack is left out, and listed in `unknown`."""

    def __init__(self) -> None:
        self.unknown: list[str] = []

    def find(self, what: str, id: str) -> str | None:
        found = _KNOWN[what].exact(id)
        if found is None and letters(id) != _EMPTY_SLOT:
            self.unknown.append(f"{what} {id!r}")
        return found

    def card(self, data: Json) -> Card | None:
        """With its printed cost."""
        id = self.find("card", data["id"])
        if id is None:
            return None
        card = new_card(id, data.get("upgrades", 0))
        if id in _GROW_FOR_THE_RUN and data.get("misc"):
            printed = CARDS[id].damage(card) or CARDS[id].block(card)
            return card._replace(growth=data["misc"] - printed)
        return card

    def orbs(self, slots: Iterable[Json]) -> tuple[Orb, ...]:
        orbs = []
        for data in slots:
            id = data.get("id") or _EMPTY_ORB_SLOT
            if id in ORBS:
                orbs.append(Orb(id, data["evoke_amount"] if id == DARK else 0))
            elif id != _EMPTY_ORB_SLOT:
                self.unknown.append(f"orb {id!r}")
        return tuple(orbs)

    def relics(self, listed: Iterable[Json]) -> tuple[Relic, ...]:
        relics = {}
        for data in listed:
            if id := self.find("relic", data["id"]):
                counter = data.get("counter", NO_COUNTER)
                if counter == USED_UP:
                    counter = _WHEN_USED_UP.get(id, 0)
                relics[id] = Relic(id, RELICS[id].counter if counter == NO_COUNTER else counter)
        return tuple(relics.values())

    def powers(self, listed: Iterable[Json]) -> tuple[Power, ...]:
        powers: dict[str, Power] = {}
        for data in with_our_amounts(listed):
            name, amount = data["id"], data.get("amount", 1)
            if name.startswith(_BOMB):  # its serial number runs on through the whole session
                name = f"{_BOMB}{sum(id.startswith(_BOMB) for id in powers)}"
            if amount == 0 and not _KNOWN["power"].exact(name):
                continue
            if id := self.find("power", name):
                extra = data.get("damage") or data.get("misc") or data.get("just_applied", 0)
                powers[id] = Power(id, amount if POWERS[id].stacks else 1, int(extra))
        return tuple(powers.values())


def with_our_amounts(powers: Iterable[Json]) -> list[Json]:
    """The game lists each Nightmare apart, and shows Wraith Form as negative."""
    ours: list[Json] = []
    for data in powers:
        if data["id"] == NIGHTMARE and (same := [each for each in ours if each["id"] == NIGHTMARE]):
            same[0]["amount"] += data["amount"]
        else:
            ours.append(
                data | ({"amount": abs(data["amount"])} if data["id"] == WRAITH_FORM else {})
            )
    return ours
