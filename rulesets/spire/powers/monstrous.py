"""The powers that only monsters have.

One that replaces its owner's intent has it pick again: the monster's odds follow from its powers.
"""

from typing import Final

from rulesets.override import override
from rulesets.spire.cards.base import ATTACK, POWER, SKILL, Play, new_card
from rulesets.spire.creature import HERO, Creature, Enemy
from rulesets.spire.fight.applying import apply_power, reduce_power
from rulesets.spire.fight.damage import gain_block, kill, plain_damage
from rulesets.spire.fight.effects import CREATURE, NUMBER, can_wait
from rulesets.spire.fight.enemies import force_move, pick_move
from rulesets.spire.fight.piles import as_created, create, put
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import DISCARD, HAND, HIT
from rulesets.spire.fight.turns import cut_turn_short
from rulesets.spire.monsters.base import scaled
from rulesets.spire.powers.base import FLIGHT_ORDER, WEAK_ORDER, PowerDef
from rulesets.spire.powers.common import SHACKLED, STRENGTH, VULNERABLE


def _strengthen(fight: Fight, index: int, amount: int) -> None:
    apply_power(fight, index, index, STRENGTH, amount)


def _pick_again(fight: Fight, index: int) -> None:
    if fight.enemies[index].alive:
        pick_move(fight, index)


# Reactions to being hurt.


class WhenWounded(PowerDef):
    """It reacts to each attack hit that costs its owner HP without killing it."""

    @override
    def hp_lost(self, fight: Fight, owner: Creature, source: int, amount: int, how: int) -> None:
        if how == HIT and owner.hp:
            self.wounded(fight, owner)

    def wounded(self, fight: Fight, owner: Creature) -> None:
        raise NotImplementedError


class Angry(WhenWounded):
    @override
    def wounded(self, fight: Fight, owner: Creature) -> None:
        fight.first(_strengthen, owner.index, owner.amount(self.id))


ANGRY: Final = Angry("Angry", "Gains {n} Strength for each attack hit that costs it HP.").id


class CurlUp(WhenWounded):
    @override
    def wounded(self, fight: Fight, owner: Creature) -> None:
        fight.later(gain_block, owner.index, owner.amount(self.id))
        owner.drop_power(self.id)


CURL_UP: Final = CurlUp("Curl Up", "Gains {n} Block after the first attack that costs it HP.").id

MALLEABLE_START: Final = 3


class Malleable(WhenWounded):
    @override
    def wounded(self, fight: Fight, owner: Creature) -> None:
        fight.later(gain_block, owner.index, owner.amount(self.id))
        owner.powers[self.id] += 1

    @override
    def turn_ending(self, fight: Fight, owner: Creature) -> None:
        owner.powers[self.id] = MALLEABLE_START


MALLEABLE: Final = Malleable(
    "Malleable",
    "Gains {n} Block for the next attack hit that costs it HP, and 1 more each time. "
    f"Returns to {MALLEABLE_START} each turn.",
).id


class Reactive(WhenWounded):
    @override
    def wounded(self, fight: Fight, owner: Creature) -> None:
        fight.later(_pick_again, owner.index)


REACTIVE: Final = Reactive(
    "Compulsive",
    "Changes its intent for each attack hit that costs it HP.",
    name="Reactive",
    stacks=False,
).id

FULL_FLIGHT: Final = scaled(3, a17=4)


class Flight(WhenWounded):
    @override
    def receiving(self, fight: Fight, owner: Creature, damage: float) -> float:
        return damage / 2

    @override
    def wounded(self, fight: Fight, owner: Creature) -> None:
        fight.later(_lose_height, owner.index)

    @override
    def turn_started(self, fight: Fight, owner: Creature) -> None:
        owner.powers[self.id] = FULL_FLIGHT[fight.hero.ascension]


def _lose_height(fight: Fight, index: int) -> None:
    enemy = fight.enemies[index]
    grounded = enemy.alive and enemy.amount(FLIGHT) == 1
    reduce_power(fight, index, FLIGHT, 1)
    if grounded:
        if fight.logging:
            fight.note("ground", target=index)
        force_move(fight, index)


FLIGHT: Final = Flight(
    "Flight",
    "Takes half damage from attacks. It is grounded by {n} more unblocked hit{s} this turn.",
    order=FLIGHT_ORDER,
).id

