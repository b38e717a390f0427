"""The sentences that several of the Watcher's cards share."""

from rulesets.override import override
from rulesets.spire.cards.base import Number, Play, Step
from rulesets.spire.cards.steps import Worded
from rulesets.spire.fight.scrying import scry
from rulesets.spire.fight.stances import enter_stance
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.turns import cut_turn_short
from rulesets.spire.fight_view import NEUTRAL, Card
from rulesets.spire.phrases import with_article


class Enter(Worded):
    def __init__(self, stance: str) -> None:
        super().__init__("Leave your stance." if stance == NEUTRAL else f"Enter {stance}.")
        self.stance = stance

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(enter_stance, self.stance)


class Scry(Worded):
    def __init__(self, count: Number) -> None:
        super().__init__("Scry {n}.", count)
        self.role = "pick"

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(scry, self.n(play.card))


class EndTurn(Worded):
    def __init__(self, wording: str = "End your turn.") -> None:
        super().__init__(wording)

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(cut_turn_short)


class IfPrevious(Step):
    """Another step, taken only if the fight's previous card was of that type."""

    def __init__(self, type: str, step: Step) -> None:
        super().__init__((step.plain, step.better))
        self.type = type
        self.step = step

    @override
    def text(self, card: Card, n: int) -> str:
        then = self.step.text(card, n)
        return f"Right after {with_article(self.type.title())}, {then[0].lower()}{then[1:]}"

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        if fight.last_played == self.type:
            self.step.queue(fight, play)
