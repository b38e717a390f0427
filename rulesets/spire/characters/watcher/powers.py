"""The powers that the Watcher's cards give."""

from typing import Final

from rulesets.override import override
from rulesets.spire.cards.base import ATTACK, CardDef, Play, can_upgrade, new_card, upgraded
from rulesets.spire.creature import HERO, Creature
from rulesets.spire.fight.applying import (
    apply_to_all,
    gain_energy,
    gain_power,
    reduce_power,
    remove_power,
)
from rulesets.spire.fight.damage import damage_all, gain_block, lose_hp
from rulesets.spire.fight.effects import NUMBER, can_wait
from rulesets.spire.fight.piles import cost_cut, create, draw_cards, react_to_shuffle, shuffle_piles
from rulesets.spire.fight.scrying import scry
from rulesets.spire.fight.stances import enter_stance
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import CALM, DIVINITY, DRAW, HAND, REPLAY, WRATH
from rulesets.spire.fight.turns import will_be_retained
from rulesets.spire.fight_view import Card
from rulesets.spire.powers.base import TOOLS_ORDER, PowerDef
from rulesets.spire.powers.common import WEAK

# Cards of `made_cards`.
INSIGHT: Final = "Insight"
MIRACLE: Final = "Miracle"
SMITE: Final = "Smite"


# Stances.

MANTRA_FOR_DIVINITY: Final = 10
MANTRA_GAINED: Final = "Mantra gained"  # a key of `fight.memory`


class Mantra(PowerDef):
    @override
    def stack(self, fight: Fight, owner: Creature, amount: int, source: int) -> None:
        fight.memory[MANTRA_GAINED] = fight.memory.get(MANTRA_GAINED, 0) + amount
        held = owner.amount(self.id)
        if held and held + amount >= MANTRA_FOR_DIVINITY:
            amount -= MANTRA_FOR_DIVINITY
            fight.first(enter_stance, DIVINITY)
        super().stack(fight, owner, amount, source)


MANTRA: Final = Mantra(
    "Mantra", f"You have {{n}} of the {MANTRA_FOR_DIVINITY} that it takes to enter Divinity."
).id


class Devotion(PowerDef):
    @override
    def turn_drawn(self, fight: Fight, owner: Creature) -> None:
        if owner.amount(self.id) >= MANTRA_FOR_DIVINITY and MANTRA not in owner.powers:
            fight.later(enter_stance, DIVINITY)
        else:
            fight.later(gain_power, MANTRA, owner.amount(self.id))


DEVOTION: Final = Devotion(
    "DevotionPower", "As each turn starts, gain {n} Mantra.", name="Devotion"
).id

_BLASPHEMERS_LOSS: Final = 99999


class Blasphemer(PowerDef):
    @override
    def turn_started(self, fight: Fight, owner: Creature) -> None:
        fight.later(lose_hp, _BLASPHEMERS_LOSS)
        fight.later(remove_power, HERO, self.id)


BLASPHEMER: Final = Blasphemer(
    "EndTurnDeath", "As your next turn starts, you die.", name="Blasphemer", stacks=False
).id


class LikeWater(PowerDef):
    @override
    def turn_ending(self, fight: Fight, owner: Creature) -> None:
        if fight.stance == CALM:
            fight.later(gain_block, HERO, owner.amount(self.id))


LIKE_WATER: Final = LikeWater(
    "LikeWaterPower", "If you are in Calm as your turn ends, gain {n} Block.", name="Like Water"
).id


class MentalFortress(PowerDef):
    @override
    def stance_changed(self, fight: Fight, owner: Creature) -> None:
        fight.later(gain_block, HERO, owner.amount(self.id))


MENTAL_FORTRESS: Final = MentalFortress(
    "Controlled", "Gain {n} Block each time your stance changes.", name="Mental Fortress"
).id


class Rushdown(PowerDef):
    @override
    def stance_changed(self, fight: Fight, owner: Creature) -> None:
        if fight.stance == WRATH:
            fight.later(draw_cards, owner.amount(self.id))


RUSHDOWN: Final = Rushdown(
    "Adaptation", "Draw {n} card{s} each time you enter Wrath.", name="Rushdown"
).id


class WrathNextTurn(PowerDef):
    @override
    def turn_started(self, fight: Fight, owner: Creature) -> None:
        fight.later(enter_stance, WRATH)
        fight.later(remove_power, HERO, self.id)


WRATH_NEXT_TURN: Final = WrathNextTurn(
    "WrathNextTurnPower", "Next turn, enter Wrath.", name="Wrath Next Turn", stacks=False
).id


# Scrying.


class Foresight(PowerDef):
    @override
    def turn_started(self, fight: Fight, owner: Creature) -> None:
        if not fight.draw:
            fight.first(shuffle_piles)
            react_to_shuffle(fight)
        fight.later(scry, owner.amount(self.id))


FORESIGHT: Final = Foresight(
    "WireheadingPower", "As each turn starts, Scry {n}.", name="Foresight"
).id


class Nirvana(PowerDef):
    @override
    def scried(self, fight: Fight, owner: Creature) -> None:
        fight.later(gain_block, HERO, owner.amount(self.id))