MODE_SHIFT_BLOCK: Final = 20


class ModeShift(PowerDef):
    @override
    def hp_lost(self, fight: Fight, owner: Creature, source: int, amount: int, how: int) -> None:
        left = owner.amount(self.id)
        owner.powers[self.id] = max(0, left - amount)
        if 0 < left <= amount:
            fight.later(_shift_mode, owner.index)


def _shift_mode(fight: Fight, index: int) -> None:
    enemy = fight.enemies[index]
    enemy.drop_power(MODE_SHIFT)
    if fight.logging:
        fight.note("close up", target=index)
    gain_block(fight, index, MODE_SHIFT_BLOCK)
    if enemy.alive:
        force_move(fight, index)


MODE_SHIFT: Final = ModeShift(
    "Mode Shift",
    f"Once it loses {{n}} more HP, it gains {MODE_SHIFT_BLOCK} Block and turns defensive.",
).id


class Shifting(PowerDef):
    @override
    def hp_lost(self, fight: Fight, owner: Creature, source: int, amount: int, how: int) -> None:
        fight.first(apply_power, owner.index, owner.index, SHACKLED, amount)
        fight.first(_strengthen, owner.index, -amount)


SHIFTING: Final = Shifting(
    "Shifting", "Whenever it loses HP, it loses as much Strength for the turn.", stacks=False
).id

FULL_INVINCIBLE: Final = scaled(300, a19=200)


class Invincible(PowerDef):
    @override
    def unblocked(self, fight: Fight, owner: Creature, amount: int) -> int:
        amount = min(amount, owner.amount(self.id))
        owner.powers[self.id] -= amount
        return amount

    @override
    def turn_started(self, fight: Fight, owner: Creature) -> None:
        owner.powers[self.id] = FULL_INVINCIBLE[fight.hero.ascension]


INVINCIBLE: Final = Invincible(
    "Invincible", "Can lose only {n} more HP this turn.", order=WEAK_ORDER
).id


# Reactions to cards.


class Enrage(PowerDef):
    @override
    def card_played(self, fight: Fight, owner: Creature, play: Play) -> None:
        if play.kind.type == SKILL:
            fight.first(_strengthen, owner.index, owner.amount(self.id))


ENRAGE: Final = Enrage(
    "Anger", "Gains {n} Strength for each Skill that you play.", name="Enrage"
).id


class Curiosity(PowerDef):
    @override
    def card_played(self, fight: Fight, owner: Creature, play: Play) -> None:
        if play.kind.type == POWER:
            fight.later(_strengthen, owner.index, owner.amount(self.id))


CURIOSITY: Final = Curiosity("Curiosity", "Gains {n} Strength for each Power that you play.").id


class SharpHide(PowerDef):
    @override
    def card_played(self, fight: Fight, owner: Creature, play: Play) -> None:
        if play.kind.type == ATTACK:
            fight.later(plain_damage, owner.index, HERO, owner.amount(self.id))


SHARP_HIDE: Final = SharpHide("Sharp Hide", "You take {n} damage for each Attack that you play.").id


class BeatOfDeath(PowerDef):
    @override
    def card_finished(self, fight: Fight, owner: Creature) -> None:
        fight.later(plain_damage, owner.index, HERO, owner.amount(self.id))


BEAT_OF_DEATH: Final = BeatOfDeath(
    "BeatOfDeath", "You take {n} damage for each card that you play.", name="Beat of Death"
).id


class Slow(PowerDef):
    @override
    def receiving(self, fight: Fight, owner: Creature, damage: float) -> float:
        return damage * (1 + owner.powers[self.id] / 10)

    @override
    def card_finished(self, fight: Fight, owner: Creature) -> None:
        owner.powers[self.id] += 1

    @override
    def round_ended(self, fight: Fight, owner: Creature) -> None:
        owner.powers[self.id] = 0


SLOW: Final = Slow(
    "Slow", "Takes 10% more from attacks for each card played this turn: {n} so far.", debuff=True
).id

TIME_WARP_CARDS: Final = 12
TIME_WARP_STRENGTH: Final = 2


