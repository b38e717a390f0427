"""The relics that only the Watcher finds."""

from typing import Final

from rulesets.override import override
from rulesets.spire.cards.base import ATTACK, Play, new_card
from rulesets.spire.characters.watcher.powers import MANTRA, MIRACLE
from rulesets.spire.creature import HERO
from rulesets.spire.fight.applying import gain_energy, gain_power
from rulesets.spire.fight.damage import gain_block
from rulesets.spire.fight.piles import create
from rulesets.spire.fight.scrying import scry
from rulesets.spire.fight.stances import enter_stance
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import CALM, HAND
from rulesets.spire.powers.common import DEXTERITY, DEXTERITY_DOWN
from rulesets.spire.relics.base import RelicDef
from rulesets.spire.relics.numbered import Numbered
from rulesets.spire.relics.run_base import Replacement


class PureWater(Numbered):
    @override
    def before_opening_draw(self, fight: Fight) -> None:
        fight.later(create, new_card(MIRACLE), HAND, self.n)


_PURE_WATER: Final = PureWater(
    "PureWater", "starter", "Start each fight with a Miracle in hand.", 1, name="Pure Water"
)


class Damaru(Numbered):
    @override
    def turn_started(self, fight: Fight) -> None:
        fight.later(gain_power, MANTRA, self.n)


Damaru("Damaru", "common", "As each turn starts, gain {n} Mantra.", 1)


class Duality(Numbered):
    @override
    def card_played(self, fight: Fight, play: Play) -> None:
        if play.kind.type == ATTACK:
            fight.later(gain_power, DEXTERITY, self.n)
            fight.later(gain_power, DEXTERITY_DOWN, self.n)


Duality(
    "Yang",
    "uncommon",
    "Whenever you play an Attack, gain {n} Dexterity for this turn.",
    1,
    name="Duality",
)


class TeardropLocket(RelicDef):
    @override
    def fight_started(self, fight: Fight) -> None:
        fight.first(enter_stance, CALM)


TeardropLocket("TeardropLocket", "uncommon", "Start each fight in Calm.", name="Teardrop Locket")


class CloakClasp(Numbered):
    @override
    def turn_ending(self, fight: Fight) -> None:
        fight.later(gain_block, HERO, self.n * len(fight.hand))


CloakClasp(
    "CloakClasp",
    "rare",
    "As each turn ends, gain {n} Block for each card in your hand.",
    1,
    name="Cloak Clasp",
)


class GoldenEye(Numbered):
    @override
    def scry_size(self, cards: int) -> int:
        return cards + self.n


GoldenEye("GoldenEye", "rare", "Whenever you Scry, see {n} more cards.", 2, name="Golden Eye")

_HOLY_MIRACLES: Final = 3


class HolyWater(Replacement):
    @override
    def before_opening_draw(self, fight: Fight) -> None:
        fight.later(create, new_card(MIRACLE), HAND, _HOLY_MIRACLES)


HolyWater(
    "HolyWater",
    _PURE_WATER.id,
    f"Start each fight with {_HOLY_MIRACLES} Miracles in hand.",
    "Holy Water",
)


class VioletLotus(Numbered):
    @override
    def stance_changed(self, fight: Fight, left: str) -> None:
        if left == CALM:
            fight.later(gain_energy, self.n)


VioletLotus("VioletLotus", "boss", "Leaving Calm gives {n} more energy.", 1, name="Violet Lotus")


class Melange(Numbered):
    @override
    def shuffled(self, fight: Fight) -> None:
        fight.later(scry, self.n)


Melange("Melange", "shop", "Whenever you shuffle your draw pile, Scry {n}.", 3)
