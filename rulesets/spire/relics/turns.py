"""Relics that act as turns start and end, or by counting them."""

from typing import Final

from rulesets.override import override
from rulesets.spire.cards.base import Play, can_upgrade, card_name, upgraded
from rulesets.spire.cards.pickers import Creating
from rulesets.spire.cards.pools import combat_pool
from rulesets.spire.creature import HERO
from rulesets.spire.fight.applying import gain_energy, gain_power
from rulesets.spire.fight.damage import damage_all, gain_block
from rulesets.spire.fight.effects import can_wait
from rulesets.spire.fight.picks import OFFER_SIZE, offer
from rulesets.spire.fight.piles import can_draw, draw_cards
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import DRAW
from rulesets.spire.powers.common import INTANGIBLE
from rulesets.spire.relics.base import RelicDef
from rulesets.spire.relics.numbered import CountsInFight, KeepsCount, Numbered


class ArtOfWar(Numbered):
    @override
    def turn_ending(self, fight: Fight) -> None:
        if not fight.attacks_played:
            fight.memory[self.id] = 1

    @override
    def turn_started(self, fight: Fight) -> None:
        if fight.memory.pop(self.id, 0):
            fight.later(gain_energy, self.n)


ArtOfWar("Art of War", "common", "After a turn without an Attack, gain {n} more energy.", 1)


class HappyFlower(KeepsCount):
    @override
    def turn_started(self, fight: Fight) -> None:
        if self.count(fight):
            fight.later(gain_energy, self.n)


HappyFlower("Happy Flower", "common", "Every {at} turns, gain {n} energy.", 1, 3)


class IncenseBurner(KeepsCount):
    @override
    def turn_started(self, fight: Fight) -> None:
        if self.count(fight):
            fight.later(gain_power, INTANGIBLE, self.n)


IncenseBurner("Incense Burner", "rare", "Every {at} turns, gain {n} Intangible.", 1, 6)


class TimedBlock(CountsInFight):
    @override
    def turn_started(self, fight: Fight) -> None:
        if fight.turn < self.at:
            self.show(fight, fight.turn)
        elif fight.turn == self.at:
            self.hide(fight)
            fight.later(gain_block, HERO, self.n)


_TIMED_BLOCK: Final = "Gain {n} Block as turn {at} starts."
TimedBlock("HornCleat", "uncommon", _TIMED_BLOCK, 14, at=2, name="Horn Cleat")
TimedBlock("CaptainsWheel", "rare", _TIMED_BLOCK, 18, at=3, name="Captain's Wheel")


class MercuryHourglass(Numbered):
    @override
    def turn_started(self, fight: Fight) -> None:
        fight.later(damage_all, self.n)


MercuryHourglass(
    "Mercury Hourglass", "uncommon", "As each turn starts, deal {n} damage to all enemies.", 3
)


class Pocketwatch(CountsInFight):
    @override
    def card_played(self, fight: Fight, play: Play) -> None:
        self.show(fight, fight.cards_played)

    @override
    def turn_ending(self, fight: Fight) -> None:
        if fight.cards_played <= self.at:
            fight.memory[self.id] = 1

    @override
    def turn_drawn(self, fight: Fight) -> None:
        self.show(fight, 0)
        if fight.memory.pop(self.id, 0):
            fight.later(draw_cards, self.n)


Pocketwatch(
    "Pocketwatch", "rare", "After a turn of {at} cards or fewer, draw {n} more cards.", 3, at=3
)


class WarpedTongs(RelicDef):
    @override
    def turn_drawn(self, fight: Fight) -> None:
        fight.later(_upgrade_at_random)


def _upgrade_at_random(fight: Fight) -> None:
    positions = [position for position, card in enumerate(fight.hand) if can_upgrade(card)]
    if positions:
        position = fight.luck.card_to_upgrade(positions)
        if fight.logging:
            fight.note("upgrade", card_name(fight.hand[position]))
        fight.hand[position] = upgraded(fight.hand[position])


WarpedTongs(
    "WarpedTongs",
    "special",
    "After each turn's draw, a random card in your hand is upgraded for the fight.",
    name="Warped Tongs",
)


class UnceasingTop(Numbered):
    @override
    def idle(self, fight: Fight) -> None:
        if not fight.hand and can_draw(fight):
            fight.later(draw_cards, self.n)


UnceasingTop("Unceasing Top", "rare", "Whenever your hand is empty on your turn, draw {n} card.", 1)


class Orichalcum(Numbered):
    @override
    def turn_ending(self, fight: Fight) -> None:
        if not fight.hero.block:
            fight.first(gain_block, HERO, self.n)


Orichalcum("Orichalcum", "common", "If you end your turn with no Block, gain {n} Block.", 6)


class StoneCalendar(CountsInFight):
    @override
    def turn_started(self, fight: Fight) -> None:
        self.show(fight, fight.turn)

    @override
    def turn_ending(self, fight: Fight) -> None:
        if fight.turn == self.at:
            fight.later(damage_all, self.n)


StoneCalendar(
    "StoneCalendar",
    "rare",
    "As turn {at} ends, deal {n} damage to all enemies.",
    52,
    at=7,
    name="Stone Calendar",
)


class NilrysCodex(RelicDef):
    @override
    def turn_ending(self, fight: Fight) -> None:
        fight.later(offer, self.id, combat_pool(fight.hero.colour), 0, 1)


_NILRYS_CODEX: Final = NilrysCodex(
    "Nilry's Codex",
    "special",
    f"As each turn ends, you may shuffle 1 of {OFFER_SIZE} random cards into your draw pile.",
)
Creating(_NILRYS_CODEX.id, "shuffle_in", DRAW)


can_wait("upgrade at random", _upgrade_at_random)
