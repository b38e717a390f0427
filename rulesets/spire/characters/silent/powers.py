"""The powers that the Silent's cards give, beyond Poison and those for Shivs."""

from typing import Final

from rulesets.override import override
from rulesets.spire.cards.base import CARDS, SKILL, Play
from rulesets.spire.characters.silent.discarding import Discarding
from rulesets.spire.characters.silent.poison import POISON
from rulesets.spire.creature import HERO, Creature, Enemy
from rulesets.spire.fight.applying import (
    apply_power,
    apply_to_all,
    gain_power,
    reduce_power,
    remove_power,
)
from rulesets.spire.fight.damage import damage_all, enemy_loses_hp, gain_block
from rulesets.spire.fight.picks import Picker, ask
from rulesets.spire.fight.piles import create, draw_cards, put
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import HAND
from rulesets.spire.fight.turns import keeps_hand
from rulesets.spire.fight_view import Card
from rulesets.spire.powers.base import PEN_NIB_ORDER, TOOLS_ORDER, PowerDef
from rulesets.spire.powers.common import DEXTERITY, Duration
from rulesets.spire.powers.next_card import Replaying


class AfterImage(PowerDef):
    @override
    def card_played(self, fight: Fight, owner: Creature, play: Play) -> None:
        fight.later(gain_block, HERO, owner.amount(self.id))


AFTER_IMAGE: Final = AfterImage("After Image", "Gain {n} Block for each card that you play.").id


class Blur(PowerDef):
    @override
    def block_kept(self, block: int) -> int:
        return block

    @override
    def round_ended(self, fight: Fight, owner: Creature) -> None:
        fight.later(reduce_power, HERO, self.id, 1)  # queued, so that it still keeps the Block


BLUR: Final = Blur("Blur", "Keep your Block at the start of your next {many}turn{s}.").id

BURST: Final = Replaying("Burst", SKILL).id


class Choked(PowerDef):
    @override
    def card_played(self, fight: Fight, owner: Creature, play: Play) -> None:
        fight.later(enemy_loses_hp, owner.index, owner.amount(self.id))

    @override
    def turn_started(self, fight: Fight, owner: Creature) -> None:
        fight.later(remove_power, owner.index, self.id)


CHOKED: Final = Choked(
    "Choked", "Loses {n} HP for each card that you play this turn.", debuff=True
).id


class CorpseExplosion(PowerDef):
    @override
    def died(self, fight: Fight, owner: Creature) -> None:
        fight.later(damage_all, owner.amount(self.id) * owner.max_hp)


CORPSE_EXPLOSION: Final = CorpseExplosion(
    "CorpseExplosionPower",
    "When it dies, all enemies take its max HP as damage{times}.",
    name="Corpse Explosion",
    debuff=True,
).id


class DoubleDamage(Duration):
    @override
    def dealing(self, fight: Fight, owner: Creature, damage: float) -> float:
        return damage * 2


DOUBLE_DAMAGE: Final = DoubleDamage(
    "Double Damage", "Your Attacks deal double damage for {n} turn{s}.", order=PEN_NIB_ORDER
).id


class Envenom(PowerDef):
    @override
    def hit_landed(self, fight: Fight, owner: Creature, enemy: Enemy, amount: int) -> None:
        if amount > 0:
            fight.first(apply_power, HERO, enemy.index, POISON, owner.amount(self.id))


ENVENOM: Final = Envenom("Envenom", "Each attack hit that gets past Block applies {n} Poison.").id

NIGHTMARE_COPIES: Final = 3


class Nightmare(PowerDef):
    """One power stands for all of `fight.next_turn_cards`, and its amount counts their copies."""

    @override
    def turn_started(self, fight: Fight, owner: Creature) -> None:
        for card in fight.next_turn_cards:
            fight.later(create, card, HAND, NIGHTMARE_COPIES)
        fight.next_turn_cards = ()
        fight.later(remove_power, HERO, self.id)


NIGHTMARE: Final = Nightmare(
    "Night Terror", "Next turn, add {a} copied card{s} to your hand.", name="Nightmare"
).id


class NoxiousFumes(PowerDef):
    @override
    def turn_drawn(self, fight: Fight, owner: Creature) -> None:
        fight.later(apply_to_all, HERO, POISON, owner.amount(self.id))


NOXIOUS_FUMES: Final = NoxiousFumes(
    "Noxious Fumes", "As each turn starts, apply {n} Poison to all enemies."
).id


class Phantasmal(PowerDef):
    @override
    def turn_started(self, fight: Fight, owner: Creature) -> None:
        turns = owner.amount(self.id) if DOUBLE_DAMAGE in owner.powers else 1
        fight.later(gain_power, DOUBLE_DAMAGE, turns)
        fight.later(reduce_power, HERO, self.id, 1)


PHANTASMAL: Final = Phantasmal(
    "Phantasmal", "Your Attacks deal double damage in your next {many}turn{s}."
).id


class RetainCards(PowerDef):
    @override
    def turn_ended(self, fight: Fight, owner: Creature) -> None:
        if not keeps_hand(fight):
            fight.later(ask, self.id, 0, owner.amount(self.id), 1)


class Retaining(Picker):
    @override
    def resolve(self, fight: Fight, cards: tuple[Card, ...], copies: int) -> None:
        for card in cards:
            ethereal = CARDS[card.id].ethereal(card.upgrades)
            put(fight, card if ethereal else card._replace(retained=True), HAND)


RETAIN_CARDS: Final = RetainCards("Retain Cards", "As each turn ends, Retain up to {n} card{s}.").id
Retaining(RETAIN_CARDS, "retain", HAND)


class ThousandCuts(PowerDef):
    @override
    def card_queued(self, fight: Fight, owner: Creature) -> None:
        fight.later(damage_all, owner.amount(self.id))


THOUSAND_CUTS: Final = ThousandCuts(
    "Thousand Cuts", "Deal {n} damage to all enemies for each card that you play."
).id


class ToolsOfTheTrade(PowerDef):
    @override
    def turn_drawn(self, fight: Fight, owner: Creature) -> None:
        count = owner.amount(self.id)
        fight.later(draw_cards, count)
        fight.later(ask, self.id, count, count, 1)


TOOLS_OF_THE_TRADE: Final = ToolsOfTheTrade(
    "Tools Of The Trade",
    "As each turn starts, draw {n} card{s}, then discard {n}.",
    name="Tools of the Trade",
    order=TOOLS_ORDER,
).id
Discarding(TOOLS_OF_THE_TRADE)


class WraithForm(PowerDef):
    @override
    def turn_ended(self, fight: Fight, owner: Creature) -> None:
        fight.later(gain_power, DEXTERITY, -owner.amount(self.id))


WRAITH_FORM: Final = WraithForm(
    "Wraith Form v2", "As each turn ends, lose {n} Dexterity.", name="Wraith Form", debuff=True
).id
