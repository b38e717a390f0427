"""Which cards to take, to upgrade and to be rid of, and picking one by those likings."""

from typing import Final

from players.spire.baseline.likings import ANY_OTHER, LIKINGS
from players.spire.baseline.offers import Offers, best
from rulesets.spire.actions import Move
from rulesets.spire.cards.base import ATTACK, CARDS, CURSE, STATUS
from rulesets.spire.fight_view import Card, Pick
from rulesets.spire.view import Option, View

# A card is taken if it is liked more than this, which rises as the deck grows.
_BAR: Final = 34
_BAR_PER_CARD: Final = 0.9
_SMALL_DECK: Final = 12
_UPGRADED: Final = 8
_PER_COPY_HELD: Final = 8
# The first elites and boss call for damage before anything else.
_EARLY_ATTACK: Final = 18
_EARLY_ATTACKS_WANTED: Final = 3

_PARTINGS: Final = ("remove", "transform", "exhaust", "discard", "to_draw_bottom", "scry")
# A card is worth swapping for an unseen one if it is no better than a basic card.
_WORTH_REDRAWING: Final = 10
_WORTH_SHUFFLING_IN: Final = 50
_EFFECTS: Final = {"Calm": 1, "LiveForever": 1}  # those that it picks, where a choice has one
LIKES_TO_BE_DISCARDED: Final = ("Reflex", "Tactician")


def is_junk(card: Card) -> bool:
    return card.id in CARDS and CARDS[card.id].type in (CURSE, STATUS)


def quality(card: Card) -> float:
    """How good the card is on its own. Curses and Statuses are below 0."""
    if is_junk(card):
        return -10 if CARDS[card.id].ethereal(card.upgrades) else -20
    return LIKINGS.get(card.id, ANY_OTHER).take + _UPGRADED * min(1, card.upgrades)


def upgrade_priority(card: Card) -> float:
    return LIKINGS.get(card.id, ANY_OTHER).upgrade


def gain_from(view: View, card: Card) -> float:
    """Above 0 if the deck is better with one more of this card."""
    held = sum(other.id == card.id for other in view.deck)
    liking = quality(card) - _PER_COPY_HELD * held
    if held >= LIKINGS.get(card.id, ANY_OTHER).copies:
        liking = min(liking, _BAR) - _PER_COPY_HELD
    if _is_added_attack(card) and sum(map(_is_added_attack, view.deck)) < _EARLY_ATTACKS_WANTED:
        liking += _EARLY_ATTACK
    return liking - _BAR - _BAR_PER_CARD * max(0, len(view.deck) - _SMALL_DECK)


def _is_added_attack(card: Card) -> bool:
    kind = CARDS.get(card.id)
    return kind is not None and kind.type == ATTACK and kind.rarity != "basic"


def choose_card(view: View, pick: Pick, offers: Offers, may_stop: bool) -> Move | None:
    def worth(option: Option) -> float:
        return -1 if option.card is None else _pick_worth(view, pick, option.card)

    return best(offers, worth, 0) if may_stop else best(offers, worth)


def _pick_worth(view: View, pick: Pick, card: Card) -> float:
    """Above 0 if the card would be picked even where it need not be."""
    if pick.purpose == "upgrade":
        return upgrade_priority(card)
    if pick.purpose == "obtain":
        return gain_from(view, card)
    if pick.purpose == "choose":
        return _EFFECTS.get(card.id, 0)
    if pick.purpose == "discard" and card.id in LIKES_TO_BE_DISCARDED:
        return _WORTH_REDRAWING
    if pick.purpose == "shuffle_in":
        return quality(card) - _WORTH_SHUFFLING_IN
    if pick.purpose in _PARTINGS or (pick.purpose == "to_draw_top" and pick.source == "hand"):
        keeps_basics = pick.purpose == "exhaust" and not is_junk(card)
        return -quality(card) + (0 if keeps_basics else _WORTH_REDRAWING)
    return quality(card)
