"""A fight's luck from three streams of our own, drawn by the odds alone."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from rulesets.override import override
from rulesets.rng import Rng, derive
from rulesets.spire.fight_view import Card
from rulesets.spire.luck.fight import (
    MORE_HP,
    MORE_METALLICIZE,
    MORE_REGENERATE,
    MORE_STRENGTH,
    FightLuck,
    pool_at,
)
from rulesets.spire.potions.base import potion_by_rarity

if TYPE_CHECKING:
    from rulesets.spire.creature import Enemy
    from rulesets.spire.encounters import Encounter
    from rulesets.spire.fight.state import Fight
    from rulesets.spire.monsters.base import MonsterDef, Weights

_BONUSES: Final = (MORE_STRENGTH, MORE_METALLICIZE, MORE_REGENERATE, MORE_HP)


@mypyc_attr(serializable=True, acyclic=True)
class IndependentFightLuck(FightLuck):
    """Drawing from one stream never shifts another."""

    def __init__(self, shuffles: Rng, monsters: Rng, chance: Rng, by_card: bool = False) -> None:
        self.shuffles = shuffles
        self.monsters = monsters  # line-ups, HP and moves
        self.chance = chance  # everything else: random cards, targets and places
        self.by_card = by_card  # see `shuffle_pile`

    @override
    def clone(self) -> IndependentFightLuck:
        return IndependentFightLuck(
            self.shuffles.clone(), self.monsters.clone(), self.chance.clone(), self.by_card
        )

    @override
    def card_draws(self) -> int:
        return int(self.chance.counter + self.shuffles.counter)

    @override
    def monster_draws(self) -> int:
        return int(self.monsters.counter)

    @override
    def line_up(self, encounter: Encounter) -> list[tuple[str, bool]]:
        return [(id, True) for id in encounter.line_up(self.monsters)]

    @override
    def monster_hp(self, kind: MonsterDef, ascension: int) -> int:
        return self.monsters.between(kind.lowest_hp[ascension], kind.highest_hp[ascension])

    @override
    def monster_number(self, low: int, high: int) -> int:
        return self.monsters.between(low, high)

    @override
    def burning_bonus(self) -> int:
        return self.chance.choice(_BONUSES)

    @override
    def minion(self, bag: tuple[str, ...]) -> str:
        return self.monsters.choice(bag)

    @override
    def ally(self, allies: list[Enemy]) -> Enemy:
        return self.monsters.choice(allies)

    @override
    def drains_focus(self) -> bool:
        return self.monsters.below(2) == 0

    @override
    def move(self, fight: Fight, enemy: Enemy, odds: Weights, after_turn: bool) -> str:
        return draw_move(odds, self.monsters)

    @override
    def shuffle_pile(self, cards: list[Card]) -> None:
        """Every order is as likely either way. With `by_card`, each card draws a lot of its own.

        Piles that differ by a card then leave all their other cards in the same order.
        """
        if not self.by_card:
            shuffle(cards, self.shuffles)
            return
        key = self.shuffles.next64()
        copies: dict[str, int] = {}
        lots = []
        for card in sorted(cards, key=lambda each: (each.uid < 0, abs(each.uid))):
            copies[card.id] = copies.get(card.id, 0) + 1
            lots.append((derive(key, card.id, copies[card.id]), card))
        cards[:] = [card for _, card in sorted(lots)]

    @override
    def place_in_pile(self, size: int) -> int:
        return self.chance.below(size)

    @override
    def order_ethereal(self, cards: list[Card]) -> None:
        shuffle(cards, self.chance)

    @override
    def target(self, living: list[Enemy]) -> Enemy:
        return self.chance.choice(living) if len(living) > 1 else living[0]

    @override
    def new_card(self, pool: Sequence[str]) -> str:
        return self.chance.choice(pool)

    @override
    def card_by_rarity(self, pools: Sequence[tuple[int, tuple[str, ...]]]) -> str:
        return self.chance.choice(pool_at(pools, self.chance.below(100)))

    @override
    def reserved_card(self, pool: Sequence[str]) -> str:
        return self.chance.choice(pool)

    @override
    def orb(self, ids: Sequence[str]) -> str:
        return self.chance.choice(ids)

    @override
    def cost(self, card: Card, highest: int) -> int:
        return self.chance.between(0, highest)

    @override
    def card_in_hand(self, hand_size: int) -> int:
        return self.chance.below(hand_size)

    @override
    def order_exhausts(self, hand: list[Card]) -> None:
        self.chance.shuffle(hand)

    @override
    def next_exhaust(self, hand: list[Card], planned: Card) -> Card:
        return planned

    @override
    def card_to_free_for_turn(self, positions: list[int]) -> int:
        return self.chance.choice(positions)

    @override
    def card_to_free_for_fight(self, positions: list[int], hand_size: int) -> int:
        return self.chance.choice(positions)

    @override
    def card_to_upgrade(self, positions: list[int]) -> int:
        return self.chance.choice(positions)

    @override
    def deck_card_to_upgrade(self, positions: list[int]) -> int:
        return self.chance.choice(positions)

    @override
    def card_to_steal(self, positions: list[int], pile: list[Card], by_rarity: bool) -> int:
        return self.chance.choice(positions)

    @override
    def cards_to_fetch(self, cards: list[Card], count: int) -> list[Card]:
        self.chance.shuffle(cards)
        return cards[:count]

    @override
    def spares_card(self) -> bool:
        return self.chance.below(2) == 0

    @override
    def potions(self, character: str, count: int, slots: int, without: str) -> list[str]:
        return [potion_by_rarity(self.chance, character, without) for _ in range(count)]


def luck(seed: int, *names: str | int) -> IndependentFightLuck:
    """The streams for the fight that `names` stand for, such as a floor's number."""
    return luck_of(derive(seed, "fight", *names))


def luck_of(key: int) -> IndependentFightLuck:
    """Three stretches of one sequence, too far apart ever to meet."""
    shuffles = Rng(key)
    monsters, chance = shuffles.clone(), shuffles.clone()
    monsters.counter, chance.counter = 1 << 28, 1 << 29
    return IndependentFightLuck(shuffles, monsters, chance)


def own_streams(fight: Fight) -> IndependentFightLuck:
    """For whoever has built or sampled the fight, and wants to replace its streams."""
    streams = fight.luck
    assert isinstance(streams, IndependentFightLuck)
    return streams


def draw_move(weights: Weights, rng: Rng) -> str:
    mark = 0.0
    if len(weights) > 1:
        for weight in weights.values():
            mark += weight
        mark *= rng.random()
    chosen = ""
    for move, weight in weights.items():
        if weight:
            chosen = move
            mark -= weight
            if mark < 0:
                break
    return chosen


def _orders(size: int) -> tuple[int, int]:
    """How many of the last places of a pile one draw can fill, and in how many ways."""
    places, ways = 0, 1
    while places < size - 1 and ways * (size - places) < 1 << 31:
        ways *= size - places
        places += 1
    return places, ways


_ORDERS: Final = [_orders(size) for size in range(100)]


def shuffle(cards: list[Card], rng: Rng) -> None:
    """A Fisher-Yates shuffle that reads several swaps off each draw, since draws are dear."""
    size = len(cards)
    while size > 1:
        places, ways = _ORDERS[size] if size < len(_ORDERS) else _orders(size)
        order = rng.below(ways)
        for _ in range(places):
            other = order % size
            order //= size
            size -= 1
            cards[size], cards[other] = cards[other], cards[size]
