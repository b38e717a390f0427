"""Rewards, chests, boss relics and shops."""

from typing import Final

from players.spire.baseline.deck import gain_from, is_junk
from players.spire.baseline.offers import Offers, best, needs_key, owns
from players.spire.baseline.potions import make_room, potion_worth
from players.spire.baseline.relics import BOSS_RELICS, relic_worth
from rulesets.spire.actions import Move
from rulesets.spire.characters.base import CHARACTERS
from rulesets.spire.view import Option, View

# Relics come before cards, since some change the cards on offer. A card's priority is its gain.
_REWARD_PRIORITY: Final = {"gold": 500, "key": 400, "relic": 300, "potion": 200, "max_hp": 5}

GOLD_PER_CARD_POINT: Final = 5
REMOVAL: Final = 110
CURSE: Final = 220
_RICH: Final = 200
UNREMOVABLE: Final = ("AscendersBane", "CurseOfTheBell", "Necronomicurse")


def choose_reward(view: View, offers: Offers) -> Move | None:
    def priority(option: Option) -> float:
        if option.card is not None:
            return gain_from(view, option.card)
        if option.kind == "key" and not _wants_key(view, option.id):
            return 0
        if option.kind == "relic" and relic_worth(option.id) < 0:
            return 0
        return _REWARD_PRIORITY.get(option.kind, 0)

    return best(offers, priority, 0) or make_room(view)


def _wants_key(view: View, key: str) -> bool:
    """The Sapphire Key costs a relic, so it waits for the act in which one is missed least."""
    return key != "sapphire" or (needs_key(view, key) and view.act >= 3)


def open_chest(view: View, offers: Offers) -> Move | None:
    cursed = owns(view, "Cursed Key") and not _wants_key(view, "sapphire")
    return None if cursed else next(iter(offers), None)


def choose_boss_relic(view: View, offers: Offers) -> Move | None:
    rank = {id: len(BOSS_RELICS) - place for place, id in enumerate(BOSS_RELICS)}
    return best(offers, lambda option: rank.get(option.id, 0), 0)


def removal_worth(view: View) -> int:
    removable = [card for card in view.deck if card.id not in UNREMOVABLE]
    if any(map(is_junk, removable)):
        return CURSE
    hero = CHARACTERS[view.character]
    return REMOVAL if any(card.id in (hero.strike, hero.defend) for card in removable) else 0


def choose_purchase(view: View, offers: Offers) -> Move | None:
    """The best bargain first, for as long as anything is worth its price."""

    def worth(option: Option) -> float:
        if option.card is not None:
            return GOLD_PER_CARD_POINT * gain_from(view, option.card)
        if option.kind == "relic":
            return relic_worth(option.id)
        if option.kind == "potion":
            return potion_worth(option.id)
        return removal_worth(view) if option.kind == "removal" else 0

    # Gold that is left over is of no use, so the richer the hero, the less a price counts.
    thrift = 1 if view.gold < _RICH else _RICH / view.gold
    return best(offers, lambda option: worth(option) - thrift * option.price, 0)
