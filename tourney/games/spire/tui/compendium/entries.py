"""What the compendium lists, in its order, and how it is searched."""

from collections.abc import Iterator
from functools import cache
from typing import Final, NamedTuple

from rulesets.errors import name_key
from rulesets.spire.cards.base import CARDS, STATUS, can_upgrade, card_text, new_card
from rulesets.spire.cards.keywords import KEYWORDS
from rulesets.spire.characters.base import CHARACTERS
from rulesets.spire.characters.owners import owner_of
from rulesets.spire.monsters.base import LEVELS, MONSTERS
from rulesets.spire.phrases import filled
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.powers.base import POWERS
from rulesets.spire.relics.base import RELICS
from tourney.games.spire.tui.compendium import monsters

SECTIONS: Final = ("card", "relic", "potion", "power", "keyword", "monster")
_TIERS: Final = ("Starter", "Common", "Uncommon", "Rare", "Boss", "Shop", "Special")
_OWNERS: Final = (*(each.name for each in CHARACTERS.values()), "Colorless", "Status", "Curse")


class Entry(NamedTuple):
    section: str
    id: str
    name: str
    group: str  # its heading in the list
    tags: tuple[str, ...]  # what kind of thing it is
    text: str  # for a card or a monster, only what a search reads

    @property
    def key(self) -> str:
        return f"{self.section} {self.id}"


@cache
def entries() -> tuple[Entry, ...]:
    listed = (
        _in_order(_cards(), _OWNERS),
        _in_order(_relics(), _TIERS),
        _in_order(_potions(), _TIERS),
        _in_order(_powers(), ("Buff", "Debuff")),
        [Entry("keyword", word, word, "", (), text) for word, text in KEYWORDS.items()],
        sorted(_monsters(), key=lambda entry: (entry.group, entry.name)),
    )
    return tuple(entry for section in listed for entry in section)


def entry_for(section: str, id: str) -> Entry:
    """Powers that read the same share an entry."""
    if section == "power":
        id = _first_alike(id)
    return next(each for each in entries() if (each.section, each.id) == (section, id))


def search(query: str) -> list[Entry]:
    """Those that have every word somewhere. The better a name fits, the sooner it comes."""
    words, whole = [name_key(word) for word in query.split()], name_key(query)

    def rank(entry: Entry) -> tuple[bool, ...]:
        name = name_key(entry.name)
        return name != whole, not name.startswith(whole), whole not in name

    found = [each for each in entries() if all(word in _searched(each) for word in words)]
    return sorted(found, key=rank)


@cache
def _searched(entry: Entry) -> str:
    words = " ".join((entry.section, entry.group, *entry.tags, entry.text)).split()
    return " ".join(map(name_key, (entry.name, *words)))


def _in_order(found: Iterator[Entry], groups: tuple[str, ...]) -> list[Entry]:
    return sorted(found, key=lambda entry: (groups.index(entry.group), entry.name))


def _owner(id: str) -> tuple[str, ...]:
    return (CHARACTERS[owner].name,) if (owner := owner_of(id)) else ()


def _cards() -> Iterator[Entry]:
    for id, kind in CARDS.items():
        forms = [new_card(id, upgrades) for upgrades in range(1 + can_upgrade(new_card(id)))]
        shared = "Status" if kind.type == STATUS else kind.colour.title()
        group = (*_owner(id), shared)[0]
        tags = (group,) if group.lower() == kind.type else (group, kind.rarity, kind.type)
        yield Entry("card", id, kind.name, group, tags, " ".join(map(card_text, forms)))


def _relics() -> Iterator[Entry]:
    for id, kind in RELICS.items():
        tags = (*_owner(id), f"{kind.tier} relic")
        yield Entry("relic", id, kind.name, kind.tier.title(), tags, kind.text)


def _potions() -> Iterator[Entry]:
    for id, kind in POTIONS.items():
        tags = (*_owner(id), f"{kind.rarity} potion")
        text = kind.text(kind.potency) + " It works outside fights too." * kind.anytime
        yield Entry("potion", id, kind.name, kind.rarity.title(), tags, text)


def _first_alike(power_id: str) -> str:
    wanted = POWERS[power_id].name, POWERS[power_id].wording
    return next(id for id, kind in POWERS.items() if (kind.name, kind.wording) == wanted)


def _powers() -> Iterator[Entry]:
    for id, kind in POWERS.items():
        if id == _first_alike(id):
            group = "Debuff" if kind.debuff else "Buff"
            text = filled(kind.wording.replace("{n:+}", "+{n}"), "N", kind.extra)
            tags = (group.lower(), *["N is its amount"] * (kind.text(1) != kind.text(2)))
            yield Entry("power", id, kind.name, group, tags, text)


def _monsters() -> Iterator[Entry]:
    for id, kind in MONSTERS.items():
        act, rank = monsters.home(id)
        group = f"Act {act}" if act else "Events"
        hardest = monsters.facts(kind, LEVELS - 1)
        text = " ".join(note.line() for note in (*hardest.powers, *hardest.moves))
        yield Entry("monster", id, kind.name, group, (group, rank), text)
