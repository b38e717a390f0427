"""Every draw that a fight can make, by name. The rules ask, and never know which luck answers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from rulesets.spire.fight_view import Card

if TYPE_CHECKING:
    from rulesets.spire.creature import Enemy
    from rulesets.spire.encounters import Encounter
    from rulesets.spire.fight.state import Fight
    from rulesets.spire.monsters.base import MonsterDef, Weights

# A burning elite's bonuses.
MORE_STRENGTH: Final = 0
MORE_HP: Final = 1
MORE_METALLICIZE: Final = 2
MORE_REGENERATE: Final = 3


def pool_at(pools: Sequence[tuple[int, tuple[str, ...]]], roll: int) -> tuple[str, ...]:
    """The one of `card_by_rarity`'s pools on which a roll from 0 to 99 falls."""
    for percent, ids in pools:
        roll -= percent
        if roll < 0:
            return ids
    raise ValueError("the pools' chances must add up to 100")


@mypyc_attr(serializable=True, acyclic=True)
class FightLuck:
    """Both kinds give each outcome the same odds.

    A method that has a body here marks a draw that only the real game makes, or makes early.
    """

    def clone(self) -> FightLuck:
        raise NotImplementedError

    def card_draws(self) -> int:
        """How many numbers have been drawn for anything but monsters."""
        raise NotImplementedError

    def monster_draws(self) -> int:
        raise NotImplementedError

    # Monsters.

    def line_up(self, encounter: Encounter) -> list[tuple[str, bool]]:
        """The monsters to make, left to right, each with whether it then stands in the fight."""
        raise NotImplementedError

    def monster_hp(self, kind: MonsterDef, ascension: int) -> int:
        raise NotImplementedError

    def monster_number(self, low: int, high: int) -> int:
        """Any other number that a monster has for the whole fight. Both ends are included."""
        raise NotImplementedError

    def burning_bonus(self) -> int:
        raise NotImplementedError

    def minion(self, bag: tuple[str, ...]) -> str:
        raise NotImplementedError

    def ally(self, allies: list[Enemy]) -> Enemy:
        raise NotImplementedError

    def drains_focus(self) -> bool:
        """True half of the time."""
        raise NotImplementedError

    def move(self, fight: Fight, enemy: Enemy, odds: Weights, after_turn: bool) -> str:
        raise NotImplementedError

    def waste_move(self, fight: Fight, enemy: Enemy) -> None:
        """Its turn is over, but it needs no move: it has gone, or a rule has set its intent."""

    def waste_move_draws(self, count: int) -> None:
        pass

    # Piles. The top of the draw pile is the end of its list.

    def shuffle_pile(self, cards: list[Card]) -> None:
        raise NotImplementedError

    def shuffle_part(self, cards: list[Card]) -> None:
        """They are about to be shuffled together with others."""

    def place_in_pile(self, size: int) -> int:
        """Anywhere but on top of a pile that has cards."""
        raise NotImplementedError

    def order_discards(self, discard: list[Card], start: int) -> None:
        """From `start` on, the pile has the hand that was just discarded, left to right."""

    def order_hand(self, hand: list[Card], first: Sequence[Card]) -> None:
        """After a pick from the hand, the real game has what is left of these cards in front."""

    def order_ethereal(self, cards: list[Card]) -> None:
        raise NotImplementedError

    # Cards, relics and potions. `positions` are those that qualify, of which there are some.

    def target(self, living: list[Enemy]) -> Enemy:
        raise NotImplementedError

    def new_card(self, pool: Sequence[str]) -> str:
        """`pool` comes from `combat_pool`."""
        raise NotImplementedError

    def card_by_rarity(self, pools: Sequence[tuple[int, tuple[str, ...]]]) -> str:
        """Each pool is sorted by id, and comes with its chance in percent."""
        raise NotImplementedError

    def reserve_card(self, pool: Sequence[str]) -> None:
        """An effect has been queued that will call `reserved_card`."""

    def reserve_common(self, character: str) -> None:
        """The same, where the pool is that character's common cards."""

    def reserved_card(self, pool: Sequence[str]) -> str:
        raise NotImplementedError

    def orb(self, ids: Sequence[str]) -> str:
        """`ids` is sorted."""
        raise NotImplementedError

    def cost(self, card: Card, highest: int) -> int:
        """It means nothing for a card that is X or Unplayable."""
        raise NotImplementedError

    def card_in_hand(self, hand_size: int) -> int:
        raise NotImplementedError

    def order_exhausts(self, hand: list[Card]) -> None:
        """The whole hand will be exhausted, each card by way of `next_exhaust`."""
        raise NotImplementedError

    def next_exhaust(self, hand: list[Card], planned: Card) -> Card:
        raise NotImplementedError

    def card_to_free_for_turn(self, positions: list[int]) -> int:
        raise NotImplementedError

    def card_to_free_for_fight(self, positions: list[int], hand_size: int) -> int:
        raise NotImplementedError

    def card_to_upgrade(self, positions: list[int]) -> int:
        raise NotImplementedError

    def deck_card_to_upgrade(self, positions: list[int]) -> int:
        raise NotImplementedError

    def card_to_steal(self, positions: list[int], pile: list[Card], by_rarity: bool) -> int:
        raise NotImplementedError

    def cards_to_fetch(self, cards: list[Card], count: int) -> list[Card]:
        """Up to `count` of these cards of the draw pile, which are listed from its bottom."""
        raise NotImplementedError

    def spares_card(self) -> bool:
        """True half of the time."""
        raise NotImplementedError

    def potions(self, character: str, count: int, slots: int, without: str) -> list[str]:
        """`count` random potions, none of them `without`. The real game draws `slots` of them."""
        raise NotImplementedError

    def waste_effect_draws(self, count: int) -> None:
        pass
