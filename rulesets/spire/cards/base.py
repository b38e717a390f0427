"""What a card is, and what can be asked of one outside a fight."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, TypeAlias

from mypy_extensions import mypyc_attr

from rulesets.spire.fight_view import UNPLAYABLE, Card, card_of
from rulesets.spire.registry import overriding, register

if TYPE_CHECKING:
    from rulesets.spire.fight.state import Fight

# Types. A rarity is basic, common, uncommon, rare, special or curse; Statuses are common.
ATTACK: Final = "attack"
SKILL: Final = "skill"
POWER: Final = "power"
STATUS: Final = "status"
CURSE: Final = "curse"

# Targets. Only ENEMY asks the player for one.
ENEMY: Final = "enemy"
ALL: Final = "all"
RANDOM: Final = "random"
NO_TARGET: Final = "none"

# One value, or the value before and after the upgrade.
Number: TypeAlias = int | tuple[int, int]
Flag: TypeAlias = bool | tuple[bool, bool]

UNLESS_UPGRADED: Final = (True, False)
ONCE_UPGRADED: Final = (False, True)


def numbers(number: Number) -> tuple[int, int]:
    return (number, number) if isinstance(number, int) else number


def _flags(flag: Flag) -> tuple[bool, bool]:
    return (flag, flag) if isinstance(flag, bool) else flag


@mypyc_attr(acyclic=True, free_list_len=1)
class Play:
    """One play of a card, while its effects are being queued. It is never stored."""

    def __init__(self, card: Card, kind: CardDef, how: str, target: int, x: int) -> None:
        self.card = card
        self.kind = kind
        self.how = how  # FROM_HAND, REPLAY, AUTO or AUTO_EXHAUST
        self.target = target  # an enemy's index, or NOBODY
        self.x = x  # the energy held, without any relic's bonus
        self.exhausts = False  # a hook may set it, to exhaust a card that would not
        self.rebounds = False  # or this, to put it on top of the draw pile if it would not
        self.unpaid = False  # or this, to spend no energy on it


class Step:
    """One sentence of a card: its number, its wording and its behaviour."""

    def __init__(self, number: Number = 0) -> None:
        self.plain, self.better = numbers(number)
        self.role = ""  # "hit" or "block" if it has the card's damage or Block; "pick" if it asks

    def n(self, card: Card) -> int:
        """The printed number."""
        return self.better if card.upgrades else self.plain

    def base(self, fight: Fight, card: Card) -> int:
        """The number in this fight, before powers and relics."""
        return self.n(card)

    def bonus(self, fight: Fight, card: Card) -> int:
        """Block that is added to the step's own, with each part modified separately."""
        return 0

    def times(self, card: Card) -> int:
        """How often it happens, as printed; 0 if that depends on the fight."""
        return 1

    def times_now(self, fight: Fight, card: Card) -> int:
        """How often it would happen if the card were played from the hand now."""
        return self.times(card)

    def text(self, card: Card, n: int) -> str:
        """`n` is the printed number or the live one."""
        raise NotImplementedError

    def queue(self, fight: Fight, play: Play) -> None:
        """Queue its effects. Anything read here is fixed before the card leaves the hand."""
        raise NotImplementedError


