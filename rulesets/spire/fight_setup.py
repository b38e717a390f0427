"""A fight's setup: all that it depends on, from before any of its luck is drawn.

As JSON it is a second form of position, small enough to write by hand. Only `encounter` is needed:

    {"encounter": "Gremlin Nob", "hp": 60, "deck": ["Strike_R", "Bash+"],
     "relics": ["Anchor", {"id": "Pen Nib", "counter": 9}], "potions": ["Fire Potion", null]}
"""

from typing import Any, Final, NamedTuple, cast, get_args

from rulesets.errors import InputError, pick
from rulesets.spire.cards.base import CARDS, new_card
from rulesets.spire.characters.base import CHARACTERS, IRONCLAD
from rulesets.spire.encounters import ENCOUNTERS
from rulesets.spire.fight_view import Card, FightRoom
from rulesets.spire.hero import Hero
from rulesets.spire.names import Names
from rulesets.spire.notes import name_of
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.relics.base import RELICS
from rulesets.spire.relics.numbered import KeepsCount
from rulesets.spire.relics.recovery import USED_UP
from rulesets.spire.run.acts import ACTS
from rulesets.spire.run.fights import LAST_FIGHT, start_fight
from rulesets.spire.run.maps import MIDDLE, ROWS
from rulesets.spire.run.state import Run
from rulesets.spire.run.travel import new_hero
from rulesets.spire.view import NO_COUNTER, MapRoom, Node, Relic, View

MOST_CARDS: Final = 500
MOST_HP: Final = 9999
MOST_POTIONS: Final = 10
_MOST_COUNTED: Final = 999
_FLOORS_IN_ACT: Final = ROWS + 2
_LAST_FLOOR: Final = 56
_ROOMS: Final[tuple[FightRoom, ...]] = get_args(FightRoom)
# Where the encounters that only events have are met.
_EVENT_FIGHTS: Final[dict[str, tuple[int, FightRoom]]] = {
    "Lagavulin Event": (1, "elite"),
    "The Mushroom Lair": (1, "normal"),
    "Masked Bandits": (2, "normal"),
    "Colosseum Slavers": (2, "normal"),
    "Colosseum Nobs": (2, "elite"),
    "2 Orb Walkers": (3, "normal"),
}


class Setup(NamedTuple):
    """The relics are already held, so what one does on pickup is part of the deck and the HP."""

    encounter: str
    room: FightRoom
    floor: int
    burning: bool  # an elite's
    ascension: int
    hp: int
    max_hp: int
    gold: int
    deck: tuple[Card, ...]  # without uids
    relics: tuple[Relic, ...]
    potions: tuple[str | None, ...]  # by slot
    character: str = IRONCLAD
    orb_slots: int = 0  # where the character and the relics give fewer


_FIELDS: Final = (
    *("encounter", "room", "floor", "burning", "ascension"),
    *("hp", "max_hp", "gold", "deck", "relics", "potions", "character", "orb_slots"),
)


def new_setup(encounter: str, ascension: int = 0, character: str = IRONCLAD) -> Setup:
    """The hero as a run begins, at full HP, where that encounter is usually met."""
    hero = new_hero(ascension, character)
    room, floor = usual_place(encounter)
    deck = tuple([card._replace(uid=0) for card in hero.deck])
    relics = tuple([Relic(id, counter) for id, counter in hero.relics.items()])
    hp, potions = hero.max_hp, tuple(hero.potions)
    return Setup(
        encounter,
        room,
        floor,
        False,
        ascension,
        hp,
        hp,
        hero.gold,
        deck,
        relics,
        potions,
        character,
    )


def usual_place(encounter: str) -> tuple[FightRoom, int]:
    """Its kind of room, and a floor on which it can be met."""
    act, room = _EVENT_FIGHTS.get(encounter, (1, "normal"))
    row = ROWS // 2
    for number, pools in ACTS.items():
        if encounter in pools.bosses:
            act, room, row = number, "boss", 4 if number == 4 else ROWS + 1
        elif encounter in pools.elites:
            act, room, row = number, "elite", 3 if number == 4 else row
        elif encounter in pools.weak:
            act, row = number, 1
        elif encounter in dict(pools.strong):
            act = number
    return room, _FLOORS_IN_ACT * (act - 1) + row


