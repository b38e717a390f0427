"""Cards whose base damage or Block changes as they are used."""

from rulesets.override import override
from rulesets.spire.cards.base import ATTACK, ENEMY, CardDef, Number, Step, numbers
from rulesets.spire.cards.steps import Block, ScalingHit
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


class GrowingBlock(Block):
    """Its second number is how much it grows. Below 0 it still offsets Dexterity."""

    def __init__(self, block: Number, scale: Number) -> None:
        super().__init__(block)
        self.scales = numbers(scale)

    def scale(self, card: Card) -> int:
        return self.scales[1] if card.upgrades else self.scales[0]

    @override
    def n(self, card: Card) -> int:
        return max(0, super().n(card) + card.growth)

    @override
    def base(self, fight: Fight, card: Card) -> int:
        return super().n(card) + card.growth


def grown(card: Card, uid: int, amount: int) -> Card:
    return card._replace(growth=card.growth + amount) if card.uid == uid else card


def grow(fight: Fight, uid: int, amount: int) -> None:
    """An effect: the card grows wherever it is, and so do its replays."""
    if fight.playing is not None:
        fight.playing = grown(fight.playing, uid, amount)
    for pile in (fight.hand, fight.draw, fight.discard, fight.exhaust):
        pile[:] = [grown(card, uid, amount) for card in pile]
    fight.line = [entry._replace(card=grown(entry.card, uid, amount)) for entry in fight.line]
