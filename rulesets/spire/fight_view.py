"""What can be seen of a fight, as immutable plain data, with the real game's ids."""

from collections.abc import Callable
from typing import Final, Literal, NamedTuple, TypeAlias

X_COST: Final = -1
UNPLAYABLE: Final = -2

NEUTRAL: Final = "Neutral"  # the stance in which every fight starts

FightRoom: TypeAlias = Literal["normal", "elite", "boss"]


class Card(NamedTuple):
    """One copy of a card. The engine changes a card by replacing it, so piles are cheap to copy."""

    id: str
    upgrades: int
    cost: int  # for this fight, or X_COST or UNPLAYABLE
    turn_cost: int  # for this turn
    free: bool = False  # its next play costs nothing
    growth: int = 0  # what its base damage, Block or number of hits has gained
    bottled: bool = False
    uid: int = 0  # tells copies apart, and says nothing of where one lies
    retained: bool = False  # it stays in hand at the next end of turn, whatever its own rules


_NEW_TUPLE: Final[Callable[[type[Card], tuple[object, ...]], Card]] = tuple.__new__


def card_of(fields: tuple[str, int, int, int, bool, int, bool, int, bool]) -> Card:
    """`Card(*fields)`, whose constructor is plain Python even in the compiled build, and slow."""
    return _NEW_TUPLE(Card, fields)


def alike(card: Card, other: Card) -> bool:
    """Whether the two copies would play the same."""
    return (
        card.id == other.id
        and card.upgrades == other.upgrades
        and card.cost == other.cost
        and card.turn_cost == other.turn_cost
        and card.free == other.free
        and card.growth == other.growth
        and card.retained == other.retained
    )


class Orb(NamedTuple):
    id: str  # Lightning, Frost, Dark or Plasma
    stored: int = 0  # the damage that a Dark orb has built up


class Power(NamedTuple):
    id: str
    amount: int
    extra: int = 0  # a second number, such as a Bomb's damage


class Monster(NamedTuple):
    id: str
    hp: int
    max_hp: int
    block: int = 0
    powers: tuple[Power, ...] = ()
    intent: str = "NONE"  # the icon: ATTACK, DEFEND_BUFF and so on, or NONE where it is hidden
    damage: int = 0  # of each hit, after every modifier
    hits: int = 0
    down: bool = False  # at 0 HP, but due to return
    past_moves: tuple[int, ...] = ()  # the game's move ids, without the one that it intends
    memory: tuple[tuple[str, int], ...] = ()  # what else its moves so far have made known
    held: Card | None = None  # in Stasis


class Waiting(NamedTuple):
    """A card that acts once the present one has resolved."""

    card: Card
    how: str  # replay, auto, auto exhaust, or linger (it acts from the hand as the turn ends)
    target: int  # a replay's monster; -2 if none or not known, -3 if picked as the card is played
    x: int = 0  # a replay's X, or the hand's size for a card that lingers


class Effect(NamedTuple):
    """Something that is still to happen once a pick is made."""

    name: str
    # The source, if it has one, and then the target: -1 for the hero, -2 for nobody, or a place in
    # `monsters` followed by `gone`.
    creatures: tuple[int, ...] = ()
    numbers: tuple[int, ...] = ()
    ids: tuple[str, ...] = ()
    card: Card | None = None


class Gone(NamedTuple):
    """A monster that is no longer in the fight."""

    id: str
    max_hp: int
    left: bool = False  # it fled or split, and did not die


class FightView(NamedTuple):
    turn: int  # from 1
    energy: int
    block: int
    powers: tuple[Power, ...]
    hand: tuple[Card, ...]
    draw: tuple[Card, ...]  # sorted; but with Frozen Eye in order, the next card first
    discard: tuple[Card, ...]
    exhaust: tuple[Card, ...]
    monsters: tuple[Monster, ...]  # those still here, left to right
    encounter: str = ""
    room: FightRoom = "normal"
    cards_played: int = 0  # this turn
    attacks_played: int = 0
    skills_played: int = 0
    times_hurt: int = 0  # in this fight
    gold_recovered: int = 0  # from thieves, to be handed back with the rewards
    memory: tuple[tuple[str, int], ...] = ()  # what relics and cards count in this fight
    # The next five matter only during a pick.
    phase: str = ""  # where in the round it came up, if not in the player's own turn
    playing: Card | None = None  # the card that is resolving, which is in no pile
    fate: str = ""  # of that card: discard, exhaust, vanish, draw or draw top
    waiting: tuple[Waiting, ...] = ()
    effects: tuple[Effect, ...] = ()  # in order; with none, `playing` goes on from its pick
    # The cards of `draw` whose places are certain, each list in the order in which it will come.
    draw_top: tuple[Card, ...] = ()
    draw_bottom: tuple[Card, ...] = ()
    gone: tuple[Gone, ...] = ()  # sorted
    # What the game's score counts.
    damaged: bool | None = None  # by an attack or plain damage; if None, as `times_hurt` suggests
    overkill: bool = False
    combo: bool = False
    discarded: int = 0  # from the hand by effects, this turn
    powers_played: int = 0  # in this fight
    last_played: str = ""  # the type of this fight's latest card
    stance: str = NEUTRAL
    orbs: tuple[Orb, ...] = ()  # the first is the oldest, and the next to be evoked
    orb_slots: int = 0
    next_turn_cards: tuple[Card, ...] = ()  # that a power will copy into the hand


class Pick(NamedTuple):
    """Cards are picked one at a time, and `done` is legal once `least` is 0.

    | purpose | |
    |---|---|
    | remove, upgrade, transform, duplicate, bottle, obtain | in the deck; upgrade also in hand |
    | exhaust, discard, copy | from the hand |
    | to_hand, to_draw_top, to_draw_bottom, shuffle_in | |
    | retain | from the hand |
    | scry | the cards to discard from the top of the draw pile, which are listed top first |
    | play | from the draw pile |
    | choose | one of some effects, each shown as a card |
    """

    purpose: str
    source: str  # deck, hand, draw, draw top, discard, exhaust or offer
    least: int  # still to be picked
    most: int
    cause: str = ""  # the id of the card, relic, potion or event that asks
    picked: tuple[Card, ...] = ()  # so far; in a fight they have left their pile
    copies: int = 1  # that a picked card yields
