"""A change to the hero, which is played on the same luck as the hero without it."""

from typing import Final, NamedTuple

from rulesets.errors import InputError
from rulesets.spire.cards.base import CARDS, can_upgrade, new_card
from rulesets.spire.fight_setup import MOST_CARDS, Setup
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.relics.base import RELICS
from tourney.games.spire.lab import lists
from tourney.games.spire.lab.lists import Entry

VERBS: Final = ("add", "remove", "upgrade")


class Change(NamedTuple):
    verb: str
    what: str  # a card, a relic or a potion, or several with & between

    def made_to(self, setup: Setup) -> tuple[str, Setup]:
        """Its label, such as "add Inflame", and the changed setup."""
        names = []
        vocabulary = lists.vocabulary(setup.character)
        known = vocabulary.cards if self.verb == "upgrade" else vocabulary.anything
        for item in lists.items_of(self.what.replace("&", ",")):
            entry = lists.read_entry(item, known)
            if len(setup.deck) > MOST_CARDS:
                break  # it is refused when it is checked
            for _ in range(entry.copies):
                name, setup = (_add if self.verb == "add" else self._take)(entry, setup)
                names.append(name)
        if not names:
            raise InputError(f"name a card to {self.verb}")
        return f"{self.verb} {lists.listed(names).replace(', ', ' & ')}", setup

    def _take(self, entry: Entry, setup: Setup) -> tuple[str, Setup]:
        if entry.id in CARDS:
            at = _place_of(entry, setup, self.verb == "upgrade")
            card = setup.deck[at]
            better = new_card(card.id, card.upgrades + 1)
            better = better._replace(growth=card.growth, bottled=card.bottled)
            deck = (*setup.deck[:at], *[better] * (self.verb == "upgrade"), *setup.deck[at + 1 :])
            return lists.card_text(card, setup.character), setup._replace(deck=deck)
        name = lists.vocabulary(setup.character).anything.shown[entry.id]
        if entry.id in setup.potions:
            potions = list(setup.potions)
            potions[potions.index(entry.id)] = None
            return name, setup._replace(potions=tuple(potions))
        if entry.id not in dict(setup.relics):
            raise InputError(f"there is no {name} to remove")
        _refuse_if_only_picked_up(entry.id)
        return name, setup._replace(relics=tuple(r for r in setup.relics if r.id != entry.id))


def changes_in(verb: str, text: str) -> list[Change]:
    """Commas set alternatives apart. An empty text is one change, which is refused when made."""
    return [Change(verb, each) for each in lists.items_of(text) or [""]]


def _add(entry: Entry, setup: Setup) -> tuple[str, Setup]:
    if entry.id in CARDS:
        card = entry.card()
        return lists.card_text(card, setup.character), setup._replace(deck=(*setup.deck, card))
    if entry.id in RELICS:
        _refuse_if_only_picked_up(entry.id)
        relic = entry.relic()
        return lists.relic_text(relic), setup._replace(relics=(*setup.relics, relic))
    potions, name = list(setup.potions), POTIONS[entry.potion()].name
    if None not in potions:
        raise InputError(f"there is no free potion slot for {name}")
    potions[potions.index(None)] = entry.id
    return name, setup._replace(potions=tuple(potions))


def _place_of(entry: Entry, setup: Setup, to_upgrade: bool) -> int:
    """Of the last copy that fits best, so that the other copies keep their luck.

    Without a `+` any copy fits, and the least upgraded is taken. `Bash+` names the card to upgrade
    as well as `Bash` does, where the deck has no Bash+ that can be upgraded again.
    """
    deck, wanted, name = setup.deck, entry.card(), lists.name_to_type(entry.id, setup.character)
    places = [at for at, card in enumerate(deck) if card.id == wanted.id]
    if not places or (entry.plus and not to_upgrade):
        places = [at for at in places if deck[at].upgrades == wanted.upgrades]
        if not places:
            raise InputError(f"the deck has no {name}{entry.plus} left to change")
    if to_upgrade and not (places := [at for at in places if can_upgrade(deck[at])]):
        raise InputError(f"the deck has no {name} that can be upgraded")
    return min(places, key=lambda at: (deck[at] != wanted, deck[at].upgrades, -at))


def acts_on_pickup(relic: str) -> bool:
    return "On pickup" in RELICS[relic].text


def _refuse_if_only_picked_up(relic: str) -> None:
    if RELICS[relic].text.startswith("On pickup"):
        raise InputError(
            f"{RELICS[relic].name} acts only on pickup, so holding it changes no fight; change the"
            " deck or the HP as it would"
        )
