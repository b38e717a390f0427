"""The hooks through which a relic acts outside fights."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rulesets.override import override
from rulesets.spire.fight_view import Card
from rulesets.spire.luck.draws import Draws
from rulesets.spire.relics.base import RELICS, RelicDef
from rulesets.spire.view import Option, Outcome, Room

if TYPE_CHECKING:
    from rulesets.spire.hero import Hero

# Traits that decide where a relic can turn up.
NOT_IN_SHOPS: Final = "not in shops"
NEEDS_SCREEN: Final = "needs a screen"
CAMP: Final = "camp"
STACKS: Final = "stacks"

# Traits that change a rule of the run.
NO_UNKNOWN_FIGHTS: Final = "no fights in unknown rooms"
SURE_POTIONS: Final = "sure potions"
SECOND_CARD_REWARD: Final = "second card reward"
SECOND_ELITE_RELIC: Final = "second elite relic"
OFFERS_ANY_COLOUR: Final = "offers any colour"
RESTOCKS: Final = "restocks"
UPGRADES_ITS_TRANSFORMS: Final = "upgrades its transforms"

# Some effects roll a card reward that nobody sees, which moves the odds of a rare card.
UNSEEN_CARD_REWARD: Final = Outcome("other", id="unseen card reward")
# The `among` of the one potion that the real game does not draw from its stream for potions.
FROM_TINY_HOUSE: Final = "tiny house"


class RunRelic(RelicDef):
    """A relic with an effect outside fights. Outcomes that a hook returns happen at once."""

    def use_charge(self, hero: Hero) -> bool:
        """Take one off the counter, if there is one to take."""
        if hero.relics[self.id] <= 0:
            return False
        hero.relics[self.id] -= 1
        return True

    # Getting and losing it.

    def can_spawn(self, hero: Hero, act: int) -> bool:
        return True

    def replaces(self) -> str:
        """The relic whose slot it takes."""
        return ""

    def picked_up(self, hero: Hero) -> tuple[Outcome, ...]:
        """A pick among these outcomes has the relic's id, which becomes its cause."""
        return ()

    def lost(self, hero: Hero) -> tuple[Outcome, ...]:
        return ()

    # The map.

    def flights(self, hero: Hero) -> int:
        """How often it can still reach a node without an edge. Each takes a charge."""
        return 0

    def forces_unknown_room(self, hero: Hero) -> Room:
        """What this '?' room must be, or ""."""
        return ""

    def floor_entered(self, hero: Hero, node: Room, room: Room) -> tuple[Outcome, ...]:
        """`node` is what the map showed, and `room` what it turned out to be."""
        return ()

    # Rewards.

    def cards_offered(self, cards: int) -> int:
        return cards

    def rare_threshold(self, threshold: int, room: Room) -> int:
        return threshold

    def offering_card(self, card: Card) -> Card:
        return card

    def instead_of_cards(self) -> Option | None:
        """What can be taken in place of any card reward."""
        return None

    def reward_gold(self, amount: int) -> int:
        return amount

    def chest_opened(self, hero: Hero) -> tuple[Outcome, ...]:
        return ()

    def extra_chest_relic(self, hero: Hero, draws: Draws) -> str:
        """Its tier, or ""."""
        return ""

    def takes_chest_relic(self, hero: Hero) -> bool:
        return False

    # Shops.

    def price_percent(self) -> int:
        return 100

    def removal_price(self, price: int) -> int:
        return price

    def gold_spent_in_shop(self, hero: Hero) -> None:
        pass

    # Rest sites.

    def rest_heal(self, amount: int) -> int:
        return amount

    def bars_rest_option(self, option: str) -> bool:
        return False

    def rest_option(self, hero: Hero, act: int) -> Option | None:
        """An option of its own. Its outcomes are carried out if it is chosen."""
        return None

    def rest_option_chosen(self, hero: Hero, option: str) -> tuple[Outcome, ...]:
        return ()

    def score(self) -> int:
        return 0


class Replacement(RunRelic):
    """A boss relic that takes the slot of a starter relic, and is offered only beside it."""

    def __init__(self, id: str, starter: str, text: str, name: str = "") -> None:
        super().__init__(id, "boss", f"Replaces {RELICS[starter].name}. {text}", name=name)
        self.starter = starter

    @override
    def can_spawn(self, hero: Hero, act: int) -> bool:
        return self.starter in hero.relics

    @override
    def replaces(self) -> str:
        return self.starter


def run_relics(hero: Hero) -> list[RunRelic]:
    return [relic for relic in hero.relic_hooks.all if isinstance(relic, RunRelic)]