class CardDef:
    """Making one registers it."""

    def __init__(
        self,
        id: str,
        colour: str,
        rarity: str,
        type: str,
        cost: Number,
        target: str | tuple[str, str],
        *steps: Step,
        name: str = "",
        exhaust: Flag = False,
        ethereal: Flag = False,
        innate: Flag = False,
        retain: Flag = False,
        shuffled_in: bool = False,
        strike: bool = False,
        heals: bool = False,
    ) -> None:
        self.id = id
        self.name = name or id
        self.colour = colour  # red, colorless or curse
        self.rarity = rarity
        self.type = type
        self.steps = steps
        self.strike = strike
        self.heals = heals  # so it is never made during a fight
        self._cost = numbers(cost)
        self._target = (target, target) if isinstance(target, str) else target
        self._exhaust = _flags(exhaust)
        self._ethereal = _flags(ethereal)
        self._innate = _flags(innate)
        self._retain = _flags(retain)
        self.shuffled_in = shuffled_in  # once played, in place of being discarded
        self.hit_step = self._step("hit")
        self.block_step = self._step("block")
        self.most_upgrades = 0 if type in (STATUS, CURSE) else 1
        self.aimed = self._target[0] == ENEMY  # an upgrade may widen that to ALL
        self.conditional = bool(overriding([self], CardDef, "obstacle"))
        self.always_discarded = type != POWER and True not in self._exhaust and not shuffled_in
        self.is_option = False  # it only stands for an effect in a pick, and is in no pile
        self.grows = False  # it finds itself again by its uid
        if True in self._ethereal:
            MAYBE_ETHEREAL.add(id)
        if True in self._innate:
            MAYBE_INNATE.add(id)
        if True in self._retain:
            MAYBE_RETAINED.add(id)
        for hook, ids in _LISTENERS:
            if overriding([self], CardDef, hook):
                ids.add(id)
        register(CARDS, id, self)

    def _step(self, role: str) -> Step | None:
        for step in self.steps:
            if step.role == role:
                return step
        return None

    def cost(self, upgrades: int) -> int:
        return self._cost[1] if upgrades else self._cost[0]

    def target(self, upgrades: int) -> str:
        return self._target[1] if upgrades else self._target[0]

    def exhausts(self, upgrades: int) -> bool:
        return self._exhaust[1] if upgrades else self._exhaust[0]

    def ethereal(self, upgrades: int) -> bool:
        return self._ethereal[1] if upgrades else self._ethereal[0]

    def innate(self, upgrades: int) -> bool:
        return self._innate[1] if upgrades else self._innate[0]

    def retains(self, upgrades: int) -> bool:
        return self._retain[1] if upgrades else self._retain[0]

    def damage(self, card: Card) -> int:
        """As printed, for each hit."""
        return self.hit_step.n(card) if self.hit_step else 0

    def hits(self, card: Card) -> int:
        return self.hit_step.times(card) if self.hit_step else 0

    def block(self, card: Card) -> int:
        return self.block_step.n(card) if self.block_step else 0

    def upgraded_cost(self, card: Card) -> int:
        """The card's cost for the fight, once it is upgraded."""
        return card.cost if self._cost[0] == self._cost[1] else self._cost[1]

    def remark(self, card: Card) -> str:
        """The wording of whatever the hooks below do."""
        return ""

    def obstacle(self, fight: Fight, card: Card) -> str:
        """Why its own condition stops it from being played, or ""."""
        return ""

    def forbids(self, fight: Fight) -> str:
        """While it is in hand, and Unplayable: why no card can be played, or ""."""
        return ""

    def other_played(self, fight: Fight) -> None:
        """While it is in hand."""

    def linger(self, fight: Fight, card: Card, hand_size: int) -> None:
        """It was in hand when the turn ended."""

    def drawn(self, fight: Fight, card: Card) -> Card:
        """Returns the card that reaches the hand, before any power acts on it."""
        return card

    def interrupt_draw(self, fight: Fight, card: Card) -> None:
        """It is drawn: queue effects with `first`. They come before any shuffle for that draw."""

    def discarded(self, fight: Fight, card: Card) -> None:
        """An effect has sent it from the hand to the discard pile."""

    def retained(self, card: Card) -> Card:
        """The card after it has been retained at the end of a turn."""
        return card

    def exhausted(self, fight: Fight, card: Card) -> None:
        pass

    def created(self, fight: Fight, card: Card) -> Card:
        """The card as it is when made afresh in mid-fight."""
        return card

    def copied(self, fight: Fight, card: Card) -> Card:
        """The card as it is when copied within the hand."""
        return card

    # The next three change a card that is in the hand, the draw pile or the discard pile.

    def hero_hurt(self, card: Card) -> Card:
        return card

    def any_discarded(self, card: Card) -> Card:
        return card

    def power_played(self, card: Card) -> Card:
        return card

    # The next two are for a card in the discard pile.

    def stance_changed(self, fight: Fight, card: Card) -> None:
        pass

    def scried(self, fight: Fight, card: Card) -> None:
        pass

    def max_hp_lost_on_removal(self) -> int:
        return 0


CARDS: Final[dict[str, CardDef]] = {}

# The few ids that the engine must look out for, which is quicker than asking every card.
MAYBE_ETHEREAL: Final[set[str]] = set()
MAYBE_INNATE: Final[set[str]] = set()
MAYBE_RETAINED: Final[set[str]] = set()
FORBIDDERS: Final[set[str]] = set()
PLAY_WATCHERS: Final[set[str]] = set()
HURT_WATCHERS: Final[set[str]] = set()
DISCARD_WATCHERS: Final[set[str]] = set()
POWER_WATCHERS: Final[set[str]] = set()
DRAW_WATCHERS: Final[set[str]] = set()
LINGERERS: Final[set[str]] = set()
_LISTENERS: Final = (
    ("forbids", FORBIDDERS),
    ("other_played", PLAY_WATCHERS),
    ("hero_hurt", HURT_WATCHERS),
    ("any_discarded", DISCARD_WATCHERS),
    ("power_played", POWER_WATCHERS),
    ("drawn", DRAW_WATCHERS),
    ("interrupt_draw", DRAW_WATCHERS),
    ("linger", LINGERERS),
)


def new_card(id: str, upgrades: int = 0) -> Card:
    cost = CARDS[id].cost(upgrades)
    return card_of((id, upgrades, cost, cost, False, 0, False, 0, False))


def can_upgrade(card: Card) -> bool:
    return card.upgrades < CARDS[card.id].most_upgrades


def upgraded(card: Card) -> Card:
    """The card with one more upgrade, whether or not the player could give it that."""
    cost = CARDS[card.id].upgraded_cost(card)
    turn_cost = card.turn_cost
    if cost != card.cost and turn_cost > 0:
        turn_cost = max(0, cost + turn_cost - card.cost)
    return card._replace(upgrades=card.upgrades + 1, cost=cost, turn_cost=turn_cost)


def card_name(card: Card) -> str:
    kind = CARDS[card.id]
    if not card.upgrades:
        return kind.name
    return f"{kind.name}+{card.upgrades}" if kind.most_upgrades > 1 else f"{kind.name}+"


def card_text(card: Card, damage: int | None = None, block: int | None = None) -> str:
    """What the card does. A live `damage` or `block` from a preview replaces the printed one."""
    kind = CARDS[card.id]
    live = {"hit": damage, "block": block}
    sentences = [
        "Unplayable." if kind.cost(card.upgrades) == UNPLAYABLE and not kind.is_option else "",
        "Innate." if kind.innate(card.upgrades) else "",
        "Retain." if kind.retains(card.upgrades) else "",
        "Ethereal." if kind.ethereal(card.upgrades) else "",
    ]
    for step in kind.steps:
        number = live.get(step.role)
        sentences.append(step.text(card, step.n(card) if number is None else number))
    sentences += [kind.remark(card), "Exhaust." if kind.exhausts(card.upgrades) else ""]
    return " ".join([sentence for sentence in sentences if sentence])
