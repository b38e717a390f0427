"""Picking cards, in a fight or from the deck."""

from typing import Final

from players.spire.baseline.deck import gain_from, is_junk, quality, upgrade_priority
from players.spire.baseline.offers import Offers, best
from rulesets.spire.actions import Move
from rulesets.spire.fight_view import Card, Pick
from rulesets.spire.view import Option, View

_PARTINGS: Final = ("remove", "transform", "exhaust", "discard", "to_draw_bottom")
# A card is worth swapping for an unseen one if it is no better than a basic card.
_WORTH_REDRAWING: Final = 10
_WORTH_SHUFFLING_IN: Final = 50


def choose_card(view: View, pick: Pick, offers: Offers, may_stop: bool) -> Move | None:
    def worth(option: Option) -> float:
        return -1 if option.card is None else _worth(view, pick, option.card)

    return best(offers, worth, 0) if may_stop else best(offers, worth)


def _worth(view: View, pick: Pick, card: Card) -> float:
    """Above 0 if the card would be picked even where it need not be."""
    if pick.purpose == "upgrade":
        return upgrade_priority(card)
    if pick.purpose == "obtain":
        return gain_from(view, card)
    if pick.purpose == "shuffle_in":
        return quality(card) - _WORTH_SHUFFLING_IN
    if pick.purpose in _PARTINGS or (pick.purpose == "to_draw_top" and pick.source == "hand"):
        keeps_basics = pick.purpose == "exhaust" and not is_junk(card)
        return -quality(card) + (0 if keeps_basics else _WORTH_REDRAWING)
    return quality(card)