def open_setup(setup: Setup, seed: int, logging: bool = True) -> Run:
    """A run of that one fight. Setups that differ a little have much the same luck from a seed."""
    hero = Hero(setup.hp, setup.max_hp, setup.gold, setup.ascension, setup.character)
    hero.orb_slots = max(hero.orb_slots, setup.orb_slots)
    hero.deck = [card._replace(uid=index + 1) for index, card in enumerate(setup.deck)]
    hero.last_uid = len(hero.deck)
    hero.set_relics({relic.id: relic.counter for relic in setup.relics})
    hero.potions = list(setup.potions)
    act = (setup.floor - 1) // _FLOORS_IN_ACT + 1
    run = Run(hero, max(act, 3), seed, logging)
    room: MapRoom = "monster" if setup.room == "normal" else setup.room
    run.act, run.floor, run.room, run.room_name = act, setup.floor, room, setup.encounter
    run.boss = setup.encounter if room == "boss" else ACTS[act].bosses[0]
    # A setup has no map, so its floor gets a single path.
    row = min(setup.floor - _FLOORS_IN_ACT * (act - 1), ROWS + 1)
    before = [Node(each, MIDDLE, "unknown", (MIDDLE,)) for each in range(1, row)]
    run.map = (*before, Node(row, MIDDLE, room, (), setup.burning))
    run.path = (MIDDLE,) * row
    run.agenda = (LAST_FIGHT,)
    run.note("floor", setup.encounter, setup.floor)
    start_fight(run, setup.encounter, setup.room, by_card=True)
    return run


def setup_before(before: View, first: View) -> dict[str, Any]:
    """The setup, as a position, of the fight whose first view is `first`.

    `before` is the view one action earlier, in which no relic has yet acted on the fight's start.
    """
    fight = first.fight
    assert fight is not None
    place = (len(first.path), first.path[-1] if first.path else -1)
    burning = any(node.burning and (node.row, node.column) == place for node in first.map)
    counters = {relic.id: relic.counter for relic in before.relics if before.fight is None}
    relics = [Relic(id, counters.get(id, RELICS[id].counter)) for id, _ in first.relics]
    setup = Setup(
        fight.encounter,
        fight.room,
        first.floor,
        burning and first.room == "elite",
        first.ascension,
        # A second boss follows the first with no decision between them.
        before.hp if before.fight is None else first.history[-1].hp,
        first.max_hp,
        first.gold,
        tuple([card._replace(uid=0) for card in first.deck]),
        tuple(relics),
        first.potions,
        first.character,
        lent_orb_slots(first.character, first.orb_slots),
    )
    return setup_to_json(_with_counters_for(setup, first))


def lent_orb_slots(character: str, slots: int) -> int:
    """A setup's `orb_slots`, for a hero who has so many."""
    return slots if slots > CHARACTERS[character].orb_slots else 0


def _with_counters_for(setup: Setup, first: View) -> Setup:
    """The setup with counters that the fight's start turns into those of its first view.

    The action that led to it may have moved them too, as a flight or a first boss's last blow does.
    """
    relics = list(setup.relics)
    for index, shown in enumerate(first.relics):
        if shown.counter == relics[index].counter == NO_COUNTER:
            continue
        for counter in (relics[index].counter, shown.counter, *range(10)):
            relics[index] = Relic(shown.id, counter)
            opened = open_setup(setup._replace(relics=tuple(relics)), 0, False)
            if opened.hero.relics[shown.id] == shown.counter:
                break
        else:
            relics[index] = shown
    return setup._replace(relics=tuple(relics))


def is_setup(position: Any) -> bool:
    """The other form of position, a view, has a screen."""
    return isinstance(position, dict) and "encounter" in position and "screen" not in position


def setup_to_json(setup: Setup) -> dict[str, Any]:
    return {
        "encounter": setup.encounter,
        "room": setup.room,
        "floor": setup.floor,
        **({"burning": True} if setup.burning else {}),
        "ascension": setup.ascension,
        **({} if setup.character == IRONCLAD else {"character": setup.character}),
        **({"orb_slots": setup.orb_slots} if setup.orb_slots else {}),
        "hp": setup.hp,
        "max_hp": setup.max_hp,
        "gold": setup.gold,
        "deck": [_card_to_json(card) for card in setup.deck],
        "relics": [_relic_to_json(relic) for relic in setup.relics],
        "potions": list(setup.potions),
    }


def _card_to_json(card: Card) -> Any:
    id = card.id + ("+" if card.upgrades else "") + (f"{card.upgrades}" * (card.upgrades > 1))
    if not card.growth and not card.bottled:
        return id
    return {"id": id, "growth": card.growth, "bottled": card.bottled}


def _relic_to_json(relic: Relic) -> Any:
    known = RELICS.get(relic.id)
    if known is not None and relic.counter == known.counter:
        return relic.id
    return {"id": relic.id, "counter": relic.counter}


