"""What a power is, and the hooks through which it acts.

Its amount is `owner.amount(self.id)`, and any second number `owner.extras[self.id]`.
"""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Any, Final

from rulesets.override import override
from rulesets.spire.fight_view import Card
from rulesets.spire.phrases import filled
from rulesets.spire.registry import overriding, register

if TYPE_CHECKING:
    from rulesets.spire.cards.base import CardDef, Play
    from rulesets.spire.creature import Creature, Enemy
    from rulesets.spire.fight.state import Fight

# Powers react by rising `order`, and within one order as they were gained.
FIRST: Final = -1
PEN_NIB_ORDER: Final = 1  # Double Damage's too
FRAIL_ORDER: Final = 2
DRAW_CARD_ORDER: Final = 3
TOOLS_ORDER: Final = 4  # Establishment's too
FLIGHT_ORDER: Final = 5
INTANGIBLE_ORDER: Final = 6
WEAK_ORDER: Final = 7  # Invincible's too
LAST: Final = 8


class PowerDef:
    """Making one registers it. Its wording is `filled` with the amount and the extra."""

    def __init__(
        self,
        id: str,
        wording: str,
        *,
        name: str = "",
        debuff: bool = False,
        stacks: bool = True,
        order: int = 0,
        extra: int = 0,
        minion: bool = False,
    ) -> None:
        self.id = id
        self.name = name or id
        self.wording = wording
        self.debuff = debuff
        self.stacks = stacks  # if not, its amount is always 1 and means nothing
        self.order = order
        self.extra = extra  # assumed where a view does not give one
        self.minion = minion  # killing its owner is not Fatal
        register(POWERS, id, self)

    def text(self, amount: int, extra: int = 0) -> str:
        return filled(self.wording, amount, extra or self.extra)

    def is_debuff(self, amount: int) -> bool:
        return self.debuff

    def stack(self, fight: Fight, owner: Creature, amount: int, source: int) -> None:
        """Nothing stopped it: give the owner that much more of it."""
        total = owner.amount(self.id) + amount
        if total:
            owner.set_power(self.id, total)
        else:
            owner.drop_power(self.id)

    # The course of a round, in order.

    def turn_started(self, fight: Fight, owner: Creature) -> None:
        """For the hero, queued before the draw. For enemies, before the first of them acts."""

    def energy_refilled(self, fight: Fight, owner: Creature) -> None:
        """The hero's only, after turn 1: nothing has resolved yet, and the draw is queued next."""

    def turn_drawn(self, fight: Fight, owner: Creature) -> None:
        """The hero's only: queued after the draw."""

    def turn_ending(self, fight: Fight, owner: Creature) -> None:
        """For the hero, before cards in hand act. For living enemies, once all have acted."""

    def turn_ended(self, fight: Fight, owner: Creature) -> None:
        """For the hero, before the hand is discarded. For an enemy, queued after its own move."""

    def round_ended(self, fight: Fight, owner: Creature) -> None:
        """For the hero, and then for each enemy present."""

    def fight_ended(self, fight: Fight, owner: Creature) -> None:
        """The hero's only: won or fled, after the relics. The queue no longer runs."""

    # Numbers and permissions. These change nothing, since previews call them too.

    def dealing(self, fight: Fight, owner: Creature, damage: float) -> float:
        """The damage of the owner's attack hit."""
        return damage

    def receiving(self, fight: Fight, owner: Creature, damage: float) -> float:
        """The damage of an attack hit on the owner."""
        return damage

    def dealing_rounded(self, damage: int) -> int:
        """An enemy's only: its attack hit, after rounding."""
        return damage

    def card_block(self, owner: Creature, block: float) -> float:
        return block

    def capping(self, amount: int) -> int:
        """Any damage or HP loss to the owner, before Block."""
        return amount

    def block_kept(self, block: int) -> int:
        """How much of the owner's Block survives the start of its turn."""
        return 0

    def turn_draw(self, owner: Creature, cards: int) -> int:
        return cards

    def stops_draw(self) -> bool:
        return False

    def keeps_hand(self) -> bool:
        """Whether cards that are not retained stay in hand too as the turn ends."""
        return False

    def waives_cost(self, kind: CardDef) -> bool:
        """Whether that card is played for no energy, whatever cost it shows."""
        return False

    def card_created(self, card: Card) -> Card:
        """What is made in a fight in place of that card."""
        return card

    def card_cost(self, kind: CardDef, cost: int) -> int:
        """Not called for X and Unplayable costs."""
        return cost

    def forbids(self, kind: CardDef) -> str:
        """Why that card cannot be played now, or ""."""
        return ""

    # Reactions.

    def unblocked(self, fight: Fight, owner: Creature, amount: int) -> int:
        """Damage or HP loss above 0 got past the owner's Block. Returns what is left of it."""
        return amount

    def attacked(self, fight: Fight, owner: Creature, source: int, amount: int) -> None:
        """An attack hit, with `amount` left after Block (perhaps 0). HP has not fallen yet."""

    def hit_landed(self, fight: Fight, owner: Creature, enemy: Enemy, amount: int) -> None:
        """The hero's only: its attack hit has `amount` left, before the enemy's `attacked`."""

    def hp_lost(self, fight: Fight, owner: Creature, source: int, amount: int, how: int) -> None:
        """The owner's HP has just fallen, perhaps to 0. `how` is HIT, PLAIN or HP_LOSS."""

    def wounded_hero(self, fight: Fight, owner: Creature) -> None:
        """An enemy's only: its attack hit cost the hero HP."""

    def died(self, fight: Fight, owner: Creature) -> None:
        """An enemy's only: it died or went down. `fight.present` is empty if that won the fight."""

    def cancels_debuff(self, fight: Fight, owner: Creature) -> bool:
        return False

    def debuff_landed(self, fight: Fight, owner: Creature, enemy: Enemy, power: str) -> None:
        """The hero's only."""

    def block_gained(self, fight: Fight, owner: Creature) -> None:
        pass

    def target_chosen(self, fight: Fight, owner: Creature, enemy: Enemy) -> None:
        """The hero's only: the player aimed a card or a potion."""

    def card_played(self, fight: Fight, owner: Creature, play: Play) -> None:
        """The card is counted and its effects are queued. Enemies' powers hear of it too."""

    def card_queued(self, fight: Fight, owner: Creature) -> None:
        """The hero's only: the finishing step of a played card has just been queued."""

    def card_finished(self, fight: Fight, owner: Creature) -> None:
        """An enemy's only: a played card's effects have resolved."""

    def card_drawn(self, fight: Fight, owner: Creature, card: Card) -> Card:
        """Returns the card that reaches the hand."""
        return card

    def card_exhausted(self, fight: Fight, owner: Creature) -> None:
        pass

    # Orbs.

    def focus(self, owner: Creature) -> int:
        """The hero's only: what it adds to the orbs' numbers."""
        return 0

    def chains_lightning(self) -> bool:
        """The hero's only: whether Lightning hits every enemy."""
        return False

    def orb_damage(self, amount: int) -> int:
        """An enemy's only: the damage of an orb to it."""
        return amount

    # Stances and scrying.

    def stance_changed(self, fight: Fight, owner: Creature) -> None:
        """`fight.stance` is already the new one."""

    def scried(self, fight: Fight, owner: Creature) -> None:
        """Before any card is shown."""


