"""The powers that the Ironclad's cards give."""

from typing import Final

from rulesets.override import override
from rulesets.spire.cards.base import ATTACK, CARDS, CURSE, SKILL, STATUS, CardDef, Play
from rulesets.spire.creature import HERO, Creature
from rulesets.spire.fight.applying import gain_energy, gain_power, remove_power
from rulesets.spire.fight.damage import (
    damage_all,
    damage_random_enemy,
    gain_block,
    lose_hp,
)
from rulesets.spire.fight.piles import draw_cards
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight_view import Card
from rulesets.spire.powers.base import PowerDef
from rulesets.spire.powers.common import STRENGTH, Thorns
from rulesets.spire.powers.hindrances import ThisTurn


class Berserk(PowerDef):
    @override
    def turn_started(self, fight: Fight, owner: Creature) -> None:
        fight.later(gain_energy, owner.amount(self.id))


BERSERK: Final = Berserk("Berserk", "Gain {n} more energy each turn.").id


class Brutality(PowerDef):
    @override
    def turn_drawn(self, fight: Fight, owner: Creature) -> None:
        fight.later(draw_cards, owner.amount(self.id))
        fight.later(lose_hp, owner.amount(self.id))


BRUTALITY: Final = Brutality(
    "Brutality", "As each turn starts, draw {n} card{s} and lose {n} HP."
).id


class Combust(PowerDef):
    """Its extra is the HP lost each turn."""

    @override
    def stack(self, fight: Fight, owner: Creature, amount: int, source: int) -> None:
        owner.extras[self.id] = owner.extras.get(self.id, 0) + self.extra
        super().stack(fight, owner, amount, source)

    @override
    def turn_ended(self, fight: Fight, owner: Creature) -> None:
        fight.later(lose_hp, owner.extras.get(self.id, self.extra))
        fight.later(damage_all, owner.amount(self.id))


COMBUST: Final = Combust(
    "Combust", "As each turn ends, lose {extra} HP and deal {n} damage to all enemies.", extra=1
).id


class Corruption(PowerDef):
    @override
    def card_cost(self, kind: CardDef, cost: int) -> int:
        return 0 if kind.type == SKILL else cost

    @override
    def card_played(self, fight: Fight, owner: Creature, play: Play) -> None:
        if play.kind.type == SKILL:
            play.exhausts = True


CORRUPTION: Final = Corruption(
    "Corruption", "Skills cost 0, and exhaust when played.", stacks=False
).id


class DarkEmbrace(PowerDef):
    @override
    def card_exhausted(self, fight: Fight, owner: Creature) -> None:
        fight.later(draw_cards, owner.amount(self.id))


DARK_EMBRACE: Final = DarkEmbrace("Dark Embrace", "Draw {n} card{s} for each card exhausted.").id


class DemonForm(PowerDef):
    @override
    def turn_drawn(self, fight: Fight, owner: Creature) -> None:
        fight.later(gain_power, STRENGTH, owner.amount(self.id))


DEMON_FORM: Final = DemonForm("Demon Form", "As each turn starts, gain {n} Strength.").id


class Evolve(PowerDef):
    @override
    def card_drawn(self, fight: Fight, owner: Creature, card: Card) -> Card:
        if CARDS[card.id].type == STATUS:
            fight.later(draw_cards, owner.amount(self.id))
        return card


EVOLVE: Final = Evolve("Evolve", "Draw {n} card{s} for each Status that you draw.").id


class FeelNoPain(PowerDef):
    @override
    def card_exhausted(self, fight: Fight, owner: Creature) -> None:
        fight.later(gain_block, HERO, owner.amount(self.id))


FEEL_NO_PAIN: Final = FeelNoPain("Feel No Pain", "Gain {n} Block for each card exhausted.").id


class FireBreathing(PowerDef):
    @override
    def card_drawn(self, fight: Fight, owner: Creature, card: Card) -> Card:
        if CARDS[card.id].type in (STATUS, CURSE):
            fight.later(damage_all, owner.amount(self.id))
        return card


FIRE_BREATHING: Final = FireBreathing(
    "Fire Breathing", "Deal {n} damage to all enemies for each Status or Curse that you draw."
).id


class FlameBarrier(Thorns):
    @override
    def turn_started(self, fight: Fight, owner: Creature) -> None:
        fight.later(remove_power, HERO, self.id)


FLAME_BARRIER: Final = FlameBarrier(
    "Flame Barrier", "Until your next turn, an attacker takes {n} damage for each hit."
).id


class Juggernaut(PowerDef):
    @override
    def block_gained(self, fight: Fight, owner: Creature) -> None:
        fight.later(damage_random_enemy, owner.amount(self.id))


JUGGERNAUT: Final = Juggernaut(
    "Juggernaut", "Each time you gain Block, deal {n} damage to a random enemy."
).id


class Rage(ThisTurn):
    @override
    def card_played(self, fight: Fight, owner: Creature, play: Play) -> None:
        if play.kind.type == ATTACK:
            fight.later(gain_block, HERO, owner.amount(self.id))


RAGE: Final = Rage("Rage", "This turn, gain {n} Block for each Attack that you play.").id


class Rupture(PowerDef):
    @override
    def hp_lost(self, fight: Fight, owner: Creature, source: int, amount: int, how: int) -> None:
        if source == HERO:
            fight.first(gain_power, STRENGTH, owner.amount(self.id))


RUPTURE: Final = Rupture("Rupture", "Gain {n} Strength each time a card costs you HP.").id
