"""What a history says of one floor, in words."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from rulesets.spire.events.neow import neow
from rulesets.spire.notes import name_of
from rulesets.spire.run.travel import new_hero
from rulesets.spire.view import Option, View, Visit
from tourney.games.spire.histories.history import BOWL, SKIPPED, History, LoggedFloor
from tourney.games.spire.histories.run_file import EventChoice
from tourney.util.text import capitalised, counted, printable

_PLACES: Final = {
    "neow": "Neow",
    "monster": "a fight",
    "elite": "an elite",
    "boss": "the boss",
    "event": "an event",
    "shop": "a shop",
    "rest": "a rest site",
    "chest": "a chest",
    "boss chest": "the boss's chest",
    "door": "the door",
    "victory": "the end",
}
_AT_REST_SITE: Final = {
    "REST": "rested",
    "SMITH": "upgraded {}",
    "PURGE": "removed {}",
    "RECALL": "took the ruby key",
    "LIFT": "lifted",
    "DIG": "dug",
}


def place(floor: LoggedFloor) -> str:
    kind = f" ({floor.room})" * (floor.room in ("elite", "boss"))
    return _name(floor.name) + kind if floor.name else _PLACES[floor.room]


def sentences(history: History, floor: LoggedFloor) -> Iterator[str]:
    for fight in floor.fights:
        foe = f" to {_name(fight.enemies)}" * bool(floor.events and fight.enemies)
        yield f"Lost {fight.damage} HP{foe} in {counted(fight.turns, 'turn')}."
    for deed in _deeds(history, floor):
        yield f"{capitalised(deed)}."
    if floor.boss_relics and floor.boss_relics.not_picked:
        yield f"Left {_listed(floor.boss_relics.not_picked)}."
    for offer in floor.offers:
        left = _listed(offer.not_picked)
        taken = "max HP" if offer.picked == BOWL else _name(offer.picked)
        yield f"Skipped {left}." if offer.picked == SKIPPED else f"Took {taken} over {left}."
    if floor.potions:
        yield f"Got {_listed(floor.potions)}."
    if floor.drunk or floor.potions_used:
        yield f"Used {_listed(floor.drunk) or counted(floor.potions_used, 'potion')}."


def neows_gift(history: History) -> Option | None:
    hero, bonus = new_hero(history.ascension, history.character), history.file.neow_bonus
    visit = Visit(ids=(bonus, bonus, bonus, history.file.neow_cost))
    view = View("event", "event", 1, 0, hero.hp, hero.max_hp, hero.gold, (), (), (), visit=visit)
    view = view._replace(character=history.character)
    return next((option for option in neow(view) if option.id == bonus), None)


def _deeds(history: History, floor: LoggedFloor) -> Iterator[str]:
    if floor.room == "neow" and (gift := neows_gift(history)):
        yield f'chose "{gift.text.rstrip(".")}"'
    for event in floor.events:
        yield from _at_event(event)
    if (fire := floor.campfire) and fire.key in _AT_REST_SITE:
        yield _AT_REST_SITE[fire.key].format(_name(fire.data or "a card"))
    for verb, things in (
        ("bought", floor.purchases),
        ("removed", floor.purged),
        ("took", floor.relics),
    ):
        if things:
            yield f"{verb} {_listed(things)}"
    if floor.boss_relics and floor.boss_relics.picked:
        yield f"took {_name(floor.boss_relics.picked)}"


def _at_event(event: EventChoice) -> Iterator[str]:
    yield f'chose "{printable(event.player_choice)}"'
    for verb, things in (
        ("removed", (*event.cards_removed, *event.cards_transformed)),
        ("upgraded", event.cards_upgraded),
        ("lost", event.relics_lost),
        ("got", (*event.cards_obtained, *event.relics_obtained, *event.potions_obtained)),
    ):
        if things:
            yield f"{verb} {_listed(things)}"


def _name(text: str) -> str:
    id, plus, _ = text.partition("+")
    return printable(name_of(id) + plus)


def _listed(things: Iterable[str]) -> str:
    names: Sequence[str] = list(map(_name, things))
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
