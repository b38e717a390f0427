"""The sentences that several of the Defect's cards have."""

from rulesets.override import override
from rulesets.spire.cards.base import Number, Play, Step
from rulesets.spire.fight.applying import gain_power
from rulesets.spire.fight.orbs import channel_later
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight_view import Card
from rulesets.spire.powers.common import FOCUS


class Channel(Step):
    def __init__(self, orb: str, count: Number = 1) -> None:
        super().__init__(count)
        self.orb = orb

    @override
    def text(self, card: Card, n: int) -> str:
        return f"Channel {n} {self.orb}."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        channel_later(fight, self.orb, self.n(play.card))


class LoseFocus(Step):
    @override
    def text(self, card: Card, n: int) -> str:
        return f"Lose {n} Focus."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(gain_power, FOCUS, -self.n(play.card))
