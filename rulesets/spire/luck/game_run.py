"""A run's luck as the real game draws it: a few long streams, and lists that are rolled ahead."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from rulesets.override import override
from rulesets.rng import derive
from rulesets.spire.cards.base import CARDS
from rulesets.spire.characters.base import CHARACTERS
from rulesets.spire.fight_view import Card
from rulesets.spire.luck import lists
from rulesets.spire.luck.draws import (
    ASIDE,
    CARD,
    CLOCK,
    EFFECT,
    EVENT,
    MAP,
    MERCHANT,
    MISC,
    MONSTER,
    NEOWS,
    POTION,
    RELIC,
    TREASURE,
    Draws,
)
from rulesets.spire.luck.fight import FightLuck
from rulesets.spire.luck.game_draws import GameDraws
from rulesets.spire.luck.game_fight import GameFightLuck
from rulesets.spire.luck.generator import Generator, seeded, single
from rulesets.spire.luck.run import RunLuck, room_for
from rulesets.spire.luck.streams import FloorStreams, floor_streams
from rulesets.spire.run.acts import ACTS, SPECIAL_EVENT_CHANCE, draw_elite, draw_fight
from rulesets.spire.run.deck import SHARED_COLOURS, pool
from rulesets.spire.view import Odds, Outcome, Room

if TYPE_CHECKING:
    from rulesets.spire.hero import Hero
    from rulesets.spire.run.state import Run

_SEEDED_AT_THE_START: Final = (MONSTER, EVENT, RELIC, TREASURE, MERCHANT, NEOWS)
_MAP_SEED_BY_ACT: Final = {1: 1, 2: 200, 3: 600}  # added to the run's
_STRONG_FIGHTS: Final = 13
_ELITES: Final = 10
_CARD_JUMP: Final = 250
_LAST_CARD_JUMP: Final = 750
_BURNING_BONUSES: Final = 4
_FIRST_ODDS: Final = Odds()


@mypyc_attr(serializable=True)
class GameRunLuck(RunLuck):
    """Make one with `game_luck`."""

    def __init__(self, generators: dict[str, Generator], floor: FloorStreams) -> None:
        self.generators = generators  # by stream, for all but the floor's
        self.floor = floor
        self.relics: tuple[tuple[str, ...], ...] = ()  # a pool for each tier
        # This act's.
        self.fights: tuple[str, ...] = ()
        self.elites: tuple[str, ...] = ()
        self.bosses: tuple[str, ...] = ()
        self.colorless = lists.COLORLESS

    @override
    def clone(self) -> RunLuck:
        generators = {stream: each.clone() for stream, each in self.generators.items()}
        twin = GameRunLuck(generators, self.floor.clone())
        twin.relics = self.relics
        twin.fights = self.fights
        twin.elites = self.elites
        twin.bosses = self.bosses
        twin.colorless = self.colorless
        return twin

    def generator(self, stream: str) -> Generator:
        if stream == MISC:
            return self.floor.misc
        if stream == POTION:
            return self.floor.potion
        if stream == CARD:
            return self.floor.card
        return self.floor.effect if stream == EFFECT else self.generators[stream]

    def counters(self) -> dict[str, int]:
        """The draws so far of the streams that last for the run, as the game saves them."""
        names = (*_SEEDED_AT_THE_START, CARD, POTION)
        return {name: self.generator(name).counter for name in names}

    def _on(self, stream: str) -> Draws:
        return GameDraws(self.generator, stream)

    @override
    def draws(self, run: Run, purpose: str, stream: str) -> Draws:
        return self._on(stream)

    @override
    def room_draws(self, run: Run, stream: str) -> Draws:
        return self._on(stream)

    @override
    def waste(self, stream: str) -> None:
        self.generator(stream).skip()

    @override
    def set_aside(self, stream: str) -> None:
        self.generators[ASIDE] = self.generator(stream).clone()
        self.waste(stream)

    @override
    def set_offer_aside(self, ids: Sequence[str], size: int) -> None:
        self.generators[ASIDE] = self.floor.card.clone()
        picked: list[str] = []
        for _ in range(size):
            picked.append(self._on(CARD).choice_except(ids, picked))

    @override
    def order_deck(self, deck: list[Card]) -> None:
        deck.sort(key=_starting_place)

    @override
    def begin_act(self, run: Run) -> None:
        cards, act = self.floor.card, ACTS[run.act]
        while cards.counter % _CARD_JUMP and cards.counter < _LAST_CARD_JUMP:
            cards.skip()
        self.colorless = lists.COLORLESS
        if run.act not in _MAP_SEED_BY_ACT:
            self.fights, self.elites, self.bosses = (), act.elites, act.bosses
            return
        self.generators[MAP] = seeded(run.seed + _MAP_SEED_BY_ACT[run.act])
        draws = self._on(MONSTER)
        self.fights = self.elites = ()
        for _ in range(act.weak_fights + _STRONG_FIGHTS):
            self.fights += (draw_fight(run.act, self.fights, draws),)
        for _ in range(_ELITES):
            self.elites += (draw_elite(run.act, self.elites, draws),)
        unmet = [boss for boss in run.profile.unmet_bosses if boss in act.bosses]
        bosses = unmet + list(act.bosses)
        if not unmet:
            draws.shuffle(bosses)
        self.bosses = tuple(bosses)

    @override
    def enter_floor(self, run: Run) -> None:
        self.floor = floor_streams(run.seed, run.floor, self.floor.potion, self.floor.card)

    @override
    def fight_luck(self, run: Run, by_card: bool) -> FightLuck:
        # A burning elite's bonus is the draw that follows the map's last.
        bonus = self.generators[MAP].clone().below(_BURNING_BONUSES)
        return GameFightLuck(self.floor.clone(), bonus)

    @override
    def fight_ended(self, luck: FightLuck) -> None:
        assert isinstance(luck, GameFightLuck)
        self.floor = luck.streams

    @override
    def fight(self, run: Run, earlier: Sequence[str]) -> str:
        return self.fights[len(earlier) % len(self.fights)]

    @override
    def elite(self, run: Run, earlier: Sequence[str]) -> str:
        return self.elites[len(earlier) % len(self.elites)]

    @override
    def boss(self, run: Run, earlier: Sequence[str]) -> str:
        return next(boss for boss in self.bosses if boss not in earlier)

    @override
    def unknown_room(self, run: Run, odds: Odds) -> Room:
        roll = int(single(self.generators[EVENT].unit() * 100))
        fight = _in_singles(odds.fight, _FIRST_ODDS.fight)
        shop = _in_singles(odds.shop, _FIRST_ODDS.shop)
        chest = _in_singles(odds.chest, _FIRST_ODDS.chest)
        # The game fills a table of 100 places, and what does not fit overwrites the last.
        if roll == 99 and fight + shop >= 100:
            return "chest"
        return room_for(roll, fight, shop, chest)

    @override
    def event(self, run: Run, usual: list[str], special: list[str], every: list[str]) -> str:
        generator = self.generators[EVENT].clone()
        is_special = generator.chance(SPECIAL_EVENT_CHANCE)
        ids = (special or usual) if is_special else (usual or special)
        shrines = lists.FIRST_SHRINES if run.act == 1 else lists.LATER_SHRINES
        order = lists.ACT_EVENTS.get(run.act, ()) + shrines + lists.ONE_TIME_EVENTS
        return generator.choice([id for id in order if id in ids] or [""])

    @override
    def adventurers_find(self, draws: Draws, unfound: list[str]) -> str:
        order = ["gold", "nothing", "relic"]
        self.generators[ASIDE].clone().shuffle(order)
        return next(find for find in order if find in unfound)

    @override
    def card_pool(self, hero: Hero, among: str, rarity: str) -> Sequence[str]:
        if among == "curse":
            return lists.CURSES
        return pool(hero, among, rarity) if among else CHARACTERS[hero.character].cards[rarity]

    @override
    def transform_pool(self, hero: Hero, card: Card) -> Sequence[str]:
        colour, cards = CARDS[card.id].colour, CHARACTERS[hero.character].cards
        if colour not in SHARED_COLOURS:
            return cards["common"] + cards["uncommon"][::-1] + cards["rare"][::-1]
        return lists.CURSES if colour == "curse" else lists.COLORLESS[::-1]

    @override
    def colorless_gift(self, draws: Draws) -> str:
        order = list(self.colorless)
        self.floor.pile.shuffle(order)
        self.colorless = tuple(order)
        return next(id for id in order if CARDS[id].rarity == "uncommon")

    @override
    def random_cards(self, run: Run, outcome: Outcome) -> list[str]:
        return [self._random_card(run.hero.character, outcome) for _ in range(outcome.amount)][::-1]

    def _random_card(self, character: str, outcome: Outcome) -> str:
        if outcome.kind == "curse":
            return self.floor.card.choice(lists.CURSES)
        if outcome.among == "colorless":
            return self.colorless_gift(self._on(MISC))
        if outcome.rarity:  # from Neow
            return self.generators[NEOWS].choice(CHARACTERS[character].cards[outcome.rarity])
        return self.floor.effect.choice(lists.all_cards(character))  # from Pandora's Box

    @override
    def relic_pool(self, run: Run, tier: str) -> Sequence[str]:
        return self.relics[list(lists.SHARED_RELICS).index(tier)]

    @override
    def next_relic(self, left: list[str], from_back: bool) -> str:
        return left.pop(-1 if from_back else 0)


def game_luck(seed: int, character: str) -> GameRunLuck:
    generators = {stream: seeded(seed) for stream in _SEEDED_AT_THE_START}
    generators[CLOCK] = seeded(derive(seed % (1 << 64), CLOCK))
    fresh = GameRunLuck(generators, floor_streams(seed, 0, seeded(seed), seeded(seed)))
    for tier, shared in lists.SHARED_RELICS.items():
        order = list(shared + CHARACTERS[character].relics[tier])
        generators[RELIC].shuffle(order)
        fresh.relics += (tuple(order),)
    return fresh


def _in_singles(percent: int, step: int) -> int:
    """A chance as the game has it, after adding up its steps in single precision."""
    chance = 0.0
    for _ in range(percent // step):
        chance = single(chance + single(step / 100))
    return int(single(chance * 100))


def _starting_place(card: Card) -> int:
    """Neow's curse reaches the deck before the cards that it pays for."""
    if card.id == "AscendersBane":
        return 0
    return 1 if CARDS[card.id].rarity == "basic" else 2 if CARDS[card.id].type == "curse" else 3
