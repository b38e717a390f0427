"""The ways in which the Silent's cards discard."""

from rulesets.override import override
from rulesets.spire.cards.base import ATTACK, CARDS, Number, Play
from rulesets.spire.cards.steps import Choose
from rulesets.spire.fight.picks import Picker, ask
from rulesets.spire.fight.piles import discard_card
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import HAND
from rulesets.spire.fight_view import Card


class Discarding(Picker):
    def __init__(self, cause: str) -> None:
        super().__init__(cause, "discard", HAND)

    @override
    def resolve(self, fight: Fight, cards: tuple[Card, ...], copies: int) -> None:
        # Only with no choice does the whole hand go, and then from the right.
        for card in cards if fight.hand else cards[::-1]:
            discard_card(fight, card)


class Discard(Choose):
    def __init__(self, cause: str, count: Number = 1) -> None:
        super().__init__(Discarding(cause), "Discard {n} card{s}.", count)

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(ask, self.cause, self.n(play.card), self.n(play.card), 1)


def discard_hand(fight: Fight) -> None:
    while fight.hand:
        discard_card(fight, fight.hand.pop())


def discard_at_random(fight: Fight, count: int) -> None:
    for _ in range(min(count, len(fight.hand))):
        discard_card(fight, fight.hand.pop(fight.luck.card_in_hand(len(fight.hand))))


def discard_non_attacks(fight: Fight, _: int) -> None:
    for position in range(len(fight.hand) - 1, -1, -1):
        if CARDS[fight.hand[position].id].type != ATTACK:
            discard_card(fight, fight.hand.pop(position), relics_first=True)