NIRVANA: Final = Nirvana("Nirvana", "Gain {n} Block each time you Scry.").id


# Making and keeping cards.


class BattleHymn(PowerDef):
    @override
    def turn_started(self, fight: Fight, owner: Creature) -> None:
        fight.later(create, new_card(SMITE), HAND, owner.amount(self.id))


BATTLE_HYMN: Final = BattleHymn(
    "BattleHymn", "As each turn starts, add {a} Smite{s} to your hand.", name="Battle Hymn"
).id


class Collect(PowerDef):
    @override
    def energy_refilled(self, fight: Fight, owner: Creature) -> None:
        fight.later(create, new_card(MIRACLE, 1), HAND, 1)
        fight.later(reduce_power, HERO, self.id, 1)


COLLECT: Final = Collect(
    "Collect", "Start your next {many}turn{s} with a new Miracle+ in your hand."
).id


class Establishment(PowerDef):
    @override
    def turn_ended(self, fight: Fight, owner: Creature) -> None:
        fight.later(_cut_retained_costs, owner.amount(self.id))


def _cut_retained_costs(fight: Fight, by: int) -> None:
    fight.hand[:] = [cost_cut(card, by) if will_be_retained(card) else card for card in fight.hand]


ESTABLISHMENT: Final = Establishment(
    "EstablishmentPower",
    "Each time a card is retained, it costs {n} less for this fight.",
    name="Establishment",
    order=TOOLS_ORDER,
).id


class MasterReality(PowerDef):
    @override
    def card_created(self, card: Card) -> Card:
        return upgraded(card) if can_upgrade(card) else card


MASTER_REALITY: Final = MasterReality(
    "MasterRealityPower",
    "Cards that are made in this fight come upgraded.",
    name="Master Reality",
    stacks=False,
).id


class Study(PowerDef):
    @override
    def turn_ended(self, fight: Fight, owner: Creature) -> None:
        fight.later(create, new_card(INSIGHT), DRAW, owner.amount(self.id))


STUDY: Final = Study("Study", "As each turn ends, put {a} new Insight{s} into your draw pile.").id


# Energy.


class Deva(PowerDef):
    """Its extra is the energy that it gives next."""

    @override
    def stack(self, fight: Fight, owner: Creature, amount: int, source: int) -> None:
        owner.extras[self.id] = owner.extras.get(self.id, 0) + amount
        super().stack(fight, owner, amount, source)

    @override
    def energy_refilled(self, fight: Fight, owner: Creature) -> None:
        energy = owner.extras.get(self.id, self.extra)
        gain_energy(fight, energy)
        owner.extras[self.id] = energy + owner.amount(self.id)


DEVA: Final = Deva(
    "DevaForm",
    "Next turn, gain {extra} more energy. That grows by {n} each turn.",
    name="Deva",
    extra=1,
).id


class EnergyDown(PowerDef):
    @override
    def turn_started(self, fight: Fight, owner: Creature) -> None:
        fight.later(gain_energy, -owner.amount(self.id))


ENERGY_DOWN: Final = EnergyDown(
    "EnergyDownPower", "Gain {n} less energy each turn.", name="Energy Down", debuff=True
).id


class FreeAttack(PowerDef):
    @override
    def waives_cost(self, kind: CardDef) -> bool:
        return kind.type == ATTACK

    @override
    def card_played(self, fight: Fight, owner: Creature, play: Play) -> None:
        # Queued, so that relics still find the card free.
        if play.kind.type == ATTACK and play.how != REPLAY:
            fight.first(reduce_power, HERO, self.id, 1)


FREE_ATTACK: Final = FreeAttack(
    "FreeAttackPower", "Play your next {many}Attack{s} for no energy.", name="Free Attack"
).id


# Against enemies.


class BlockReturn(PowerDef):
    @override
    def attacked(self, fight: Fight, owner: Creature, source: int, amount: int) -> None:
        fight.first(gain_block, HERO, owner.amount(self.id))


BLOCK_RETURN: Final = BlockReturn(
    "BlockReturnPower", "Each hit on it gives you {n} Block.", name="Block Return", debuff=True
).id

MARK: Final = PowerDef(
    "PathToVictoryPower",
    "Loses {n} HP each time you play Pressure Points.",
    name="Mark",
    debuff=True,
).id


class Omega(PowerDef):
    @override
    def turn_ended(self, fight: Fight, owner: Creature) -> None:
        fight.later(damage_all, owner.amount(self.id))


OMEGA: Final = Omega(
    "OmegaPower", "As each turn ends, deal {n} damage to all enemies.", name="Omega"
).id


class WaveOfTheHand(PowerDef):
    @override
    def block_gained(self, fight: Fight, owner: Creature) -> None:
        fight.later(apply_to_all, HERO, WEAK, owner.amount(self.id))

    @override
    def round_ended(self, fight: Fight, owner: Creature) -> None:
        remove_power(fight, HERO, self.id)


WAVE_OF_THE_HAND: Final = WaveOfTheHand(
    "WaveOfTheHandPower",
    "This turn, each time you gain Block, apply {n} Weak to all enemies.",
    name="Wave of the Hand",
).id


can_wait("cut retained costs", _cut_retained_costs, NUMBER)
