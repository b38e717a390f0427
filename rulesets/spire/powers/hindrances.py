"""Debuffs that only the hero can have."""

from typing import Final

from rulesets.override import override
from rulesets.spire.cards.base import ATTACK, CardDef, Play, new_card
from rulesets.spire.creature import HERO, NOBODY, Creature
from rulesets.spire.fight.applying import remove_power
from rulesets.spire.fight.damage import plain_damage
from rulesets.spire.fight.piles import create
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import DRAW
from rulesets.spire.fight_view import Card
from rulesets.spire.powers.base import FIRST, LAST, PowerDef
from rulesets.spire.powers.common import Duration

HIGHEST_RANDOM_COST: Final = 3


class ThisTurn(PowerDef):
    """It ends with the hero's turn."""

    @override
    def turn_ended(self, fight: Fight, owner: Creature) -> None:
        fight.later(remove_power, owner.index, self.id)


class NoDraw(ThisTurn):
    @override
    def stops_draw(self) -> bool:
        return True


NO_DRAW: Final = NoDraw("No Draw", "You cannot draw this turn.", debuff=True, stacks=False).id


class Entangled(ThisTurn):
    @override
    def forbids(self, kind: CardDef) -> str:
        return "You are Entangled." if kind.type == ATTACK else ""


ENTANGLED: Final = Entangled(
    "Entangled", "You cannot play Attacks this turn.", debuff=True, stacks=False
).id


class NoBlock(Duration):
    @override
    def card_block(self, owner: Creature, block: float) -> float:
        return 0.0


NO_BLOCK: Final = NoBlock(
    "NoBlockPower", "Cards give no Block for {n} turn{s}.", name="No Block", debuff=True, order=LAST
).id


class DrawReduction(Duration):
    @override
    def skips_first_tick(self, fight: Fight, owner: Creature, source: int) -> bool:
        return True

    @override
    def turn_draw(self, owner: Creature, cards: int) -> int:
        return cards - 1


DRAW_REDUCTION: Final = DrawReduction(
    "Draw Reduction", "Draw 1 card fewer in your next {many}turn{s}.", debuff=True
).id


class Confusion(PowerDef):
    @override
    def card_drawn(self, fight: Fight, owner: Creature, card: Card) -> Card:
        if card.cost < 0:
            return card
        cost = fight.luck.cost(card, HIGHEST_RANDOM_COST)
        turn_cost = card.turn_cost if cost == card.cost else cost
        return card._replace(cost=cost, turn_cost=turn_cost, free=False)


CONFUSION: Final = Confusion(
    "Confusion",
    f"Each card that you draw gets a random cost from 0 to {HIGHEST_RANDOM_COST}.",
    debuff=True,
    stacks=False,
    order=FIRST,
).id


class Hex(PowerDef):
    @override
    def card_played(self, fight: Fight, owner: Creature, play: Play) -> None:
        if play.kind.type != ATTACK:
            fight.later(create, new_card("Dazed"), DRAW, owner.amount(self.id))


HEX: Final = Hex(
    "Hex", "Each non-Attack that you play shuffles {n} Dazed into your draw pile.", debuff=True
).id


class Constricted(PowerDef):
    @override
    def turn_ended(self, fight: Fight, owner: Creature) -> None:
        fight.later(plain_damage, NOBODY, HERO, owner.amount(self.id))


CONSTRICTED: Final = Constricted(
    "Constricted", "Take {n} damage as each turn ends.", debuff=True, order=LAST
).id
