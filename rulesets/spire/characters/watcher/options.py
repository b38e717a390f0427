"""Choices between effects, each of which is shown as a card."""

from typing import Final

from rulesets.override import override
from rulesets.spire.cards.base import CARDS, NO_TARGET, POWER, SKILL, CardDef, Play, Step, new_card
from rulesets.spire.cards.steps import Does, gain_named
from rulesets.spire.characters.watcher.steps import Enter
from rulesets.spire.creature import NOBODY
from rulesets.spire.fight.damage import gain_gold
from rulesets.spire.fight.effects import ID, IDS, NUMBER, can_wait
from rulesets.spire.fight.picks import Picker, offer_cards
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import AUTO, CALM, OFFER, WRATH
from rulesets.spire.fight_view import UNPLAYABLE, Card
from rulesets.spire.powers.common import PLATED_ARMOR, STRENGTH


def _option(id: str, type: str, step: Step, name: str = "") -> str:
    kind = CardDef(id, "colorless", "special", type, UNPLAYABLE, NO_TARGET, step, name=name)
    kind.is_option = True
    kind.most_upgrades = int(step.plain != step.better)
    return id


WISHES: Final = (
    _option("BecomeAlmighty", POWER, gain_named(STRENGTH, (3, 4)), "Become Almighty"),
    _option(
        "FameAndFortune", SKILL, Does(gain_gold, "Gain {n} gold.", (25, 30)), "Fame and Fortune"
    ),
    _option("LiveForever", POWER, gain_named(PLATED_ARMOR, (6, 8)), "Live Forever"),
)
STANCES: Final = (_option(WRATH, SKILL, Enter(WRATH)), _option(CALM, SKILL, Enter(CALM)))


class Choosing(Picker):
    """The chosen option takes effect, but is not a card play."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause, "choose", OFFER)

    @override
    def resolve(self, fight: Fight, cards: tuple[Card, ...], copies: int) -> None:
        for card in cards:
            kind = CARDS[card.id]
            for step in kind.steps:
                step.queue(fight, Play(card, kind, AUTO, NOBODY, 0))


def offer_options(fight: Fight, cause: str, ids: tuple[str, ...], upgrades: int) -> None:
    offer_cards(fight, cause, [new_card(id, upgrades) for id in ids], 1)


can_wait("offer options", offer_options, ID, IDS, NUMBER)
can_wait("gain gold", gain_gold, NUMBER)