def setup_from_json(data: dict[str, Any]) -> Setup:
    """What is left out is as in `new_setup`. Raises `InputError` with the cause."""
    data = _fields(data, "a fight setup", _FIELDS)
    encounter = _name(data.get("encounter"), "encounter", ENCOUNTERS)
    character = _name(data.get("character", IRONCLAD), "character", CHARACTERS)
    usual = new_setup(encounter, _number(data, "ascension", 0, 0, 20), character)
    max_hp = _number(data, "max_hp", usual.max_hp, 1, MOST_HP)
    room = cast(FightRoom, _name(data.get("room", usual.room), "room", _ROOMS))
    setup = usual._replace(
        room=room,
        floor=_number(data, "floor", usual.floor, 1, _LAST_FLOOR),
        burning=_flag(data, "burning"),
        hp=_number(data, "hp", max_hp, 1, max_hp),
        max_hp=max_hp,
        gold=_number(data, "gold", usual.gold, 0, 999_999),
        orb_slots=_number(data, "orb_slots", 0, 0, max(1, CHARACTERS[character].orb_slots)),
    )
    if "deck" in data:
        deck = [card_from_json(each, character) for each in _items(data, "deck", MOST_CARDS)]
        setup = setup._replace(deck=tuple(deck))
    if "relics" in data:
        relics = [relic_from_json(each, character) for each in _items(data, "relics", len(RELICS))]
        setup = setup._replace(relics=tuple(relics))
    if "potions" in data:
        slots = _items(data, "potions", MOST_POTIONS)
        potions = [
            None if each is None else _name(each, "potion", POTIONS, character) for each in slots
        ]
        setup = setup._replace(potions=tuple(potions))
    ids = [relic.id for relic in setup.relics]
    if twice := [id for id in ids if ids.count(id) > 1]:
        raise InputError(f"{RELICS[twice[0]].name} is there twice, and a relic can be held once")
    if setup.burning and (room != "elite" or setup.floor > 3 * _FLOORS_IN_ACT):
        raise InputError("only an elite of the first three acts can be burning")
    return setup


def card_from_json(given: Any, character: str = IRONCLAD) -> Card:
    data = _fields(given, "a card", ("id", "growth", "bottled"))
    text = data.get("id")
    name, plus, count = text.partition("+") if isinstance(text, str) else (text, "", "")
    kind = CARDS[_name(name, "card", CARDS, character)]
    if kind.is_option:
        raise InputError(f"{kind.name} is an option of another card or a potion, and not a card")
    if count and not (count.isdecimal() and len(count) < 4):
        raise InputError(f"write an upgraded card as {kind.name}+, or with a number below 1000")
    upgrades = int(count) if count else len(plus)
    if upgrades > kind.most_upgrades:
        limit = "can be upgraded only once" if kind.most_upgrades else "cannot be upgraded"
        raise InputError(f"{kind.name} {limit}")
    growth = _number(data, "growth", 0, 0, MOST_HP)
    if growth and not kind.grows:
        raise InputError(f"{kind.name} does not grow")
    return new_card(kind.id, upgrades)._replace(growth=growth, bottled=_flag(data, "bottled"))


def relic_from_json(given: Any, character: str = IRONCLAD) -> Relic:
    data = _fields(given, "a relic", ("id", "counter"))
    kind = RELICS[_name(data.get("id"), "relic", RELICS, character)]
    most = kind.at - 1 if isinstance(kind, KeepsCount) else _MOST_COUNTED
    counter = _number(data, "counter", kind.counter, min(USED_UP, NO_COUNTER), most, kind.name)
    return Relic(kind.id, counter)


def _fields(given: Any, what: str, known: tuple[str, ...]) -> dict[str, Any]:
    """A bare name stands for an object with only that `id`."""
    if not isinstance(given, dict):
        return {"id": given}
    return {pick(f"field of {what}", str(key), known): value for key, value in given.items()}


def _name(given: Any, what: str, ids: Any, character: str = IRONCLAD) -> str:
    if not isinstance(given, str):
        raise InputError(f"a fight setup needs the {what}'s name as text")
    if given in ids:
        return given
    return Names(what, {id: (name_of(id),) for id in ids}, character).find(given)


def _number(
    data: dict[str, Any], key: str, default: int, low: int, high: int, owner: str = ""
) -> int:
    value = data.get(key, default)
    if type(value) is not int or not low <= value <= high:
        what = f"the {key} of {owner}" if owner else key
        raise InputError(f"{what} must be a whole number from {low} to {high}")
    return value


def _flag(data: dict[str, Any], key: str) -> bool:
    value = data.get(key, False)
    if not isinstance(value, bool):
        raise InputError(f"{key} must be true or false")
    return value


def _items(data: dict[str, Any], key: str, most: int) -> list[Any]:
    items = data[key]
    if not isinstance(items, list) or len(items) > most:
        raise InputError(f"the {key} must be a list of at most {most}")
    return items
