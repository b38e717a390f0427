"""Our own luck for a run, which rolls nothing ahead.

Each use gets a stream of its own, so that an act's third card reward, say, has the same luck
whatever the first two were used for.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from mypy_extensions import mypyc_attr

from rulesets.override import override
from rulesets.rng import Rng, derive
from rulesets.spire.cards import pools
from rulesets.spire.cards.base import CARDS
from rulesets.spire.characters.base import IRONCLAD
from rulesets.spire.characters.owners import found_by
from rulesets.spire.fight_view import Card
from rulesets.spire.luck.draws import EVENT, MISC, MONSTER, Draws
from rulesets.spire.luck.fight import FightLuck
from rulesets.spire.luck.independent_fight import luck
from rulesets.spire.luck.profile import NOTE, PORTAL
from rulesets.spire.luck.run import RunLuck, room_for
from rulesets.spire.potions.base import potion_by_rarity, potion_pool
from rulesets.spire.relics.base import RELICS
from rulesets.spire.run.acts import SPECIAL_EVENT_CHANCE, draw_boss, draw_elite, draw_fight
from rulesets.spire.run.deck import SHARED_COLOURS, pool
from rulesets.spire.view import MapRoom, Odds, Outcome, Room

if TYPE_CHECKING:
    from rulesets.spire.hero import Hero
    from rulesets.spire.run.state import Run

T = TypeVar("T")


class IndependentDraws(Draws):
    def __init__(self, rng: Rng) -> None:
        self._rng = rng

    @override
    def on(self, stream: str) -> Draws:
        return self

    @override
    def reserve(self, count: int) -> Draws:
        reserved = IndependentDraws(self._rng.clone())
        self._rng.counter += count
        return reserved

    @override
    def below(self, bound: int) -> int:
        return self._rng.below(bound)

    @override
    def toward(self, step: int) -> int:
        return self._rng.below(2) * step

    @override
    def price(self, usual: int, spread: float, percent: int = 100) -> float:
        return self.amount_near(usual * percent // 100, spread)

    @override
    def amount_near(self, usual: int, spread: float) -> float:
        return usual * (1 - spread + 2 * spread * self._rng.random())

    @override
    def coin(self) -> bool:
        return self._rng.below(2) == 0

    @override
    def chance(self, probability: float) -> bool:
        return self._rng.random() < probability

    @override
    def escapes(self, probability: float) -> bool:
        return self.chance(1 - probability)

    @override
    def rolls_high(self, percent: int) -> bool:
        return self.chance(percent / 100)

    @override
    def choice_except(self, items: Sequence[T], barred: Sequence[T]) -> T:
        return self._rng.choice([item for item in items if item not in barred])

    @override
    def weighted_choice(self, weights: Sequence[tuple[str, int]], barred: Sequence[str]) -> str:
        return self.choice_except([name for name, weight in weights for _ in range(weight)], barred)

    @override
    def first_shuffled(self, items: Sequence[T]) -> T:
        return self._rng.choice(items)

    @override
    def shuffle(self, items: list[T]) -> None:
        self._rng.shuffle(items)

    @override
    def any_potion(self, character: str) -> str:
        return self._rng.choice(potion_pool(character))

    @override
    def potion_by_rarity(self, character: str) -> str:
        return potion_by_rarity(self._rng, character)

    @override
    def brewed_potions(self, character: str, count: int, slots: int) -> list[str]:
        return [self.potion_by_rarity(character) for _ in range(count)]

    @override
    def shuffle_rooms(self, bag: list[MapRoom]) -> None:
        self._rng.shuffle(bag)

    @override
    def deal_pairs(self, cards: list[str], columns: int) -> list[str]:
        self._rng.shuffle(cards)
        return cards[::-1]


@mypyc_attr(serializable=True)
class IndependentRunLuck(RunLuck):
    def __init__(self, uses: dict[str, int], uses_in_room: int = 0) -> None:
        self.uses = uses  # in this act, by purpose
        self.uses_in_room = uses_in_room

    @override
    def clone(self) -> RunLuck:
        return IndependentRunLuck(self.uses.copy(), self.uses_in_room)

    @override
    def draws(self, run: Run, purpose: str, stream: str) -> Draws:
        use = self.uses[purpose] = self.uses.get(purpose, 0) + 1
        return IndependentDraws(Rng(derive(run.seed, purpose, run.act, use)))

    @override
    def room_draws(self, run: Run, stream: str) -> Draws:
        self.uses_in_room += 1
        return IndependentDraws(Rng(derive(run.seed, "room", run.floor, self.uses_in_room)))

    @override
    def begin_act(self, run: Run) -> None:
        self.uses = {}

    @override
    def enter_floor(self, run: Run) -> None:
        self.uses_in_room = 0

    @override
    def fight_luck(self, run: Run, by_card: bool) -> FightLuck:
        streams = luck(run.seed, run.floor, run.visit.page)
        streams.by_card = by_card
        return streams

    @override
    def fight(self, run: Run, earlier: Sequence[str]) -> str:
        return draw_fight(run.act, earlier, self.draws(run, "fights", MONSTER))

    @override
    def elite(self, run: Run, earlier: Sequence[str]) -> str:
        return draw_elite(run.act, earlier, self.draws(run, "elites", MONSTER))

    @override
    def boss(self, run: Run, earlier: Sequence[str]) -> str:
        return draw_boss(run.act, earlier, self.draws(run, "boss", MONSTER))

    @override
    def unknown_room(self, run: Run, odds: Odds) -> Room:
        roll = self.draws(run, "unknown rooms", EVENT).below(100)
        return room_for(roll, odds.fight, odds.shop, odds.chest)

    @override
    def event(self, run: Run, usual: list[str], special: list[str], every: list[str]) -> str:
        draws = self.draws(run, "events", EVENT)
        ids = (special or usual) if draws.chance(SPECIAL_EVENT_CHANCE) else (usual or special)
        # Going by an order of all events gives two players the same one though their lists differ.
        order = [id for id in every if id not in (NOTE, PORTAL)]
        draws.shuffle(order)
        return next((id for id in order if id in ids), "")

    @override
    def adventurers_find(self, draws: Draws, unfound: list[str]) -> str:
        return draws.choice(unfound)

    @override
    def card_pool(self, hero: Hero, among: str, rarity: str) -> Sequence[str]:
        return pool(hero, among, rarity)

    @override
    def transform_pool(self, hero: Hero, card: Card) -> Sequence[str]:
        colour = CARDS[card.id].colour
        return pools.pool(colour if colour in SHARED_COLOURS else hero.colour)

    @override
    def colorless_gift(self, draws: Draws) -> str:
        return draws.choice(pools.pool("colorless", "uncommon"))

    @override
    def random_cards(self, run: Run, outcome: Outcome) -> list[str]:
        is_curse = outcome.kind == "curse"
        ids = pools.pool("curse") if is_curse else pool(run.hero, outcome.among, outcome.rarity)
        return [self.room_draws(run, MISC).choice(ids) for _ in range(outcome.amount)]

    @override
    def relic_pool(self, run: Run, tier: str) -> Sequence[str]:
        order = list(_relics_of(run.hero.character, tier))
        Rng(derive(run.seed, "relic pool", tier)).shuffle(order)
        return order

    @override
    def next_relic(self, left: list[str], from_back: bool) -> str:
        return left.pop(0)


@cache
def _relics_of(character: str, tier: str) -> tuple[str, ...]:
    found = found_by(character, RELICS)
    if character == IRONCLAD:
        # His ratings and suites rest on runs without it, and on no other character's rules.
        del found["PrismaticShard"]
    return tuple(sorted([id for id, relic in found.items() if relic.tier == tier]))
