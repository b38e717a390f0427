"""Potions that act at once on the fight: damage, Block, energy, cards and escape."""

from rulesets.override import override
from rulesets.spire.creature import HERO
from rulesets.spire.fight.applying import gain_energy
from rulesets.spire.fight.damage import damage_all, gain_block, plain_damage
from rulesets.spire.fight.piles import draw_cards, for_fight, upgrade_all
from rulesets.spire.fight.playing import auto_play
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import HAND
from rulesets.spire.fight.turns import flee
from rulesets.spire.potions.base import PotionDef
from rulesets.spire.powers.hindrances import HIGHEST_RANDOM_COST


class FirePotion(PotionDef):
    @override
    def use(self, fight: Fight, potency: int, target: int) -> None:
        fight.later(plain_damage, HERO, target, potency)


FirePotion("Fire Potion", "common", 20, "Deal {n} damage.", targeted=True)


class ExplosivePotion(PotionDef):
    @override
    def use(self, fight: Fight, potency: int, target: int) -> None:
        fight.later(damage_all, potency)


ExplosivePotion("Explosive Potion", "common", 10, "Deal {n} damage to all enemies.")


class BlockPotion(PotionDef):
    @override
    def use(self, fight: Fight, potency: int, target: int) -> None:
        fight.later(gain_block, HERO, potency)


BlockPotion("Block Potion", "common", 12, "Gain {n} Block.")


class EnergyPotion(PotionDef):
    @override
    def use(self, fight: Fight, potency: int, target: int) -> None:
        fight.later(gain_energy, potency)


EnergyPotion("Energy Potion", "common", 2, "Gain {n} energy.")


class SwiftPotion(PotionDef):
    @override
    def use(self, fight: Fight, potency: int, target: int) -> None:
        fight.later(draw_cards, potency)


SwiftPotion("Swift Potion", "common", 3, "Draw {n} cards.")


class BlessingOfTheForge(PotionDef):
    @override
    def use(self, fight: Fight, potency: int, target: int) -> None:
        fight.later(upgrade_all, HAND)


BlessingOfTheForge(
    "BlessingOfTheForge",
    "common",
    0,
    "Upgrade every card in your hand for this fight.",
    name="Blessing of the Forge",
)


class DistilledChaos(PotionDef):
    @override
    def use(self, fight: Fight, potency: int, target: int) -> None:
        fight.later(auto_play, potency)


DistilledChaos(
    "DistilledChaos",
    "uncommon",
    3,
    "Play the top {n} cards of your draw pile, for no energy.",
    name="Distilled Chaos",
)


class SneckoOil(PotionDef):
    @override
    def use(self, fight: Fight, potency: int, target: int) -> None:
        fight.later(draw_cards, potency)
        fight.later(_scramble_costs)


def _scramble_costs(fight: Fight) -> None:
    luck = fight.luck
    fight.hand[:] = [for_fight(card, luck.cost(card, HIGHEST_RANDOM_COST)) for card in fight.hand]


SneckoOil(
    "SneckoOil",
    "rare",
    5,
    "Draw {n} cards. Then each card in your hand gets a random cost"
    f" from 0 to {HIGHEST_RANDOM_COST} for this fight.",
    name="Snecko Oil",
)


class SmokeBomb(PotionDef):
    @override
    def usable(self, fight: Fight) -> bool:
        behind = [enemy for enemy in fight.present if "BackAttack" in enemy.powers]
        return fight.room != "boss" and not behind

    @override
    def use(self, fight: Fight, potency: int, target: int) -> None:
        fight.later(flee)


SmokeBomb(
    "SmokeBomb",
    "rare",
    0,
    "Leave the fight, with no rewards. Not against a boss or while surrounded.",
    name="Smoke Bomb",
)
