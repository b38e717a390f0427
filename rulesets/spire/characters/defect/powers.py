"""The powers that the Defect's cards give."""

from typing import Final

from rulesets.override import override
from rulesets.spire.cards.base import CARDS, POWER, Play
from rulesets.spire.cards.pools import combat_pool, pool
from rulesets.spire.creature import HERO, Creature
from rulesets.spire.fight.applying import gain_power, reduce_power
from rulesets.spire.fight.effects import can_wait
from rulesets.spire.fight.orbs import channel, channel_later, passive
from rulesets.spire.fight.piles import create, draw_cards, fresh_card
from rulesets.spire.fight.playing import replay
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import HAND, LIGHTNING, REPLAY
from rulesets.spire.powers.base import PowerDef
from rulesets.spire.powers.common import FOCUS, Duration
from rulesets.spire.powers.hindrances import ThisTurn
from rulesets.spire.powers.next_card import Replaying

AMPLIFY: Final = Replaying("Amplify", POWER).id


class Bias(PowerDef):
    @override
    def turn_started(self, fight: Fight, owner: Creature) -> None:
        fight.later(gain_power, FOCUS, -owner.amount(self.id))


BIAS: Final = Bias("Bias", "As each turn starts, lose {n} Focus.", debuff=True).id


class CreativeAi(PowerDef):
    @override
    def turn_started(self, fight: Fight, owner: Creature) -> None:
        for _ in range(owner.amount(self.id)):
            fight.luck.reserve_card(combat_pool(fight.hero.colour, POWER))
            fight.later(_add_power)


def _add_power(fight: Fight) -> None:
    id = fight.luck.reserved_card(combat_pool(fight.hero.colour, POWER))
    create(fight, fresh_card(fight, id), HAND, 1)


CREATIVE_AI: Final = CreativeAi(
    "Creative AI", "As each turn starts, add {a} random Power{s} to your hand."
).id


class DrawUp(PowerDef):
    @override
    def turn_draw(self, owner: Creature, cards: int) -> int:
        return cards + owner.amount(self.id)


DRAW_UP: Final = DrawUp("Draw", "Draw {n} more card{s} each turn.", name="Draw Up").id


class EchoForm(PowerDef):
    """Its extra is the replays that it has made this turn."""

    @override
    def turn_started(self, fight: Fight, owner: Creature) -> None:
        owner.extras.pop(self.id, 0)

    @override
    def card_played(self, fight: Fight, owner: Creature, play: Play) -> None:
        made = owner.extras.get(self.id, 0)
        if play.how != REPLAY and fight.cards_played - made <= owner.amount(self.id):
            owner.extras[self.id] = made + 1
            replay(fight, play)


ECHO_FORM: Final = EchoForm("Echo Form", "Replay your first {many}card{s} of each turn.").id


class Electro(PowerDef):
    @override
    def chains_lightning(self) -> bool:
        return True


ELECTRO: Final = Electro("Electro", "Lightning hits all enemies.", stacks=False).id


class Equilibrium(Duration):
    @override
    def turn_ended(self, fight: Fight, owner: Creature) -> None:
        for position, card in enumerate(fight.hand):
            if not CARDS[card.id].ethereal(card.upgrades):
                fight.hand[position] = card._replace(retained=True)

    @override
    def keeps_hand(self) -> bool:
        return True


EQUILIBRIUM: Final = Equilibrium("Equilibrium", "Retain your hand for {n} turn{s}.").id


class Heatsink(PowerDef):
    @override
    def card_played(self, fight: Fight, owner: Creature, play: Play) -> None:
        if play.kind.type == POWER:
            fight.first(draw_cards, owner.amount(self.id))


HEATSINK: Final = Heatsink("Heatsink", "Draw {n} card{s} for each Power that you play.").id


class Hello(PowerDef):
    @override
    def turn_started(self, fight: Fight, owner: Creature) -> None:
        for _ in range(owner.amount(self.id)):
            fight.luck.reserve_common(fight.hero.character)
            fight.later(_add_common)


def _add_common(fight: Fight) -> None:
    id = fight.luck.reserved_card(pool(fight.hero.colour, "common"))
    create(fight, fresh_card(fight, id), HAND, 1)


HELLO: Final = Hello("Hello", "As each turn starts, add {a} random common card{s} to your hand.").id

_LOCK_ON_PERCENT: Final = 50


class LockOn(Duration):
    @override
    def orb_damage(self, amount: int) -> int:
        return amount + amount * _LOCK_ON_PERCENT // 100


LOCK_ON: Final = LockOn(
    "Lockon",
    f"Takes {_LOCK_ON_PERCENT}% more from orbs for {{n}} turn{{s}}.",
    name="Lock-On",
    debuff=True,
).id


class Loop(PowerDef):
    @override
    def turn_started(self, fight: Fight, owner: Creature) -> None:
        if fight.orbs:
            for _ in range(owner.amount(self.id)):
                passive(fight, 0)


LOOP: Final = Loop("Loop", "As each turn starts, your oldest orb's passive acts{times}.").id


class Rebound(ThisTurn):
    @override
    def card_played(self, fight: Fight, owner: Creature, play: Play) -> None:
        play.rebounds = True
        reduce_power(fight, HERO, self.id, 1)


REBOUND: Final = Rebound(
    "Rebound", "This turn, put the next {many}card{s} that you play on top of your draw pile."
).id


class Repair(PowerDef):
    @override
    def fight_ended(self, fight: Fight, owner: Creature) -> None:
        fight.hero.heal(owner.amount(self.id))


REPAIR: Final = Repair("Repair", "Heal {n} HP after this fight.").id


class StaticDischarge(PowerDef):
    @override
    def attacked(self, fight: Fight, owner: Creature, source: int, amount: int) -> None:
        if amount:
            for _ in range(owner.amount(self.id)):
                fight.first(channel, LIGHTNING)


STATIC_DISCHARGE: Final = StaticDischarge(
    "StaticDischarge",
    "Channel {n} Lightning for each hit that gets past your Block.",
    name="Static Discharge",
).id


class Storm(PowerDef):
    @override
    def card_played(self, fight: Fight, owner: Creature, play: Play) -> None:
        if play.kind.type == POWER:
            channel_later(fight, LIGHTNING, owner.amount(self.id))


STORM: Final = Storm("Storm", "Channel {n} Lightning for each Power that you play.").id


can_wait("add power", _add_power)
can_wait("add common", _add_common)
