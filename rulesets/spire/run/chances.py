"""The chances of what the next room brings, as a player who has counted would put them."""

from collections import Counter
from math import fsum

from rulesets.spire.fight.sampling import hero_of
from rulesets.spire.luck.run import room_for
from rulesets.spire.relics.base import RELICS
from rulesets.spire.relics.run_base import NO_UNKNOWN_FIGHTS, SURE_POTIONS, run_relics
from rulesets.spire.run.card_offers import odds_after_card, offer_size, rarity_percents
from rulesets.spire.view import Room, View


def potion_chance(view: View) -> float:
    """Of a potion among the next fight's rewards."""
    return 1.0 if _has(view, SURE_POTIONS) else _within_bounds(view.odds.potion)


def rare_card_chance(view: View, room: Room) -> float:
    """Of at least one rare card in the offer after a fight in that room."""
    if room == "boss":
        return 1.0
    hero = hero_of(view)
    rare, uncommon = rarity_percents(hero, room)
    # The chance of each state of the odds, with no rare card so far.
    no_rare = {view.odds: 1.0}
    for _ in range(offer_size(hero)):
        after = dict.fromkeys([*no_rare, *[odds_after_card(o, "common") for o in no_rare]], 0.0)
        for odds, chance in no_rare.items():
            is_rare = _within_bounds(rare - odds.rare_offset)
            is_common = 1 - _within_bounds(rare + uncommon - odds.rare_offset)
            after[odds] += chance * (1 - is_rare - is_common)
            after[odds_after_card(odds, "common")] += chance * is_common
        no_rare = after
    return max(0.0, 1 - fsum(no_rare.values()))


def unknown_room_chances(view: View) -> dict[Room, float]:
    """What a '?' room would be if it came next."""
    odds, hero = view.odds, hero_of(view)
    for relic in run_relics(hero):
        if forced := relic.forces_unknown_room(hero):
            return {forced: 1.0}
    latest = view.room or (view.history[-1].room if view.history else "")
    shop = 0 if latest == "shop" else odds.shop
    rooms = [room_for(roll, odds.fight, shop, odds.chest) for roll in range(100)]
    if _has(view, NO_UNKNOWN_FIGHTS):
        rooms = ["event" if room == "monster" else room for room in rooms]
    return {room: count / 100 for room, count in Counter(rooms).items()}


def _within_bounds(percent: int) -> float:
    return min(max(percent, 0), 100) / 100


def _has(view: View, trait: str) -> bool:
    return any(trait in RELICS[relic.id].traits for relic in view.relics)
