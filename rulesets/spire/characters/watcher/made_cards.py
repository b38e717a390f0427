"""The colorless cards that the Watcher's cards, relics and potions make."""

from typing import Final

from rulesets.override import override
from rulesets.spire.cards.base import ATTACK, ENEMY, NO_TARGET, POWER, SKILL, CardDef, Play, Step
from rulesets.spire.cards.steps import AddCard, Block, Draw, Energy, Gain, Hit
from rulesets.spire.characters.watcher.powers import INSIGHT, MIRACLE, OMEGA, SMITE
from rulesets.spire.fight.damage import hit
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import DRAW
from rulesets.spire.fight_view import Card


def _kept_until_used(id: str, type: str, cost: int, step: Step, name: str = "") -> str:
    target = ENEMY if type == ATTACK else NO_TARGET
    CardDef(
        id, "colorless", "special", type, cost, target, step, name=name, retain=True, exhaust=True
    )
    return id


_kept_until_used(INSIGHT, SKILL, 0, Draw((2, 3)))
_kept_until_used(MIRACLE, SKILL, 0, Energy((1, 2)))
_kept_until_used(SMITE, ATTACK, 1, Hit((12, 16)))
SAFETY: Final = _kept_until_used("Safety", SKILL, 1, Block((12, 16)))
THROUGH_VIOLENCE: Final = _kept_until_used(
    "ThroughViolence", ATTACK, 0, Hit((20, 30)), "Through Violence"
)

CardDef("Omega", "colorless", "special", POWER, 3, NO_TARGET, Gain(OMEGA, (50, 60)))
BETA: Final = CardDef(
    "Beta", "colorless", "special", SKILL, (2, 1), NO_TARGET, AddCard("Omega", DRAW), exhaust=True
).id


class Expunge(Hit):
    """The card's `growth` is its number of hits."""

    @override
    def times(self, card: Card) -> int:
        return card.growth

    @override
    def text(self, card: Card, n: int) -> str:
        if card.growth:
            return super().text(card, n)
        return f"Deal {n} damage X times, where Conjure Blade sets X. It is 0 now."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        amount = self.amount(fight, play)
        for _ in range(play.card.growth):
            fight.later(hit, play.target, amount)


EXPUNGER: Final = CardDef("Expunger", "colorless", "special", ATTACK, 1, ENEMY, Expunge((9, 15))).id