POWERS: Final[dict[str, PowerDef]] = {}


class PowerHooks:
    """For each hook, those of some powers that use it, in the order they react. Immutable."""

    def __init__(self, ids: tuple[str, ...]) -> None:
        self.all = tuple(sorted([POWERS[id] for id in ids], key=lambda power: power.order))
        self.turn_started = self._using("turn_started")
        self.energy_refilled = self._using("energy_refilled")
        self.turn_drawn = self._using("turn_drawn")
        self.turn_ending = self._using("turn_ending")
        self.turn_ended = self._using("turn_ended")
        self.round_ended = self._using("round_ended")
        self.dealing = self._using("dealing")
        self.receiving = self._using("receiving")
        self.dealing_rounded = self._using("dealing_rounded")
        self.card_block = self._using("card_block")
        self.capping = self._using("capping")
        self.block_kept = self._using("block_kept")
        self.turn_draw = self._using("turn_draw")
        self.stops_draw = self._using("stops_draw")
        self.card_cost = self._using("card_cost")
        self.forbids = self._using("forbids")
        self.waives_cost = self._using("waives_cost")
        self.limit_plays = bool(self.card_cost or self.forbids or self.waives_cost)
        self.keeps_hand = self._using("keeps_hand")
        self.card_created = self._using("card_created")
        self.hit_landed = self._using("hit_landed")
        self.card_queued = self._using("card_queued")
        self.unblocked = self._using("unblocked")
        self.attacked = self._using("attacked")
        self.hp_lost = self._using("hp_lost")
        self.wounded_hero = self._using("wounded_hero")
        self.cancels_debuff = self._using("cancels_debuff")
        self.debuff_landed = self._using("debuff_landed")
        self.block_gained = self._using("block_gained")
        self.target_chosen = self._using("target_chosen")
        self.card_played = self._using("card_played")
        self.card_finished = self._using("card_finished")
        self.card_drawn = self._using("card_drawn")
        self.card_exhausted = self._using("card_exhausted")

    def _using(self, hook: str) -> tuple[PowerDef, ...]:
        return overriding(self.all, PowerDef, hook)

    @override
    def __reduce__(self) -> tuple[Any, ...]:
        return PowerHooks, (tuple([power.id for power in self.all]),)


@lru_cache(maxsize=8192)
def power_hooks(ids: tuple[str, ...]) -> PowerHooks:
    return PowerHooks(ids)


NO_POWERS: Final = PowerHooks(())
