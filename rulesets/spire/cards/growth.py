"""Cards whose base damage or Block changes as they are used."""

from collections.abc import Callable

from rulesets.override import override
from rulesets.spire.cards.base import ATTACK, ENEMY, CardDef, Step
from rulesets.spire.cards.steps import ScalingBlock, ScalingHit
from rulesets.spire.fight.effects import NUMBER, can_wait
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight_view import Card


class Grower(CardDef):
    def __init__(
        self, id: str, colour: str, rarity: str, step: Step, name: str = "", exhaust: bool = False
    ) -> None:
        super().__init__(id, colour, rarity, ATTACK, 1, ENEMY, step, name=name, exhaust=exhaust)
        self.grows = True


class GrowingHit(ScalingHit):
    """Its second number is how much it grows."""

    @override
    def n(self, card: Card) -> int:
        return max(0, super().n(card) + card.growth)


class GrowingBlock(ScalingBlock):
    """Its second number is how much it grows. Below 0 it still offsets Dexterity."""

    @override
    def n(self, card: Card) -> int:
        return max(0, super().n(card) + card.growth)

    @override
    def base(self, fight: Fight, card: Card) -> int:
        return super().n(card) + card.growth


def change_copy(fight: Fight, uid: int, change: Callable[[Card], Card]) -> None:
    """Change one copy wherever it is in the fight, and its replays too."""

    def changed(card: Card) -> Card:
        return change(card) if card.uid == uid else card

    if fight.playing is not None:
        fight.playing = changed(fight.playing)
    for pile in (fight.hand, fight.draw, fight.discard, fight.exhaust):
        pile[:] = [changed(card) for card in pile]
    fight.line = [entry._replace(card=changed(entry.card)) for entry in fight.line]


def grown(card: Card, amount: int) -> Card:
    return card._replace(growth=card.growth + amount)


def grow(fight: Fight, uid: int, amount: int) -> None:
    """An effect: that copy grows for this fight."""
    change_copy(fight, uid, lambda card: grown(card, amount))


def grow_for_run(fight: Fight, uid: int, amount: int) -> None:
    """An effect: so does the deck's card, unless the copy was made in this fight."""
    grow(fight, uid, amount)
    deck = fight.hero.deck
    deck[:] = [grown(card, amount) if card.uid == uid else card for card in deck]


can_wait("grow", grow, NUMBER, NUMBER)
can_wait("grow for run", grow_for_run, NUMBER, NUMBER)
