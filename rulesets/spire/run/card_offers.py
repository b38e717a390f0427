"""Rolling the cards on offer, and the drifting odds of a rare one."""

from typing import Final

from rulesets.spire.cards.base import new_card, upgraded
from rulesets.spire.cards.pools import ANY_COLOUR, pool
from rulesets.spire.fight_view import Card
from rulesets.spire.hero import Hero
from rulesets.spire.luck.draws import ASIDE, CARD, NEOWS, Draws
from rulesets.spire.relics.run_base import OFFERS_ANY_COLOUR, run_relics
from rulesets.spire.run.deck import rarity_of
from rulesets.spire.run.state import FRESH_ODDS, Run
from rulesets.spire.view import Odds, Outcome, Room

COMMON_OR_UNCOMMON: Final = "common or uncommon"

OFFER_SIZE: Final = 3
_LOWEST_OFFSET: Final = -40
_RARE_AND_UNCOMMON_BY_ROOM: Final[dict[Room, tuple[int, int]]] = {
    "elite": (10, 40),
    "shop": (9, 37),
}
_USUAL_RARE_AND_UNCOMMON: Final = (3, 37)
_UPGRADE_CHANCE_BY_ACT: Final = {1: 0.0, 2: 0.25, 3: 0.5, 4: 0.5}


def roll_rarity(run: Run, draws: Draws) -> str:
    """A rarity at this room's odds. It reads the offset and does not move it."""
    if run.room == "boss":
        draws.waste()
        return "rare"
    rare, uncommon = rarity_percents(run.hero, run.room)
    roll = draws.below(100) + run.odds.rare_offset
    return "rare" if roll < rare else "uncommon" if roll < rare + uncommon else "common"


def rarity_percents(hero: Hero, room: Room) -> tuple[int, int]:
    """Of a rare card and of an uncommon one, before the offset."""
    rare, uncommon = _RARE_AND_UNCOMMON_BY_ROOM.get(room, _USUAL_RARE_AND_UNCOMMON)
    for relic in run_relics(hero):
        rare = relic.rare_threshold(rare, room)
    return rare, uncommon


def roll_colorless_rarity(draws: Draws) -> str:
    return "rare" if draws.chance(0.3) else "uncommon"


def card_reward(run: Run, shown: bool = True) -> list[Card]:
    draws = run.draws("cards" if shown else "unseen cards", CARD)
    upgrade_chance = _UPGRADE_CHANCE_BY_ACT[run.act] / (2 if run.hero.ascension >= 12 else 1)
    ids: list[str] = []
    upgrades: list[Draws] = []
    for _ in range(offer_size(run.hero)):
        rarity = roll_rarity(run, draws)
        _move_offset(run, rarity, shown)
        ids.append(_reward_card(run, draws, rarity, ids))
        upgrades.append(draws.reserve(1))
    return [
        upgraded(card) if rarity_of(card) != "rare" and upgrade.chance(upgrade_chance) else card
        for card, upgrade in zip([new_card(id) for id in ids], upgrades, strict=True)
    ]


def _reward_card(run: Run, draws: Draws, rarity: str, offered: list[str]) -> str:
    if not run.has(OFFERS_ANY_COLOUR):
        return draws.choice_except(run.luck.card_pool(run.hero, "", rarity), offered)
    while True:
        draws.waste()
        id = draws.choice(pool(ANY_COLOUR, rarity))
        if id not in offered:
            return id


def card_choice(run: Run, wanted: Outcome) -> list[Card]:
    """One offer of a `card_choice`. One with a stated rarity, Neow's, leaves the offset alone."""
    if not wanted.rarity and not wanted.among:
        return card_reward(run)
    draws = run.room_draws(NEOWS if wanted.rarity else CARD)
    picks = draws.on(ASIDE) if wanted.rarity and wanted.among else draws
    ids: list[str] = []
    for _ in range(offer_size(run.hero)):
        rarity = wanted.rarity
        if rarity == COMMON_OR_UNCOMMON:
            rarity = "uncommon" if draws.chance(0.33) else "common"
        elif rarity:
            draws.waste()
        else:
            rarity = roll_colorless_rarity(draws)
            _move_offset(run, rarity, True)
        ids.append(picks.choice_except(run.luck.card_pool(run.hero, wanted.among, rarity), ids))
    return [new_card(id) for id in ids]


def library_cards(run: Run, count: int) -> list[Card]:
    """Different cards at a reward's odds, which leave the offset alone."""
    draws = run.room_draws(CARD)
    ids: list[str] = []
    while len(ids) < count:
        id = draws.choice(run.luck.card_pool(run.hero, "", roll_rarity(run, draws)))
        if id not in ids:
            ids.append(id)
    return [as_offered(run, new_card(id)) for id in ids]


def as_offered(run: Run, card: Card) -> Card:
    for relic in run_relics(run.hero):
        card = relic.offering_card(card)
    return card


def offer_size(hero: Hero) -> int:
    size = OFFER_SIZE
    for relic in run_relics(hero):
        size = relic.cards_offered(size)
    return size


def _move_offset(run: Run, rarity: str, shown: bool) -> None:
    run.odds = odds_after_card(run.odds, rarity)
    if shown:
        run.counted_odds = odds_after_card(run.counted_odds, rarity)


def odds_after_card(odds: Odds, rarity: str) -> Odds:
    if rarity == "rare":
        return odds._replace(rare_offset=FRESH_ODDS.rare_offset)
    if rarity == "common":
        return odds._replace(rare_offset=max(_LOWEST_OFFSET, odds.rare_offset - 1))
    return odds
