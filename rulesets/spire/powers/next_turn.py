"""The hero's powers that pay out once, as the next turn starts."""

from typing import Final

from rulesets.override import override
from rulesets.spire.creature import HERO, Creature
from rulesets.spire.fight.applying import gain_energy, remove_power
from rulesets.spire.fight.piles import draw_cards
from rulesets.spire.fight.state import Fight
from rulesets.spire.powers.base import DRAW_CARD_ORDER, PowerDef


class Energized(PowerDef):
    def __init__(self, id: str) -> None:
        super().__init__(id, "Next turn, gain {n} energy.", name="Energized")

    @override
    def energy_refilled(self, fight: Fight, owner: Creature) -> None:
        gain_energy(fight, owner.amount(self.id))
        remove_power(fight, HERO, self.id)


# The real game has one for the Silent's cards and one for the Defect's.
ENERGIZED: Final = Energized("Energized").id
ENERGIZED_BLUE: Final = Energized("EnergizedBlue").id


class DrawCard(PowerDef):
    @override
    def turn_drawn(self, fight: Fight, owner: Creature) -> None:
        fight.later(draw_cards, owner.amount(self.id))
        fight.later(remove_power, HERO, self.id)


DRAW_CARD: Final = DrawCard(
    "Draw Card", "Next turn, draw {n} more card{s}.", order=DRAW_CARD_ORDER
).id
