"""A run history, checked and arranged by floor, with the quirks of the game's log taken out."""

from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from rulesets.errors import InputError
from rulesets.spire.characters.base import CHARACTERS
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.view import Room
from tourney.games.spire.histories.run_file import (
    BossRelics,
    Campfire,
    CardChoice,
    EventChoice,
    Goods,
    Header,
    LoggedFight,
    OnFloor,
    RunFile,
)

SKIPPED: Final = "SKIP"
BOWL: Final = "Singing Bowl"
LESSON_LEARNED: Final = "LessonLearned"
BOSS_CHEST_FLOORS: Final = (17, 34)
CHARACTER_IDS: Final = {each.game_id: id for id, each in CHARACTERS.items()}

_ROOMS: Final[dict[str, Room]] = {
    "M": "monster",
    "E": "elite",
    "$": "shop",
    "R": "rest",
    "T": "chest",
    "B": "boss",
    "BOSS": "boss",
}
_OTHER_BET: Final = {"Bet on Owner": "Bet on Murderer", "Bet on Murderer": "Bet on Owner"}

_Entry = TypeVar("_Entry", bound=OnFloor)
_Item = TypeVar("_Item")
_Fields = TypeVar("_Fields", bound=Header)


class LoggedFloor(NamedTuple):
    """All that a history says about one floor."""

    number: int
    node: Room  # as the map showed it, or "" for a floor that is not on the map
    room: Room  # what it turned out to be
    hp: int | None  # this and the next two are on leaving, and None where the file is silent
    max_hp: int | None
    gold: int | None
    fights: tuple[LoggedFight, ...]
    events: tuple[EventChoice, ...]  # The Joust's choice is the bet, not the winner
    offers: tuple[CardChoice, ...]  # each once, however often it was opened
    relics: tuple[str, ...]  # this and the next were taken from a rewards screen
    potions: tuple[str, ...]
    potions_dropped: int
    potions_used: int
    purchases: tuple[str, ...]
    purged: tuple[str, ...]
    campfire: Campfire | None
    boss_relics: BossRelics | None

    # Only Run History Plus logs the rest.
    left_in_shop: Goods | None
    left_in_rewards: tuple[Goods, ...]
    drunk: tuple[str, ...]
    discarded: tuple[str, ...]
    brewed: tuple[str, ...]
    alchemized: tuple[str, ...]
    lessons: tuple[str, ...]  # the cards that Lesson Learned upgraded

    @property
    def name(self) -> str:
        """The event, or else the encounter."""
        names = [event.event_name for event in self.events] + [f.enemies for f in self.fights]
        return names[0] if names else ""


class History(NamedTuple):
    file: RunFile  # for what concerns the whole run, such as `victory` and `master_deck`
    floors: tuple[LoggedFloor, ...]  # by number, so the first is Neow's

    @property
    def character(self) -> str:
        return CHARACTER_IDS[self.file.character_chosen]

    @property
    def seed(self) -> int:
        return self.file.seed_played

    @property
    def ascension(self) -> int:
        return self.file.ascension_level if self.file.is_ascension_mode else 0

    @property
    def is_detailed(self) -> bool:
        """Whether Run History Plus logged the run too."""
        return self.file.potion_use_per_floor is not None


def read_header(data: object) -> Header:
    """From a file's parsed JSON. Raises `InputError` if it is no run history."""
    return _convert(data, Header)


def read_history(data: object) -> History:
    """From a file's parsed JSON. Raises `InputError` if it is damaged, or of a mod's character."""
    file = _convert(data, RunFile)
    if file.character_chosen not in CHARACTER_IDS:
        raise InputError(f"the game has no character {file.character_chosen!r}")
    _check_lengths(file)
    rooms = _rooms(file)
    nodes = _nodes(file, rooms)
    floors = [_floor(file, number, nodes[number], room) for number, room in enumerate(rooms)]
    return History(file, tuple(floors))


def _convert(data: object, fields: type[_Fields]) -> _Fields:
    try:
        # Not strict, since the game writes the seed as text and any number as a float.
        return msgspec.convert(data, fields, strict=False)
    except msgspec.ValidationError as error:
        raise _damaged(str(error).replace("`$.", "`")) from None


def _damaged(reason: str) -> InputError:
    return InputError(f"not a whole run history: {reason}")


def _check_lengths(file: RunFile) -> None:
    reached = file.floor_reached
    if len(file.path_per_floor) != reached:
        raise _damaged(f"it ends on floor {reached} but lists {len(file.path_per_floor)} rooms")
    # A win has no entry for its last floor, and a run given up at Neow has one for floor 0.
    for name in ("gold_per_floor", "current_hp_per_floor", "max_hp_per_floor"):
        count = len(getattr(file, name))
        if abs(count - reached) > 1:
            raise _damaged(f"it ends on floor {reached} but `{name}` has {count} entries")
    if len(file.items_purchased) != len(file.item_purchase_floors):
        raise _damaged("`items_purchased` and `item_purchase_floors` differ in length")
    if len(file.items_purged) != len(file.items_purged_floors):
        raise _damaged("`items_purged` and `items_purged_floors` differ in length")
    if len(file.neow_bonuses_skipped_log) != len(file.neow_costs_skipped_log):
        raise _damaged("Neow's skipped rewards and their costs differ in number")
    if len(file.boss_relics) > len([floor for floor in BOSS_CHEST_FLOORS if floor <= reached]):
        raise _damaged(f"it ends on floor {reached} but opens {len(file.boss_relics)} boss chests")
    entries: list[OnFloor] = [*file.damage_taken, *file.card_choices, *file.event_choices]
    entries += [*file.campfire_choices, *file.relics_obtained, *file.potions_obtained]
    entries += [*file.shop_contents, *(file.rewards_skipped or ())]
    floors = [entry.floor for entry in entries]
    floors += [*file.item_purchase_floors, *file.items_purged_floors]
    floors += [*file.potions_floor_spawned, *file.potions_floor_usage]
    if max(floors, default=0) > reached:
        raise _damaged(f"it ends on floor {reached} but has an entry for floor {max(floors)}")


