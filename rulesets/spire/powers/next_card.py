"""The hero's powers that are spent on the next cards played."""

from typing import Final

from rulesets.override import override
from rulesets.spire.cards.base import ATTACK, Play
from rulesets.spire.creature import HERO, Creature
from rulesets.spire.fight.applying import reduce_power, remove_power
from rulesets.spire.fight.playing import replay
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import REPLAY
from rulesets.spire.powers.base import PEN_NIB_ORDER, PowerDef
from rulesets.spire.powers.common import Duration
from rulesets.spire.powers.hindrances import ThisTurn


class NextAttack(PowerDef):
    @override
    def card_played(self, fight: Fight, owner: Creature, play: Play) -> None:
        if play.kind.type == ATTACK:
            fight.later(remove_power, HERO, self.id)


class Vigor(NextAttack):
    @override
    def dealing(self, fight: Fight, owner: Creature, damage: float) -> float:
        return damage + owner.amount(self.id)


class PenNib(NextAttack):
    @override
    def dealing(self, fight: Fight, owner: Creature, damage: float) -> float:
        return damage * 2


VIGOR: Final = Vigor("Vigor", "Each hit of your next Attack deals {n} more damage.").id
PEN_NIB: Final = PenNib(
    "Pen Nib", "Your next Attack deals double damage.", stacks=False, order=PEN_NIB_ORDER
).id


class Replaying(ThisTurn):
    def __init__(self, id: str, type: str) -> None:
        super().__init__(id, f"This turn, replay your next {{many}}{type.title()}{{s}}.")
        self.type = type

    @override
    def card_played(self, fight: Fight, owner: Creature, play: Play) -> None:
        if play.kind.type == self.type and play.how != REPLAY:
            replay(fight, play)
            reduce_power(fight, HERO, self.id, 1)


class Duplication(Duration):
    @override
    def card_played(self, fight: Fight, owner: Creature, play: Play) -> None:
        if play.how != REPLAY:
            replay(fight, play)
            reduce_power(fight, HERO, self.id, 1)


DOUBLE_TAP: Final = Replaying("Double Tap", ATTACK).id
DUPLICATION: Final = Duplication(
    "DuplicationPower", "Replay your next {many}card{s}. Falls by 1 each turn.", name="Duplication"
).id
