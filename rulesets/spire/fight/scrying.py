"""Scrying: looking at the top of the draw pile, and discarding any of those cards."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rulesets.override import override
from rulesets.spire.cards.base import CARDS
from rulesets.spire.fight.effects import NUMBER, can_wait
from rulesets.spire.fight.picks import Picker
from rulesets.spire.fight.records import Asking
from rulesets.spire.fight.terms import DRAW_TOP
from rulesets.spire.fight_view import Card, Pick

if TYPE_CHECKING:
    from rulesets.spire.fight.state import Fight


class Scrying(Picker):
    @override
    def resolve(self, fight: Fight, cards: tuple[Card, ...], copies: int) -> None:
        fight.discard.extend(cards)
        for card in fight.discard:
            CARDS[card.id].scried(fight, card)


SCRY: Final = Scrying("Scry", "scry", DRAW_TOP)


def scry(fight: Fight, count: int) -> None:
    hero, tally = fight.hero, fight.tally
    for relic in hero.relic_hooks.all:
        count = relic.scry_size(count)
    for power in hero.hooks.all:
        power.scried(fight, hero)
    seen = fight.draw[::-1][:count]
    if seen:
        tally.known_top = max(tally.known_top, len(seen))
        tally.known_bottom = min(tally.known_bottom, len(fight.draw) - tally.known_top)
        pick = Pick(SCRY.purpose, SCRY.source, 0, len(seen), SCRY.cause)
        fight.asking = Asking(pick, tuple(seen))


can_wait("scry", scry, NUMBER)
