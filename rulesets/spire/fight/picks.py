"""Picks: the choices of cards that pause the queue."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Final

from rulesets.spire.fight.effects import ID, IDS, NUMBER, can_wait
from rulesets.spire.fight.piles import fresh_card, pile, take
from rulesets.spire.fight.records import Asking
from rulesets.spire.fight.terms import DRAW_TOP, HAND, OFFER
from rulesets.spire.fight_view import Card, Pick
from rulesets.spire.registry import register

if TYPE_CHECKING:
    from rulesets.spire.fight.state import Fight

OFFER_SIZE: Final = 3


class Picker:
    """What a card, potion or relic does with the cards picked for it. Making one registers it."""

    def __init__(self, cause: str, purpose: str, source: str) -> None:
        self.cause = cause
        self.purpose = purpose
        self.source = source
        register(PICKERS, cause, self)

    def accepts(self, card: Card) -> bool:
        return True

    def asked(self, fight: Fight, candidates: int) -> None:
        """Before anything is picked, even if there is no real choice."""

    def resolve(self, fight: Fight, cards: tuple[Card, ...], copies: int) -> None:
        """The cards, perhaps none, are in no pile now. Offered ones still need `create`."""
        raise NotImplementedError


PICKERS: Final[dict[str, Picker]] = {}


def ask(fight: Fight, cause: str, least: int, most: int, copies: int = 1) -> None:
    """An effect: have cards picked from the picker's pile. With no real choice, nobody is asked."""
    picker = PICKERS[cause]
    source = pile(fight, picker.source)
    cards = [card for card in source if picker.accepts(card)]
    picker.asked(fight, len(cards))
    if len(cards) <= least:
        hand = fight.hand.copy()
        for card in cards:
            take(fight, source, source.index(card))
        picker.resolve(fight, tuple(cards), copies)
        fight.luck.order_hand(fight.hand, hand)
        return
    if picker.source != HAND:
        cards.sort()
    pick = Pick(picker.purpose, picker.source, least, min(most, len(cards)), cause, (), copies)
    fight.asking = Asking(pick, tuple(cards))


def offer(fight: Fight, cause: str, ids: Sequence[str], least: int, copies: int = 1) -> None:
    """An effect: offer three different cards of a pool. With `least` 0 they can be skipped."""
    chosen: list[str] = []
    while len(chosen) < OFFER_SIZE:
        id = fight.luck.new_card(ids)
        if id not in chosen:
            chosen.append(id)
    offer_cards(fight, cause, [fresh_card(fight, id) for id in chosen], least, copies)


def offer_cards(fight: Fight, cause: str, cards: list[Card], least: int, copies: int = 1) -> None:
    """Offer one of just these cards."""
    pick = Pick(PICKERS[cause].purpose, OFFER, least, 1, cause, (), copies)
    fight.asking = Asking(pick, tuple(cards))


def choose(fight: Fight, asking: Asking, position: int) -> None:
    pick, cards = asking
    card = cards[position]
    if pick.source == DRAW_TOP and fight.draw[-1 - position] == card:
        take(fight, fight.draw, len(fight.draw) - 1 - position)
    elif pick.source != OFFER:
        source = pile(fight, pick.source)
        take(fight, source, source.index(card))
    pick = pick._replace(
        least=max(0, pick.least - 1), most=pick.most - 1, picked=(*pick.picked, card)
    )
    rest = cards[:position] + cards[position + 1 :]
    if pick.most and rest:
        fight.asking = Asking(pick, rest)
    else:
        finish_pick(fight, pick)


def finish_pick(fight: Fight, pick: Pick) -> None:
    fight.asking = None
    picker = PICKERS[pick.cause]
    qualified = [card for card in fight.hand if picker.accepts(card)]
    picker.resolve(fight, pick.picked, pick.copies)
    if pick.source == HAND:
        fight.luck.order_hand(fight.hand, qualified + list(pick.picked))


can_wait("ask", ask, ID, NUMBER, NUMBER, NUMBER)
can_wait("offer", offer, ID, IDS, NUMBER, NUMBER)