def _rooms(file: RunFile) -> list[Room]:
    rooms: list[Room] = ["neow"]
    for number, letter in enumerate(file.path_per_floor, 1):
        if letter is not None:
            rooms.append(_ROOMS.get(letter, "event"))
        elif number in BOSS_CHEST_FLOORS:
            rooms.append("boss chest")
        else:
            rooms.append("victory" if file.victory and number == file.floor_reached else "door")
    return rooms


def _nodes(file: RunFile, rooms: Sequence[Room]) -> list[Room]:
    letters = list(file.path_taken)
    nodes: list[Room] = []
    for room in rooms:
        # Loading a save can list the boss of Act 1 or 2 a second time.
        if room == "boss chest" and letters[:1] == ["BOSS"]:
            del letters[0]
        if room in ("neow", "boss chest", "door", "victory"):
            nodes.append("")
        elif letters:
            nodes.append(_ROOMS.get(letters.pop(0), "unknown"))
    if letters or len(nodes) != len(rooms):
        raise _damaged("`path_taken` and `path_per_floor` differ in their number of rooms")
    return nodes


def _floor(file: RunFile, number: int, node: Room, room: Room) -> LoggedFloor:
    chests = dict(zip(BOSS_CHEST_FLOORS, file.boss_relics, strict=False))
    # Neow's floor has figures only if the run ended there, and they take the first floor's place.
    row = number if file.floor_reached else 1
    return LoggedFloor(
        number=number,
        node=node,
        room=room,
        hp=_per_floor(file.current_hp_per_floor, row),
        max_hp=_per_floor(file.max_hp_per_floor, row),
        gold=_per_floor(file.gold_per_floor, row),
        fights=_on(number, file.damage_taken),
        events=tuple(_as_chosen(event) for event in _on(number, file.event_choices)),
        offers=_without_repeats(_on(number, file.card_choices)),
        relics=tuple(entry.key for entry in _on(number, file.relics_obtained)),
        potions=tuple(entry.key for entry in _on(number, file.potions_obtained)),
        potions_dropped=file.potions_floor_spawned.count(number),
        potions_used=file.potions_floor_usage.count(number),
        purchases=_paired(number, file.item_purchase_floors, file.items_purchased),
        purged=_paired(number, file.items_purged_floors, file.items_purged),
        campfire=next(reversed(_on(number, file.campfire_choices)), None),
        boss_relics=chests.get(number),
        left_in_shop=next(reversed(_on(number, file.shop_contents)), None),
        left_in_rewards=_on(number, file.rewards_skipped or ()),
        drunk=_drunk(file, number),
        discarded=_per_floor(file.potion_discard_per_floor, number) or (),
        brewed=_per_floor(file.potions_obtained_entropic_brew, number) or (),
        alchemized=_per_floor(file.potions_obtained_alchemize, number) or (),
        lessons=_per_floor(file.lesson_learned_per_floor, number) or (),
    )


def _drunk(file: RunFile, number: int) -> tuple[str, ...]:
    if number or file.potion_use_per_floor is None:
        return _per_floor(file.potion_use_per_floor or (), number) or ()
    # The mod's lists begin with floor 1, but few of Neow's potions can be drunk on the spot.
    gifts = [POTIONS.get(entry.key) for entry in _on(0, file.potions_obtained)]
    drinkable = [potion.id for potion in gifts if potion is not None and potion.anytime]
    return tuple(drinkable[: file.potions_floor_usage.count(0)])


def _on(number: int, entries: Iterable[_Entry]) -> tuple[_Entry, ...]:
    return tuple(entry for entry in entries if entry.floor == number)


def _per_floor(values: Sequence[_Item], number: int) -> _Item | None:
    return values[number - 1] if 0 < number <= len(values) else None


def _paired(number: int, floors: Sequence[int], names: Sequence[str]) -> tuple[str, ...]:
    return tuple(name for floor, name in zip(floors, names, strict=True) if floor == number)


def _as_chosen(event: EventChoice) -> EventChoice:
    name, choice = (text.replace("u0027", "'") for text in (event.event_name, event.player_choice))
    if name == "The Joust" and not event.gold_gain:
        choice = _OTHER_BET.get(choice, choice)
    return replace(event, event_name=name, player_choice=choice)


def offered(choice: CardChoice) -> list[str]:
    """The cards of an offer, sorted, since the place of the one picked is not logged."""
    picked = () if choice.picked in (SKIPPED, BOWL) else (choice.picked,)
    return sorted((*picked, *choice.not_picked))


def _without_repeats(choices: Sequence[CardChoice]) -> tuple[CardChoice, ...]:
    return tuple(
        choice
        for place, choice in enumerate(choices)
        if choice.picked != SKIPPED or offered(choice) not in map(offered, choices[place + 1 :])
    )
