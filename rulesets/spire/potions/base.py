"""What a potion is, and the odds of a random one."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Final

from rulesets.rng import Rng
from rulesets.spire.characters.owners import found_by
from rulesets.spire.luck.draws import Draws
from rulesets.spire.registry import register

if TYPE_CHECKING:
    from rulesets.spire.fight.state import Fight
    from rulesets.spire.hero import Hero
_COMMON_PERCENT: Final = 65
_UNCOMMON_PERCENT: Final = 25


class PotionDef:
    """Making one registers it. `{n}` in the wording stands for the potency."""

    def __init__(
        self,
        id: str,
        rarity: str,
        potency: int,
        wording: str,
        *,
        name: str = "",
        targeted: bool = False,
        anytime: bool = False,
    ) -> None:
        self.id = id
        self.name = name or id
        self.rarity = rarity
        self.potency = potency  # before relics: see `Hero.potency`
        self.wording = wording
        self.targeted = targeted
        self.anytime = anytime  # it also works outside fights
        register(POTIONS, id, self)

    def text(self, potency: int) -> str:
        return self.wording.format(n=potency)

    def usable(self, fight: Fight) -> bool:
        return True

    def use(self, fight: Fight, potency: int, target: int) -> None:
        """Queue its effects. Its slot is already empty. `target` is an enemy's index or NOBODY."""
        raise NotImplementedError

    def use_outside(self, hero: Hero, potency: int, draws: Draws) -> None:
        """What an `anytime` potion does outside a fight. Its slot is already empty."""
        raise NotImplementedError

    def revive(self, hero: Hero, potency: int) -> bool:
        """At 0 HP: heal the hero and return True, to be spent in preventing death."""
        return False


POTIONS: Final[dict[str, PotionDef]] = {}


def potion_rarity(roll: int) -> str:
    """For a roll from 0 to 99."""
    roll -= _COMMON_PERCENT
    return "common" if roll < 0 else "uncommon" if roll < _UNCOMMON_PERCENT else "rare"


@cache
def potion_pool(character: str, rarity: str = "") -> tuple[str, ...]:
    """The potions that a character finds, as ids in alphabetical order."""
    found = found_by(character, POTIONS)
    return tuple(sorted([id for id, potion in found.items() if rarity in ("", potion.rarity)]))


def potion_by_rarity(rng: Rng, character: str, without: str = "") -> str:
    """A rarity by its odds, and then any potion of it other than `without`."""
    rarity = potion_rarity(rng.below(100))
    return rng.choice([id for id in potion_pool(character, rarity) if id != without])
