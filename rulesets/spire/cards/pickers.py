"""What cards do with the cards picked for them."""

from rulesets.override import override
from rulesets.spire.cards.base import ATTACK, CARDS, POWER, can_upgrade, upgraded
from rulesets.spire.fight.picks import Picker
from rulesets.spire.fight.piles import create, exhaust_card, for_turn, put, with_new_uid
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import DRAW, DRAW_TOP, EXHAUST, HAND, OFFER
from rulesets.spire.fight_view import Card


class Exhausting(Picker):
    def __init__(self, cause: str) -> None:
        super().__init__(cause, "exhaust", HAND)

    @override
    def resolve(self, fight: Fight, cards: tuple[Card, ...], copies: int) -> None:
        for card in cards:
            exhaust_card(fight, card)


class ToDrawTop(Picker):
    def __init__(self, cause: str, source: str) -> None:
        super().__init__(cause, "to_draw_top", source)

    @override
    def asked(self, fight: Fight, candidates: int) -> None:
        if self.source == HAND and candidates == 1:
            fight.luck.waste_effect_draws(1)

    @override
    def resolve(self, fight: Fight, cards: tuple[Card, ...], copies: int) -> None:
        for card in cards:
            put(fight, card, DRAW_TOP)


class Freeing(Picker):
    """Puts cards from the hand at one end of the draw pile, free for their next play."""

    def __init__(self, cause: str, place: str) -> None:
        super().__init__(cause, "to_draw_top" if place == DRAW_TOP else "to_draw_bottom", HAND)
        self.place = place

    @override
    def resolve(self, fight: Fight, cards: tuple[Card, ...], copies: int) -> None:
        for card in cards:
            put(fight, card._replace(free=True) if card.cost > 0 else card, self.place)


class FetchingAny(Picker):
    def __init__(self, cause: str, source: str) -> None:
        super().__init__(cause, "to_hand", source)

    @override
    def resolve(self, fight: Fight, cards: tuple[Card, ...], copies: int) -> None:
        for card in cards:
            put(fight, card, HAND)


class Fetching(FetchingAny):
    """Takes cards of one type to the hand."""

    def __init__(self, cause: str, source: str, type: str) -> None:
        super().__init__(cause, source)
        self.type = type

    @override
    def accepts(self, card: Card) -> bool:
        return CARDS[card.id].type == self.type

    @override
    def asked(self, fight: Fight, candidates: int) -> None:
        if self.source == DRAW:
            fight.luck.waste_effect_draws(candidates - 1)  # the game shows them in a random order


class Exhuming(FetchingAny):
    def __init__(self, cause: str) -> None:
        super().__init__(cause, EXHAUST)

    @override
    def accepts(self, card: Card) -> bool:
        return card.id != self.cause


class Discovering(Picker):
    def __init__(self, cause: str) -> None:
        super().__init__(cause, "to_hand", OFFER)

    @override
    def resolve(self, fight: Fight, cards: tuple[Card, ...], copies: int) -> None:
        for card in cards:
            create(fight, for_turn(card, 0), HAND, copies)


class Creating(Picker):
    """Makes an offered card, in that place."""

    def __init__(self, cause: str, purpose: str, place: str) -> None:
        super().__init__(cause, purpose, OFFER)
        self.place = place

    @override
    def resolve(self, fight: Fight, cards: tuple[Card, ...], copies: int) -> None:
        for card in cards:
            create(fight, card, self.place, copies)


class Upgrading(Picker):
    def __init__(self, cause: str) -> None:
        super().__init__(cause, "upgrade", HAND)

    @override
    def accepts(self, card: Card) -> bool:
        return can_upgrade(card)

    @override
    def resolve(self, fight: Fight, cards: tuple[Card, ...], copies: int) -> None:
        for card in cards:
            put(fight, upgraded(card), HAND)


class Copying(Picker):
    def __init__(self, cause: str) -> None:
        super().__init__(cause, "copy", HAND)

    @override
    def accepts(self, card: Card) -> bool:
        return CARDS[card.id].type in (ATTACK, POWER)

    @override
    def resolve(self, fight: Fight, cards: tuple[Card, ...], copies: int) -> None:
        for card in cards:
            # A card that was chosen among others comes back as a copy, cut off from the deck's.
            chosen = any(self.accepts(other) for other in fight.hand)
            put(fight, with_new_uid(fight, card) if chosen else card, HAND)
            create(fight, CARDS[card.id].copied(fight, card), HAND, copies)
