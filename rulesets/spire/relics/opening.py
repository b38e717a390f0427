"""Relics that act as a fight begins."""

from typing import Final

from rulesets.override import override
from rulesets.spire.cards.base import CARDS, CURSE, POWER
from rulesets.spire.cards.pickers import Creating
from rulesets.spire.cards.pools import combat_pool
from rulesets.spire.creature import HERO, Enemy
from rulesets.spire.fight.applying import apply_power, apply_to_all, gain_energy, gain_power
from rulesets.spire.fight.damage import gain_block
from rulesets.spire.fight.effects import can_wait
from rulesets.spire.fight.picks import OFFER_SIZE, ask, offer
from rulesets.spire.fight.piles import create, draw_cards, for_turn, random_card
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import HAND, HAND_LIMIT
from rulesets.spire.potions.picking import Redraw
from rulesets.spire.powers.base import POWERS
from rulesets.spire.powers.common import (
    ARTIFACT,
    BUFFER,
    DEXTERITY,
    PLATED_ARMOR,
    STRENGTH,
    STRENGTH_DOWN,
    THORNS,
    VULNERABLE,
    WEAK,
)
from rulesets.spire.powers.hindrances import CONFUSION
from rulesets.spire.powers.next_card import VIGOR
from rulesets.spire.relics.base import RelicDef
from rulesets.spire.relics.numbered import Numbered


class StartingPower(Numbered):
    """The hero's, before the opening draw. The latest obtained acts first."""

    def __init__(self, id: str, tier: str, power: str, n: int, name: str = "") -> None:
        super().__init__(id, tier, self.wording(POWERS[power].name), n, name=name)
        self.power = power

    def wording(self, power: str) -> str:
        return f"Start each fight with {{n}} {power}."

    @override
    def fight_started(self, fight: Fight) -> None:
        fight.first(gain_power, self.power, self.n)


StartingPower("Akabeko", "common", VIGOR, 8)
StartingPower("Bronze Scales", "common", THORNS, 3)
StartingPower("Oddly Smooth Stone", "common", DEXTERITY, 1)
StartingPower("Vajra", "common", STRENGTH, 1)
StartingPower("Thread and Needle", "rare", PLATED_ARMOR, 4)
StartingPower("ClockworkSouvenir", "shop", ARTIFACT, 1, "Clockwork Souvenir")


class DuVuDoll(StartingPower):
    @override
    def wording(self, power: str) -> str:
        return f"Start each fight with {{n}} {power} for each Curse in your deck."

    @override
    def fight_started(self, fight: Fight) -> None:
        curses = len([card for card in fight.hero.deck if CARDS[card.id].type == CURSE])
        fight.first(gain_power, self.power, self.n * curses)


DuVuDoll("Du-Vu Doll", "rare", STRENGTH, 1)


class SlingOfCourage(StartingPower):
    @override
    def wording(self, power: str) -> str:
        return f"Start each elite fight with {{n}} {power}."

    @override
    def fight_started(self, fight: Fight) -> None:
        if fight.room == "elite":
            super().fight_started(fight)


SlingOfCourage("Sling", "shop", STRENGTH, 2, "Sling of Courage")


class MutagenicStrength(StartingPower):
    @override
    def wording(self, power: str) -> str:
        return f"Start each fight with {{n}} {power}, which is lost as your first turn ends."

    @override
    def fight_started(self, fight: Fight) -> None:
        super().fight_started(fight)
        fight.first(gain_power, STRENGTH_DOWN, self.n)


MutagenicStrength("MutagenicStrength", "special", STRENGTH, 3, "Mutagenic Strength")


class LatePower(StartingPower):
    """The hero's, after the opening draw."""

    @override
    def fight_started(self, fight: Fight) -> None:
        pass

    @override
    def after_opening_draw(self, fight: Fight) -> None:
        fight.later(gain_power, self.power, self.n)


