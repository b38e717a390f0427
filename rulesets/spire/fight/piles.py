"""Effects that move and make cards."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from rulesets.override import override
from rulesets.spire.cards.base import (
    CARDS,
    DISCARD_WATCHERS,
    DRAW_WATCHERS,
    can_upgrade,
    card_name,
    new_card,
    upgraded,
)
from rulesets.spire.fight.effects import CARD, ID, NUMBER, can_wait
from rulesets.spire.fight.queue import AnyEffect, Call, Entry
from rulesets.spire.fight.terms import (
    DISCARD,
    DRAW,
    DRAW_BOTTOM,
    DRAW_TOP,
    EXHAUST,
    HAND,
    HAND_LIMIT,
)
from rulesets.spire.fight_view import Card, card_of

if TYPE_CHECKING:
    from rulesets.spire.fight.state import Fight

PLACE_WORDS: Final = {
    HAND: "to your hand",
    DRAW: "into your draw pile",
    DRAW_TOP: "on top of your draw pile",
    DRAW_BOTTOM: "under your draw pile",
    DISCARD: "to your discard pile",
}


def pile(fight: Fight, place: str) -> list[Card]:
    if place == HAND:
        return fight.hand
    if place == DISCARD:
        return fight.discard
    return fight.exhaust if place == EXHAUST else fight.draw


def current_cost(fight: Fight, card: Card) -> int:
    """What the card shows in hand. If it is `free`, nothing is paid whatever this is."""
    cost = card.turn_cost
    if cost > 0:
        for power in fight.hero.hooks.card_cost:
            cost = power.card_cost(CARDS[card.id], cost)
    return cost


def _with_costs(card: Card, cost: int, turn_cost: int) -> Card:
    id, upgrades, _, _, free, growth, bottled, uid, retained = card
    return card_of((id, upgrades, cost, turn_cost, free, growth, bottled, uid, retained))


def for_turn(card: Card, cost: int) -> Card:
    """The card with that cost for this turn, unless it is X or Unplayable."""
    return _with_costs(card, card.cost, cost) if card.cost >= 0 else card


def for_fight(card: Card, cost: int) -> Card:
    """The card with that cost for this fight, unless it is X or Unplayable."""
    return _with_costs(card, cost, cost) if card.cost >= 0 else card


def cost_cut(card: Card, by: int) -> Card:
    """The card with its cost lowered for this fight. What it costs this turn is what counts."""
    if card.turn_cost > 0:
        return for_fight(card, max(0, card.turn_cost - by))
    return _with_costs(card, max(0, card.cost - by), card.turn_cost) if card.cost > 0 else card


def cost_moved(card: Card, by: int) -> Card:
    """The card with both its costs raised by that much, which may be negative."""
    return _with_costs(card, max(0, card.cost + by), max(0, card.turn_cost + by))


def at_rest(card: Card) -> Card:
    """The card without any cost for this turn."""
    return card if card.turn_cost == card.cost else _with_costs(card, card.cost, card.cost)


def put(fight: Fight, card: Card, place: str) -> None:
    """Put a card that is in no pile anywhere but in EXHAUST. It does not count as drawn."""
    if place == HAND and len(fight.hand) < HAND_LIMIT:
        fight.hand.append(card)
    elif place in (DISCARD, HAND):
        fight.discard.append(at_rest(card))
    elif place == DRAW_TOP:
        fight.draw.append(at_rest(card))
        fight.tally.known_top += 1
    elif place == DRAW_BOTTOM:
        fight.draw.insert(0, at_rest(card))
        fight.tally.known_bottom += 1
    else:
        _shuffle_in(fight, at_rest(card))


def _shuffle_in(fight: Fight, card: Card) -> None:
    """It can land anywhere but on top, so only the top card's place stays certain."""
    tally, size = fight.tally, len(fight.draw)
    top_is_known = tally.known_top > 0 or size - tally.known_bottom <= 1
    tally.known_top, tally.known_bottom = int(top_is_known), 0
    fight.draw.insert(fight.luck.place_in_pile(size) if size else 0, card)


def take(fight: Fight, cards: list[Card], position: int) -> Card:
    """Take a card out of one of the fight's piles."""
    if cards is fight.draw:
        tally = fight.tally
        if position >= len(cards) - tally.known_top:
            tally.known_top -= 1
        elif position < tally.known_bottom:
            tally.known_bottom -= 1
    return cards.pop(position)


def with_new_uid(fight: Fight, card: Card) -> Card:
    fight.last_uid -= 1
    id, upgrades, cost, turn_cost, free, growth, _, _, _ = card
    return card_of((id, upgrades, cost, turn_cost, free, growth, False, fight.last_uid, False))


def as_created(fight: Fight, card: Card) -> Card:
    for power in fight.hero.hooks.card_created:
        card = power.card_created(card)
    return card


def create(fight: Fight, card: Card, place: str, count: int) -> None:
    """Make copies of a card."""
    if fight.hero.hooks.card_created:
        card = as_created(fight, card)
    for _ in range(count):
        put(fight, with_new_uid(fight, card), place)
    if fight.logging and count:
        type = "create many" if count > 1 else "create"
        fight.note(type, card_name(card), count, place=PLACE_WORDS[place])


def fresh_card(fight: Fight, id: str) -> Card:
    """An unupgraded card as it would be made now."""
    return CARDS[id].created(fight, new_card(id))


def random_card(fight: Fight, ids: Sequence[str]) -> Card:
    return fresh_card(fight, fight.luck.new_card(ids))


def can_draw(fight: Fight) -> bool:
    for power in fight.hero.hooks.stops_draw:
        if power.stops_draw():
            return False
    return len(fight.hand) < HAND_LIMIT and bool(fight.draw or fight.discard)