class TimeWarp(PowerDef):
    @override
    def card_finished(self, fight: Fight, owner: Creature) -> None:
        owner.powers[self.id] += 1
        if owner.powers[self.id] == TIME_WARP_CARDS and owner.alive:
            owner.powers[self.id] = 0
            if fight.logging:
                fight.note("cut short", self.name)
            cut_turn_short(fight)
            fight.later(_strengthen, owner.index, TIME_WARP_STRENGTH)


TIME_WARP: Final = TimeWarp(
    "Time Warp",
    f"Every {TIME_WARP_CARDS}th card that you play ends your turn and gives it "
    f"{TIME_WARP_STRENGTH} Strength. You have played {{n}}.",
).id


# Turns, hits and deaths.


class StrengthUp(PowerDef):
    @override
    def round_ended(self, fight: Fight, owner: Creature) -> None:
        fight.later(_strengthen, owner.index, owner.amount(self.id))


STRENGTH_UP: Final = StrengthUp(
    "Generic Strength Up Power", "Gains {n} Strength as each turn ends.", name="Strength Up"
).id


class Countdown(PowerDef):
    """Its owner dies at the end of the turn on which it stands at 1."""

    @override
    def turn_ended(self, fight: Fight, owner: Creature) -> None:
        if owner.amount(self.id) == 1:
            fight.later(kill, owner.index)
        else:
            fight.later(reduce_power, owner.index, self.id, 1)


EXPLOSION: Final = 30
FADING: Final = Countdown("Fading", "Dies after {n} more turn{s}.").id
EXPLOSIVE: Final = Countdown(
    "Explosive", f"Dies in {{n}} turn{{s}}, and deals you {EXPLOSION} damage if it lasts that long."
).id


class PainfulStabs(PowerDef):
    @override
    def wounded_hero(self, fight: Fight, owner: Creature) -> None:
        fight.later(create, new_card("Wound"), DISCARD, 1)


PAINFUL_STABS: Final = PainfulStabs(
    "Painful Stabs",
    "Each of its hits that costs you HP adds a Wound to your discard pile.",
    stacks=False,
).id


class SporeCloud(PowerDef):
    @override
    def died(self, fight: Fight, owner: Creature) -> None:
        fight.first(apply_power, owner.index, HERO, VULNERABLE, owner.amount(self.id))


SPORE_CLOUD: Final = SporeCloud("Spore Cloud", "When it dies, you gain {n} Vulnerable.").id


class Stasis(PowerDef):
    @override
    def died(self, fight: Fight, owner: Creature) -> None:
        enemy = fight.enemies[owner.index]
        if enemy.held is not None:
            fight.later(put, as_created(fight, enemy.held), HAND)
            enemy.held = None


STASIS: Final = Stasis(
    "Stasis", "Holds one of your cards, which comes to your hand when it dies.", stacks=False
).id


class BackAttack(PowerDef):
    @override
    def dealing_rounded(self, damage: int) -> int:
        return damage * 3 // 2


BACK_ATTACK: Final = BackAttack(
    "BackAttack",
    "It is behind you, so its attacks deal 50% more.",
    name="Back Attack",
    stacks=False,
).id


class Surrounded(PowerDef):
    """The hero's, but only a pair of monsters gives it."""

    @override
    def target_chosen(self, fight: Fight, owner: Creature, enemy: Enemy) -> None:
        enemy.drop_power(BACK_ATTACK)
        for other in fight.present:
            if other is not enemy:
                other.set_power(BACK_ATTACK, 1)


SURROUNDED: Final = Surrounded(
    "Surrounded",
    "The monster behind you deals 50% more. Aim a card or potion at one to face it.",
    stacks=False,
).id


# These announce what their owners' own definitions do.

SPLIT: Final = PowerDef(
    "Split", "At half HP or less, it splits into two slimes that each have its HP.", stacks=False
).id
THIEVERY: Final = PowerDef(
    "Thievery", "Steals {n} gold with each attack. Kill it to get the gold back."
).id
LIFE_LINK: Final = PowerDef(
    "Life Link",
    "Returns with half its HP two turns after it falls, if another lives.",
    stacks=False,
).id
UNAWAKENED: Final = PowerDef(
    "Unawakened", "The first time that it falls, it returns with full HP.", stacks=False
).id


can_wait("strengthen", _strengthen, CREATURE, NUMBER)
can_wait("change intent", _pick_again, CREATURE)
can_wait("lose height", _lose_height, CREATURE)
can_wait("shift mode", _shift_mode, CREATURE)
