"""The fields of a `.run` file, with the game's names and the types that they must have.

Cards are written as the game does: the id, followed by "+" and the count if it is upgraded.
"""

from typing import Annotated, Final, Literal, TypeAlias, TypeVar

from msgspec import Meta, Struct

MAX_FLOORS: Final = 57
MAX_ENTRIES: Final = 1_000
MAX_NAME: Final = 200
MAX_NUMBER: Final = 1_000_000_000

_Item = TypeVar("_Item")
Many: TypeAlias = Annotated[tuple[_Item, ...], Meta(max_length=MAX_ENTRIES)]
Name: TypeAlias = Annotated[str, Meta(max_length=MAX_NAME)]
Number: TypeAlias = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
FloorNumber: TypeAlias = Annotated[int, Meta(ge=0, le=MAX_FLOORS)]


class Record(Struct, frozen=True):
    pass


class OnFloor(Record, frozen=True):
    floor: FloorNumber


class LoggedFight(OnFloor, frozen=True):
    enemies: Name = ""  # the encounter, which the game now and then leaves out
    damage: Number = 0
    turns: Number = 0


class CardChoice(OnFloor, frozen=True):
    picked: Name  # a card, SKIP or Singing Bowl
    not_picked: Many[Name]


class Obtained(OnFloor, frozen=True):
    key: Name


class Campfire(OnFloor, frozen=True):
    key: Name  # REST, SMITH, RECALL, DIG, PURGE or LIFT
    data: Name | None = None  # the card upgraded or removed


class EventChoice(OnFloor, frozen=True):
    event_name: Name
    player_choice: Annotated[str, Meta(max_length=MAX_ENTRIES)] = ""
    damage_taken: Number = 0
    gold_gain: Number = 0
    gold_loss: Number = 0
    cards_obtained: Many[Name] = ()  # these lists mostly leave a card's upgrades out
    cards_removed: Many[Name] = ()
    cards_transformed: Many[Name] = ()
    cards_upgraded: Many[Name] = ()
    relics_obtained: Many[Name] = ()
    relics_lost: Many[Name] = ()
    potions_obtained: Many[Name] = ()


class BossRelics(Record, frozen=True):
    not_picked: Many[Name]
    picked: Name = ""


class Goods(OnFloor, frozen=True):
    """What was left in a shop or on a rewards screen."""

    cards: Many[Name] = ()
    relics: Many[Name] = ()
    potions: Many[Name] = ()


class NeowGift(Record, frozen=True, rename="camel"):
    cards_obtained: Many[Name] = ()
    cards_removed: Many[Name] = ()
    cards_transformed: Many[Name] = ()
    cards_upgraded: Many[Name] = ()
    relics_obtained: Many[Name] = ()
    gold_gained: Number = 0
    gold_lost: Number = 0
    damage_taken: Number = 0


class RelicForKey(OnFloor, frozen=True, rename={"relic": "relicID"}):
    relic: Name


class Header(Record, frozen=True, kw_only=True):
    """What says which kind of run it was. It can be read where the rest is past our limits."""

    character_chosen: Name
    seed_played: Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]
    ascension_level: Annotated[int, Meta(ge=0, le=20)] = 0
    build_version: Name = ""
    timestamp: Annotated[int, Meta(ge=0, le=2**35)] = 0  # when it ended, in seconds since 1970
    playtime: Number = 0  # in seconds
    chose_seed: bool = False
    is_ascension_mode: bool = True
    is_daily: bool = False
    is_trial: bool = False
    is_endless: bool = False
    daily_mods: Many[Name] = ()


class RunFile(Header, frozen=True, kw_only=True):
    floor_reached: FloorNumber
    victory: bool
    gold: Number
    master_deck: Many[Name]
    relics: Many[Name]
    path_taken: Many[Literal["M", "E", "?", "$", "R", "T", "BOSS"]]
    path_per_floor: Many[Literal["M", "E", "?", "$", "R", "T", "B"] | None]
    gold_per_floor: Many[Number]
    current_hp_per_floor: Many[Number]
    max_hp_per_floor: Many[Number]
    score: Number = 0
    killed_by: Name | None = None
    neow_bonus: Name = ""
    neow_cost: Name = ""
    damage_taken: Many[LoggedFight] = ()
    card_choices: Many[CardChoice] = ()
    event_choices: Many[EventChoice] = ()
    campfire_choices: Many[Campfire] = ()
    boss_relics: Many[BossRelics] = ()
    relics_obtained: Many[Obtained] = ()
    potions_obtained: Many[Obtained] = ()
    potions_floor_spawned: Many[FloorNumber] = ()
    potions_floor_usage: Many[FloorNumber] = ()
    items_purchased: Many[Name] = ()
    item_purchase_floors: Many[FloorNumber] = ()
    items_purged: Many[Name] = ()
    items_purged_floors: Many[FloorNumber] = ()

    # The mod Run History Plus adds these.
    neow_bonus_log: NeowGift | None = None
    neow_bonuses_skipped_log: Many[Name] = ()
    neow_costs_skipped_log: Many[Name] = ()
    shop_contents: Many[Goods] = ()
    rewards_skipped: Many[Goods] | None = None
    potion_use_per_floor: Many[Many[Name]] | None = None
    potion_discard_per_floor: Many[Many[Name]] = ()
    potions_obtained_entropic_brew: Many[Many[Name]] = ()
    potions_obtained_alchemize: Many[Many[Name]] = ()
    lesson_learned_per_floor: Many[Many[Name]] = ()
    green_key_taken_log: FloorNumber | None = None
    blue_key_relic_skipped_log: RelicForKey | None = None
    falling_options_log: Many[Name] = ()