def draw_cards(fight: Fight, count: int) -> None:
    if not can_draw(fight):
        return
    hero, hand, draw = fight.hero, fight.hand, fight.draw
    watchers = hero.hooks.card_drawn
    some_known = fight.tally.known_top > 0 or fight.tally.known_bottom > 0
    before = len(hand)
    if count > HAND_LIMIT - before:
        count = HAND_LIMIT - before
    urgent = 0  # effects that the drawn cards have put at the front of the queue
    for drawn in range(count):
        if not draw:
            if urgent:  # they come before the shuffle, and may leave less room for the rest
                fight.queue.insert(urgent, AnyEffect(reshuffle, ()))
                fight.queue.insert(urgent + 1, QueuedDraw(count - drawn))
                break
            reshuffle(fight)
            if not draw:
                break
        card = take(fight, draw, len(draw) - 1) if some_known else draw.pop()
        if card.id in DRAW_WATCHERS:
            kind, waiting = CARDS[card.id], len(fight.queue)
            kind.interrupt_draw(fight, card)
            urgent += len(fight.queue) - waiting
            card = kind.drawn(fight, card)
        if watchers:
            for power in watchers:
                card = power.card_drawn(fight, hero, card)
        hand.append(card)
    if fight.logging and len(hand) > before:
        names = [card_name(card) for card in hand[before:]]
        fight.note("draw", ", ".join(names), len(names))


@mypyc_attr(acyclic=True, free_list_len=1)
class QueuedDraw(Entry):
    def __init__(self, count: int) -> None:
        super().__init__()
        self.count = count

    @override
    def call(self) -> Call:
        return draw_cards, (self.count,)

    @override
    def resolve(self, fight: Fight) -> None:
        draw_cards(fight, self.count)


def reshuffle(fight: Fight) -> None:
    shuffle_piles(fight)
    react_to_shuffle(fight)


def shuffle_piles(fight: Fight) -> None:
    """Shuffle the discard pile and the draw pile together. Nothing reacts."""
    fight.draw.extend(fight.discard)
    fight.discard.clear()
    fight.luck.shuffle_pile(fight.draw)
    fight.tally.known_top = fight.tally.known_bottom = 0
    if fight.logging:
        fight.note("shuffle")


def react_to_shuffle(fight: Fight) -> None:
    for relic in fight.hero.relic_hooks.shuffled:
        relic.shuffled(fight)


def exhaust_card(fight: Fight, card: Card) -> None:
    """Exhaust a card that is in no pile."""
    hero = fight.hero
    fight.exhaust.append(at_rest(card))
    if fight.logging:
        fight.note("exhaust", card_name(card))
    for relic in hero.relic_hooks.card_exhausted:
        relic.card_exhausted(fight, card)
    for power in hero.hooks.card_exhausted:
        power.card_exhausted(fight, hero)
    CARDS[card.id].exhausted(fight, card)


def discard_card(fight: Fight, card: Card, relics_first: bool = False) -> None:
    """Discard a card that an effect has taken from the hand."""
    kind = CARDS[card.id]
    fight.discard.append(at_rest(card))
    fight.discarded += 1
    if fight.logging:
        fight.note("discard card", card_name(card))
    if not relics_first:
        kind.discarded(fight, card)
    tell_piles(fight, DISCARD_WATCHERS, "any_discarded")
    for relic in fight.hero.relic_hooks.all:
        relic.card_discarded(fight)
    if relics_first:
        kind.discarded(fight, card)


def tell_piles(fight: Fight, watchers: set[str], hook: str) -> None:
    """Have that hook of `CardDef` change the cards in the hand, the draw and the discard pile."""
    _tell_pile(fight.hand, watchers, hook)
    _tell_pile(fight.draw, watchers, hook)
    _tell_pile(fight.discard, watchers, hook)


def _tell_pile(cards: list[Card], watchers: set[str], hook: str) -> None:
    for position, card in enumerate(cards):
        if card.id in watchers:
            cards[position] = getattr(CARDS[card.id], hook)(card)


def forget_discards(fight: Fight) -> None:
    """A turn starts: the count returns to 0, and cards lose the discount that it gave them."""
    fight.discarded = 0
    for cards in (fight.hand, fight.draw, fight.discard):
        cards[:] = [at_rest(each) if each.id in DISCARD_WATCHERS else each for each in cards]


def take_from(cards: list[Card], card: Card) -> Card | None:
    """Remove a card that was in the hand or the discard pile a moment ago, as it is now."""
    for position, held in enumerate(cards):
        if held.uid == card.uid and held.id == card.id and (card.uid or held == card):
            return cards.pop(position)
    return None


def return_to_hand(fight: Fight, card: Card) -> None:
    """From the discard pile, if it is still there and the hand has room."""
    held = take_from(fight.discard, card) if len(fight.hand) < HAND_LIMIT else None
    if held is not None:
        fight.hand.append(held)
        if fight.logging:
            fight.note("return", card_name(held))


def exhaust_from_hand(fight: Fight, card: Card) -> None:
    held = take_from(fight.hand, card)
    if held is not None:
        exhaust_card(fight, held)


def upgrade_all(fight: Fight, place: str) -> None:
    cards = pile(fight, place)
    cards[:] = [upgraded(card) if can_upgrade(card) else card for card in cards]


can_wait("put", put, CARD, ID)
can_wait("create", create, CARD, ID, NUMBER)
can_wait("return to hand", return_to_hand, CARD)
can_wait("exhaust from hand", exhaust_from_hand, CARD)
can_wait("draw", draw_cards, NUMBER)
can_wait("upgrade all", upgrade_all, ID)