LatePower("FossilizedHelix", "rare", BUFFER, 1, "Fossilized Helix")
LatePower("GremlinMask", "special", WEAK, 1, "Gremlin Visage")


class OpeningDebuff(LatePower):
    @override
    def wording(self, power: str) -> str:
        return f"As each fight starts, apply {{n}} {power} to all enemies."

    @override
    def after_opening_draw(self, fight: Fight) -> None:
        fight.later(apply_to_all, HERO, self.power, self.n)


OpeningDebuff("Bag of Marbles", "common", VULNERABLE, 1)
OpeningDebuff("Red Mask", "special", WEAK, 1)


class Anchor(Numbered):
    @override
    def after_opening_draw(self, fight: Fight) -> None:
        fight.later(gain_block, HERO, self.n)


Anchor("Anchor", "common", "Start each fight with {n} Block.", 10)


class BagOfPreparation(Numbered):
    @override
    def after_opening_draw(self, fight: Fight) -> None:
        fight.later(draw_cards, self.n)


BagOfPreparation("Bag of Preparation", "common", "Draw {n} more cards as each fight starts.", 2)


class Lantern(Numbered):
    @override
    def fight_started(self, fight: Fight) -> None:
        fight.first(gain_energy, self.n)


Lantern("Lantern", "common", "Start each fight with {n} more energy.", 1)


class PreservedInsect(Numbered):
    @override
    def fight_started(self, fight: Fight) -> None:
        if fight.room == "elite":
            for enemy in fight.present:
                enemy.hp = min(enemy.hp, enemy.max_hp * self.n // 100)


PreservedInsect(
    "PreservedInsect",
    "common",
    "Enemies start elite fights at {n}% of their HP.",
    75,
    name="Preserved Insect",
    last_floor=52,
)


class PhilosophersStone(Numbered):
    @override
    def fight_started(self, fight: Fight) -> None:
        for enemy in fight.present:
            self.enemy_arrived(fight, enemy)

    @override
    def enemy_arrived(self, fight: Fight, enemy: Enemy) -> None:
        apply_power(fight, enemy.index, enemy.index, STRENGTH, self.n)


PhilosophersStone("Philosopher's Stone", "boss", "Every enemy has {n} more Strength.", 1, energy=1)


class SneckoEye(Numbered):
    @override
    def before_fight(self, fight: Fight) -> None:
        fight.later(gain_power, CONFUSION, 1)

    @override
    def turn_draw(self, cards: int) -> int:
        return cards + self.n


SneckoEye(
    "Snecko Eye", "boss", "Draw {n} more cards each turn. Start each fight with Confusion.", 2
)


class Enchiridion(RelicDef):
    @override
    def before_fight(self, fight: Fight) -> None:
        fight.later(_conjure_power)


def _conjure_power(fight: Fight) -> None:
    create(fight, for_turn(random_card(fight, combat_pool(fight.hero.colour, POWER)), 0), HAND, 1)


Enchiridion(
    "Enchiridion", "special", "Start each fight with a random Power in hand. It costs 0 that turn."
)


class Toolbox(RelicDef):
    @override
    def before_opening_draw(self, fight: Fight) -> None:
        fight.later(offer, self.id, combat_pool("colorless"), 1, 1)


_TOOLBOX: Final = Toolbox(
    "Toolbox", "shop", f"As each fight starts, add 1 of {OFFER_SIZE} colorless cards to your hand."
)
Creating(_TOOLBOX.id, "to_hand", HAND)


class GamblingChip(RelicDef):
    @override
    def turn_drawn(self, fight: Fight) -> None:
        if fight.turn == 1:
            fight.later(ask, self.id, 0, HAND_LIMIT, 1)


_GAMBLING_CHIP: Final = GamblingChip(
    "Gambling Chip", "rare", "Discard any cards from your opening hand, and draw as many."
)
Redraw(_GAMBLING_CHIP.id, "discard", HAND)


can_wait("conjure power", _conjure_power)
