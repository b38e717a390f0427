"""What the person playing a run can know, as immutable plain data.

Ids are the real game's (`Strike_R`, `JawWorm`, `Weakened`), and whatever the real game does not
report has a default, so that a view can be built from it too.
"""

from typing import Final, Literal, NamedTuple, TypeAlias, get_args

from rulesets.spire.characters.base import IRONCLAD
from rulesets.spire.fight_view import Card, FightView, Pick

# The kind of decision, by which a hybrid player divides its work.
Context: TypeAlias = Literal["fight", "map", "reward", "shop", "rest", "event"]
CONTEXTS: Final[tuple[Context, ...]] = get_args(Context)
ScreenName: TypeAlias = Literal[
    "fight", "pick", "map", "rewards", "boss relic", "chest", "shop", "rest", "event", "over"
]
MapRoom: TypeAlias = Literal["monster", "elite", "unknown", "shop", "rest", "chest", "boss"]
# An unknown room turns out to be one of the others. Between floors, the room is "".
Room: TypeAlias = Literal[MapRoom, "neow", "event", "boss chest", "door", "victory", ""]

NO_COUNTER: Final = -1
SKIPPED_ROW: Final = -1  # in a path, for a row that Secret Portal has passed over


class Relic(NamedTuple):
    id: str
    counter: int = NO_COUNTER


class Node(NamedTuple):
    row: int  # from 1; the boss has the row after the last
    column: int  # 0 to 6
    room: MapRoom
    exits: tuple[int, ...] = ()  # columns in the next row
    burning: bool = False


class Outcome(NamedTuple):
    """One thing that an event's option does. A negative `amount` is a loss.

    | kind | |
    |---|---|
    | hp, max_hp, gold | `amount`; if it is rolled, from there to `up_to` |
    | card, relic, potion | gain `amount` of `id`, or with no `id` random ones of that `rarity` |
    | curse | gain `amount` of `id`, or of random curses |
    | card_choice | `amount` offers to pick one card from, of that `rarity` |
    | remove, upgrade, transform, duplicate | `amount` cards that the player picks |
    | upgrade_random | `amount` cards |
    | lose_card, lose_relic, lose_potion | `id` |
    | fight | the encounter `id` |
    | skip_to_boss | the rest of the act's map is passed over |
    | other | only the option's text tells |

    `among` narrows the cards concerned to attack, skill, power or colorless ones, or with `bottled`
    lets bottled ones be picked too. For a fight it is elite or boss, and what follows a fight is
    its prize. A `screenless` relic is never a bottle or Whetstone. In `View.then` there is also
    the kind `page`: the event goes on with page `amount`.
    """

    kind: str
    amount: int = 1
    id: str = ""
    rarity: str = ""
    up_to: int | None = None
    chance: float = 1.0
    among: str = ""
    offered: bool = False  # it is put on a rewards screen, where it can be declined
    card: Card | None = None  # the very copy that lose_card takes, or that card gives


class Option(NamedTuple):
    """One entry on a screen. `choose N` takes the Nth, and is legal only if that is `enabled`.

    | kind | on the screen | |
    |---|---|---|
    | node | map | `node`; `amount` is 1 if it takes a relic's charge to fly there |
    | card | rewards, shop, pick | `card` |
    | relic | rewards, shop, boss relic | `id` |
    | potion, key | rewards; a potion also in a shop | `id` |
    | gold, max_hp | rewards | `amount` |
    | removal | shop | |
    | open | chest | `id` is its size |
    | rest | rest | `id` is rest, smith, recall, lift, toke or dig; rest heals `amount` |
    | event | event | `id` is the run history's label; `outcomes` |
    """

    kind: str
    id: str = ""
    text: str = ""  # our own words, where the other fields do not say it all
    enabled: bool = True
    card: Card | None = None
    node: Node | None = None
    amount: int = 0
    price: int = 0
    group: int = 0  # taking one option of a group above 0 forfeits the others in it
    outcomes: tuple[Outcome, ...] = ()


class Floor(NamedTuple):
    """A finished floor."""

    number: int
    room: Room
    name: str  # the encounter or event, if any
    hp: int  # on leaving it
    max_hp: int


class Visit(NamedTuple):
    """How far an event has gone, and what it has shown. Each event says what its fields mean."""

    page: int = 0
    ids: tuple[str, ...] = ()
    numbers: tuple[int, ...] = ()
    max_hp: int = 0  # on entering, which is what its percentages are of; 0 if not known


class Screen(NamedTuple):
    """An open screen, with fields that mean what they do in a `View`."""

    name: ScreenName
    context: Context
    options: tuple[Option, ...] = ()
    pick: Pick | None = None
    then: tuple[Outcome, ...] = ()


class Odds(NamedTuple):
    """The chances that drift during a run, in percent."""

    rare_offset: int = 5  # added to each card's rarity roll, where low is rare
    potion: int = 40
    fight: int = 10  # this and the next two are for a '?' room
    shop: int = 3
    chest: int = 2


class Feats(NamedTuple):
    """What the game's score counts, beyond what the hero holds."""

    fights: int = 0
    elites: tuple[int, ...] = ()  # the act of each
    bosses: int = 0
    unhurt_elites: int = 0
    unhurt_bosses: int = 0
    overkill: bool = False
    combo: bool = False
    unknown_nodes: int = 0


class View(NamedTuple):
    context: Context  # a pick has the context of whatever asked for it
    screen: ScreenName
    act: int
    floor: int
    hp: int
    max_hp: int
    gold: int
    deck: tuple[Card, ...]
    relics: tuple[Relic, ...]  # in the order obtained
    potions: tuple[str | None, ...]  # by slot
    options: tuple[Option, ...] = ()
    fight: FightView | None = None  # also during a pick in a fight
    pick: Pick | None = None
    event: str = ""  # its id, while in one
    ascension: int = 0
    acts: int = 3
    keys: tuple[str, ...] = ()  # ruby, sapphire, emerald
    boss: str = ""  # this act's encounter
    map: tuple[Node, ...] = ()  # this act's
    path: tuple[int, ...] = ()  # the column visited in each row of this act so far
    history: tuple[Floor, ...] = ()
    # Once it is over: won, died or resigned; or, if it ends with a fight, also won fight or fled.
    result: str = ""
    score: int = 0  # the game's own, once it is over
    room: Room = ""  # this floor's
    room_name: str = ""
    visit: Visit = Visit()  # while in an event
    then: tuple[Outcome, ...] = ()  # what is still to happen when this screen closes
    behind: tuple[Screen, ...] = ()  # the screens to return to, the nearest last
    odds: Odds = Odds()  # as one would count them from what was shown; unseen rolls are left out
    removals: int = 0  # cards removed in shops
    relics_seen: tuple[str, ...] = ()  # drawn from the pools and shown, so never to return
    feats: Feats = Feats()
    gold_gained: int = 0  # over the whole run
    hp_lost: int | None = None  # the score of a game that ends with a fight, once it is over
    character: str = IRONCLAD  # or silent, defect or watcher
    orb_slots: int = 0  # with which each fight starts
