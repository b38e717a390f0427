"""Relics that react to cards being played, or change which can be."""

from typing import Final

from rulesets.override import override
from rulesets.spire.cards.base import ATTACK, CURSE, POWER, SKILL, STATUS, CardDef, Play, card_name
from rulesets.spire.creature import HERO
from rulesets.spire.fight.applying import gain_energy, gain_power, remove_debuffs
from rulesets.spire.fight.damage import damage_all, gain_block, heal, lose_hp
from rulesets.spire.fight.piles import current_cost, draw_cards, for_turn
from rulesets.spire.fight.state import Fight
from rulesets.spire.powers.common import DEXTERITY, STRENGTH
from rulesets.spire.powers.next_card import PEN_NIB
from rulesets.spire.relics.base import RelicDef
from rulesets.spire.relics.numbered import CountsInFight, KeepsCount, Numbered


class Nunchaku(KeepsCount):
    @override
    def card_played(self, fight: Fight, play: Play) -> None:
        if play.kind.type == ATTACK and self.count(fight):
            fight.later(gain_energy, self.n)


Nunchaku("Nunchaku", "common", "For every {at} Attacks that you play, gain {n} energy.", 1, 10)


class InkBottle(KeepsCount):
    @override
    def card_played(self, fight: Fight, play: Play) -> None:
        if self.count(fight):
            fight.later(draw_cards, self.n)


InkBottle(
    "InkBottle",
    "uncommon",
    "For every {at} cards that you play, draw {n} card.",
    1,
    10,
    "Ink Bottle",
)


class PenNib(KeepsCount):
    @override
    def after_opening_draw(self, fight: Fight) -> None:
        self._arm_if_due(fight)

    @override
    def card_played(self, fight: Fight, play: Play) -> None:
        if play.kind.type == ATTACK:
            self.count(fight)
            self._arm_if_due(fight)

    def _arm_if_due(self, fight: Fight) -> None:
        if fight.hero.relics[self.id] == self.at - 1:
            fight.later(gain_power, PEN_NIB, self.n)


PenNib("Pen Nib", "common", "Every {at}th Attack that you play deals double damage.", 1, 10)


class Combo(CountsInFight):
    """It acts on every third card of one type within a turn."""

    def __init__(self, id: str, type: str, effect: str, n: int) -> None:
        wording = f"For every {{at}} {type.title()}s that you play in one turn, {effect}."
        super().__init__(id, "uncommon", wording, n, at=3)
        self.type = type

    def act(self, fight: Fight) -> None:
        raise NotImplementedError

    @override
    def turn_started(self, fight: Fight) -> None:
        self.show(fight, 0)

    @override
    def card_played(self, fight: Fight, play: Play) -> None:
        if play.kind.type == self.type:
            played = fight.attacks_played if self.type == ATTACK else fight.skills_played
            self.show(fight, played % self.at)
            if not played % self.at:
                self.act(fight)


class Kunai(Combo):
    @override
    def act(self, fight: Fight) -> None:
        fight.later(gain_power, DEXTERITY, self.n)


class Shuriken(Combo):
    @override
    def act(self, fight: Fight) -> None:
        fight.later(gain_power, STRENGTH, self.n)


class OrnamentalFan(Combo):
    @override
    def act(self, fight: Fight) -> None:
        fight.later(gain_block, HERO, self.n)


class LetterOpener(Combo):
    @override
    def act(self, fight: Fight) -> None:
        fight.later(damage_all, self.n)


Kunai("Kunai", ATTACK, "gain {n} Dexterity", 1)
Shuriken("Shuriken", ATTACK, "gain {n} Strength", 1)
OrnamentalFan("Ornamental Fan", ATTACK, "gain {n} Block", 4)
LetterOpener("Letter Opener", SKILL, "deal {n} damage to all enemies", 5)


class BirdFacedUrn(Numbered):
    @override
    def card_played(self, fight: Fight, play: Play) -> None:
        if play.kind.type == POWER:
            fight.first(heal, HERO, self.n)


BirdFacedUrn(
    "Bird Faced Urn", "rare", "Heal {n} HP whenever you play a Power.", 2, name="Bird-Faced Urn"
)


class MummifiedHand(RelicDef):
    @override
    def card_played(self, fight: Fight, play: Play) -> None:
        if play.kind.type != POWER:
            return
        positions = [
            position
            for position, card in enumerate(fight.hand)
            if card is not play.card
            and card.cost > 0
            and not card.free
            and current_cost(fight, card) > 0
        ]
        if positions:
            position = fight.luck.card_to_free_for_turn(positions)
            fight.hand[position] = for_turn(fight.hand[position], 0)
            if fight.logging:
                fight.note("free", card_name(fight.hand[position]))


MummifiedHand(
    "Mummified Hand",
    "uncommon",
    "Whenever you play a Power, a random card in your hand costs 0 this turn.",
)

_PELLETS: Final = {ATTACK: 1, SKILL: 2, POWER: 4}


class OrangePellets(RelicDef):
    """It remembers the types played so far as a sum of `_PELLETS`."""

    @override
    def turn_started(self, fight: Fight) -> None:
        fight.memory.pop(self.id, 0)

    @override
    def card_played(self, fight: Fight, play: Play) -> None:
        types = fight.memory.pop(self.id, 0) | _PELLETS.get(play.kind.type, 0)
        if types == sum(_PELLETS.values()):
            fight.later(remove_debuffs, HERO)
        elif types:
            fight.memory[self.id] = types


OrangePellets(
    "OrangePellets",
    "shop",
    "Whenever you have played an Attack, a Skill and a Power in one turn, lose all your debuffs.",
    name="Orange Pellets",
)


class BlueCandle(Numbered):
    @override
    def permits(self, kind: CardDef) -> bool:
        return kind.type == CURSE

    @override
    def card_played(self, fight: Fight, play: Play) -> None:
        if play.kind.type == CURSE:
            play.exhausts = True
            fight.later(lose_hp, self.n)


BlueCandle("Blue Candle", "uncommon", "Curses can be played: lose {n} HP, and they exhaust.", 1)


class MedicalKit(RelicDef):
    @override
    def permits(self, kind: CardDef) -> bool:
        return kind.type == STATUS

    @override
    def card_played(self, fight: Fight, play: Play) -> None:
        if play.kind.type == STATUS:
            play.exhausts = True


MedicalKit("Medical Kit", "shop", "Unplayable Statuses can be played, and they exhaust.")


class StrangeSpoon(RelicDef):
    @override
    def spares_from_exhaust(self, fight: Fight) -> bool:
        return fight.luck.spares_card()


StrangeSpoon(
    "Strange Spoon",
    "shop",
    "A card that would exhaust when played has a 50% chance of being discarded instead.",
)


class VelvetChoker(CountsInFight):
    @override
    def turn_started(self, fight: Fight) -> None:
        self.show(fight, 0)

    @override
    def card_played(self, fight: Fight, play: Play) -> None:
        self.show(fight, fight.cards_played)

    @override
    def forbids(self, fight: Fight, kind: CardDef) -> str:
        return f"{self.name} allows {self.n} cards a turn." if fight.cards_played >= self.n else ""


VelvetChoker("Velvet Choker", "boss", "You can play at most {n} cards a turn.", 6, energy=1)
