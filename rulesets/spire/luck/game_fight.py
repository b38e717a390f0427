"""A fight's luck as the real game draws it, wasted draws and all."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from rulesets.override import override
from rulesets.spire.characters.base import CHARACTERS
from rulesets.spire.creature import Enemy
from rulesets.spire.fight.enemies import next_odds
from rulesets.spire.fight_view import Card
from rulesets.spire.luck.fight import FightLuck, pool_at
from rulesets.spire.luck.generator import Generator
from rulesets.spire.luck.lists import COLORLESS, all_cards, all_potions
from rulesets.spire.luck.streams import FloorStreams
from rulesets.spire.monsters.base import MonsterDef, Weights
from rulesets.spire.monsters.procedures import Chance, Coin, Redo, Table, grouped, read_table
from rulesets.spire.potions.base import POTIONS, potion_rarity

if TYPE_CHECKING:
    from rulesets.spire.encounters import Encounter
    from rulesets.spire.fight.state import Fight

_MADE_IN_FIGHTS: Final = (
    tuple([id for each in CHARACTERS for id in all_cards(each)]) + COLORLESS[::-1]
)


@mypyc_attr(serializable=True, acyclic=True)
class GameFightLuck(FightLuck):
    """It draws from `streams` in place. A burning elite's bonus was drawn with the map."""

    def __init__(self, streams: FloorStreams, burning_bonus: int = 0) -> None:
        self.streams = streams
        self._burning_bonus = burning_bonus
        self._reserved: tuple[str, ...] = ()

    @override
    def clone(self) -> GameFightLuck:
        twin = GameFightLuck(self.streams.clone(), self._burning_bonus)
        twin._reserved = self._reserved
        return twin

    @override
    def card_draws(self) -> int:
        streams = self.streams
        return streams.pile.counter + streams.effect.counter + streams.potion.counter

    @override
    def monster_draws(self) -> int:
        streams = self.streams
        return streams.hp.counter + streams.ai.counter + streams.misc.counter

    @override
    def line_up(self, encounter: Encounter) -> list[tuple[str, bool]]:
        return encounter.game_line_up(self.streams.misc)

    @override
    def monster_hp(self, kind: MonsterDef, ascension: int) -> int:
        low, high = kind.lowest_hp[ascension], kind.highest_hp[ascension]
        hp = low
        for _ in range(kind.procedure.hp_draws):
            hp = self.streams.hp.between(low, high)
        return hp

    @override
    def monster_number(self, low: int, high: int) -> int:
        return self.streams.hp.between(low, high)

    @override
    def burning_bonus(self) -> int:
        return self._burning_bonus

    @override
    def minion(self, bag: tuple[str, ...]) -> str:
        return self.streams.ai.choice(grouped(bag)) if len(bag) > 1 else bag[0]

    @override
    def ally(self, allies: list[Enemy]) -> Enemy:
        return self.streams.ai.choice(allies)

    @override
    def drains_focus(self) -> bool:
        return self.streams.ai.coin()

    @override
    def move(self, fight: Fight, enemy: Enemy, odds: Weights, after_turn: bool) -> str:
        kind, ai = enemy.kind, self.streams.ai
        procedure = kind.procedure
        rolls = True
        if after_turn:
            made = kind.moves[enemy.done[-1]].name
            rolls = procedure.rolls_after_turns and made not in procedure.no_roll_after
            if made in procedure.wasted:
                counts = procedure.wasted[made]
                use = min(enemy.done.count(enemy.done[-1]), len(counts))
                _waste(ai, counts[use - 1])
        roll = ai.below(100) if rolls else 0
        table = kind.table(fight, enemy, odds)
        if not table:
            (fixed,) = [move for move in odds if odds[move]]
            return fixed
        before, last = kind.last_two(enemy)
        return follow_table(table, roll, odds, before, last, ai)

    @override
    def waste_move(self, fight: Fight, enemy: Enemy) -> None:
        twin = enemy.clone()
        self.move(fight, twin, next_odds(fight, twin), True)

    @override
    def waste_move_draws(self, count: int) -> None:
        _waste(self.streams.ai, count)

    @override
    def shuffle_pile(self, cards: list[Card]) -> None:
        self.streams.pile.shuffle(cards)

    @override
    def shuffle_part(self, cards: list[Card]) -> None:
        self.streams.pile.shuffle(cards)

    @override
    def place_in_pile(self, size: int) -> int:
        return self.streams.effect.below(size)

    @override
    def order_discards(self, discard: list[Card], start: int) -> None:
        discard[start:] = discard[start:][::-1]

    @override
    def order_hand(self, hand: list[Card], first: Sequence[Card]) -> None:
        uids = [card.uid for card in first]
        hand.sort(key=lambda card: uids.index(card.uid) if card.uid in uids else len(uids))

    @override
    def order_ethereal(self, cards: list[Card]) -> None:
        """The game's order comes from its clock, so no stream may be touched."""

    @override
    def target(self, living: list[Enemy]) -> Enemy:
        return self.streams.effect.choice(living)

    @override
    def new_card(self, pool: Sequence[str]) -> str:
        return self.streams.effect.choice(_in_game_order(tuple(pool)))

    @override
    def card_by_rarity(self, pools: Sequence[tuple[int, tuple[str, ...]]]) -> str:
        ids = pool_at(pools, self.streams.effect.below(100))
        self.streams.effect.skip()  # the game shuffles the pool, and then sorts it
        return self.streams.card.choice(ids)

    @override
    def reserve_card(self, pool: Sequence[str]) -> None:
        self._reserved += (self.new_card(pool),)

    @override
    def reserve_common(self, character: str) -> None:
        self._reserved += (self.streams.effect.choice(CHARACTERS[character].cards["common"]),)

    @override
    def reserved_card(self, pool: Sequence[str]) -> str:
        id, self._reserved = self._reserved[0], self._reserved[1:]
        return id

    @override
    def orb(self, ids: Sequence[str]) -> str:
        return self.streams.effect.choice(ids)

    @override
    def cost(self, card: Card, highest: int) -> int:
        return self.streams.effect.between(0, highest) if card.cost >= 0 else 0

    @override
    def card_in_hand(self, hand_size: int) -> int:
        return self.streams.effect.below(hand_size) if hand_size > 1 else 0

    @override
    def order_exhausts(self, hand: list[Card]) -> None:
        """The game picks each card only as its turn comes."""

    @override
    def next_exhaust(self, hand: list[Card], planned: Card) -> Card:
        return hand[self.card_in_hand(len(hand))] if hand else planned

    @override
    def card_to_free_for_turn(self, positions: list[int]) -> int:
        return self.streams.effect.choice(positions)

    @override
    def card_to_free_for_fight(self, positions: list[int], hand_size: int) -> int:
        while True:
            position = self.streams.effect.below(hand_size)
            if position in positions:
                return position

    @override
    def card_to_upgrade(self, positions: list[int]) -> int:
        self.streams.pile.shuffle(positions)
        return positions[0]

    @override
    def deck_card_to_upgrade(self, positions: list[int]) -> int:
        return self.streams.misc.choice(positions)

    @override
    def card_to_steal(self, positions: list[int], pile: list[Card], by_rarity: bool) -> int:
        if by_rarity:
            positions = sorted(positions, key=lambda position: pile[position].id)
        return self.streams.effect.choice(positions)

    @override
    def cards_to_fetch(self, cards: list[Card], count: int) -> list[Card]:
        mixed: list[Card] = []
        for card in cards:
            mixed.insert(self.place_in_pile(len(mixed)) if mixed else 0, card)
        fetched: list[Card] = []
        while mixed and len(fetched) < count:
            self.streams.pile.shuffle(mixed)
            fetched.append(mixed.pop(0))
        return fetched

    @override
    def spares_card(self) -> bool:
        return self.streams.effect.coin()

    @override
    def potions(self, character: str, count: int, slots: int, without: str) -> list[str]:
        ids = all_potions(character)
        return [_brewed_potion(self.streams.potion, ids, without) for _ in range(slots)][:count]

    @override
    def waste_effect_draws(self, count: int) -> None:
        _waste(self.streams.effect, count)


def _waste(stream: Generator, count: int) -> None:
    for _ in range(count):
        stream.skip()


def follow_table(
    table: Table, roll: int, odds: Weights, before: str, last: str, ai: Generator
) -> str:
    while True:
        result = read_table(table, roll, odds, before, last)
        if isinstance(result, Chance):
            happens = ai.coin() if isinstance(result, Coin) else ai.chance(result.probability)
            result = result.one if happens else result.other
        if not isinstance(result, Redo):
            return result
        roll = ai.between(result.low, result.high)


@cache
def _in_game_order(pool: tuple[str, ...]) -> tuple[str, ...]:
    return tuple([id for id in _MADE_IN_FIGHTS if id in pool])


def _brewed_potion(stream: Generator, ids: tuple[str, ...], without: str) -> str:
    rarity = potion_rarity(stream.below(100))
    stream.skip()  # in a fight the first pick never counts
    while True:
        id = stream.choice(ids)
        if POTIONS[id].rarity == rarity and id != without:
            return id
