"""The Silent's Attacks, beyond the basic ones."""

from rulesets.override import override
from rulesets.spire.cards.base import ALL, ATTACK, CARDS, ENEMY, SKILL, CardDef, Number, Play, Step
from rulesets.spire.cards.growth import Grower, GrowingHit, grow
from rulesets.spire.cards.steps import Block, Does, Draw, Gain, Hit, HitAll, Inflict, RefundedHit
from rulesets.spire.characters.silent.discarding import (
    Discard,
    discard_at_random,
    discard_non_attacks,
)
from rulesets.spire.characters.silent.poison import POISON
from rulesets.spire.characters.silent.powers import CHOKED
from rulesets.spire.fight.applying import gain_energy
from rulesets.spire.fight.damage import hit
from rulesets.spire.fight.piles import cost_moved, create, for_turn
from rulesets.spire.fight.playing import x_value
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import HAND
from rulesets.spire.fight_view import X_COST, Card
from rulesets.spire.powers.common import WEAK
from rulesets.spire.powers.next_turn import DRAW_CARD, ENERGIZED


def _attack(
    id: str,
    rarity: str,
    cost: Number,
    *steps: Step,
    name: str = "",
    target: str = ENEMY,
    exhaust: bool = False,
    innate: bool = False,
) -> None:
    CardDef(
        id,
        "green",
        rarity,
        ATTACK,
        cost,
        target,
        *steps,
        name=name,
        exhaust=exhaust,
        innate=innate,
        strike="Strike" in id,
    )


# Common.


class Bane(Hit):
    @override
    def text(self, card: Card, n: int) -> str:
        return f"Deal {n} damage, and again if the enemy has Poison."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        super().queue(fight, play)
        fight.later(_hit_if_poisoned, play.target, self.amount(fight, play))


def _hit_if_poisoned(fight: Fight, target: int, amount: int) -> None:
    if fight.enemies[target].amount(POISON):
        hit(fight, target, amount)


def _energy_for_discarding(fight: Fight, amount: int) -> None:
    if fight.discarded:
        gain_energy(fight, amount)


_attack("Bane", "common", 1, Bane((7, 10)))
_attack("Dagger Spray", "common", 1, HitAll((4, 6), 2), target=ALL)
_attack("Dagger Throw", "common", 1, Hit((9, 12)), Draw(1), Discard("Dagger Throw"))
_attack("Flying Knee", "common", 1, Hit((8, 11)), Gain(ENERGIZED))
_attack("Poisoned Stab", "common", 1, Hit((6, 8)), Inflict(POISON, (3, 4)))
_attack("Quick Slash", "common", 1, Hit((8, 12)), Draw(1))
_attack("Slice", "common", 0, Hit((6, 9)))
_attack("Sucker Punch", "common", 1, Hit((7, 9)), Inflict(WEAK, (1, 2)))
_attack(
    "Underhanded Strike",
    "common",
    2,
    Hit((12, 16)),
    Does(_energy_for_discarding, "If you have discarded this turn, gain {n} energy.", 2),
    name="Sneaky Strike",
)


# Uncommon.


class EndlessAgony(CardDef):
    @override
    def remark(self, card: Card) -> str:
        return "When you draw it, add a copy to your hand."

    @override
    def interrupt_draw(self, fight: Fight, card: Card) -> None:
        fight.first(create, card, HAND, 1)


class Eviscerate(CardDef):
    @override
    def remark(self, card: Card) -> str:
        return "Costs 1 less for each discard this turn."

    @override
    def drawn(self, fight: Fight, card: Card) -> Card:
        return for_turn(card, max(0, card.cost - fight.discarded))

    @override
    def created(self, fight: Fight, card: Card) -> Card:
        return self.drawn(fight, card)

    @override
    def copied(self, fight: Fight, card: Card) -> Card:
        return self.drawn(fight, card)

    @override
    def any_discarded(self, card: Card) -> Card:
        return for_turn(card, max(0, card.turn_cost - 1))


class CountedHit(Hit):
    """The fight decides how often it hits."""

    def __init__(self, damage: Number, how_often: str) -> None:
        super().__init__(damage)
        self.how_often = how_often

    @override
    def times(self, card: Card) -> int:
        return 0

    @override
    def text(self, card: Card, n: int) -> str:
        return f"Deal {n} damage {self.how_often}."


class Finisher(CountedHit):
    @override
    def times_now(self, fight: Fight, card: Card) -> int:
        return fight.attacks_played

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        # The count already has this card.
        _queue_hits(fight, play.target, self.amount(fight, play), fight.attacks_played - 1)


class Flechettes(CountedHit):
    @override
    def times_now(self, fight: Fight, card: Card) -> int:
        return _skills_in_hand(fight)

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(_hit_for_each_skill, play.target, self.amount(fight, play))


def _skills_in_hand(fight: Fight) -> int:
    return sum([CARDS[card.id].type == SKILL for card in fight.hand])


def _hit_for_each_skill(fight: Fight, target: int, amount: int) -> None:
    for _ in range(_skills_in_hand(fight)):
        fight.first(hit, target, amount)


class MasterfulStab(CardDef):
    @override
    def remark(self, card: Card) -> str:
        return "Costs 1 more for this fight each time you lose HP."

    @override
    def hero_hurt(self, card: Card) -> Card:
        return cost_moved(card, 1)


class Skewer(CountedHit):
    @override
    def times_now(self, fight: Fight, card: Card) -> int:
        return x_value(fight, fight.energy)

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(_queue_hits, play.target, self.amount(fight, play), x_value(fight, play.x))


def _queue_hits(fight: Fight, target: int, amount: int, times: int) -> None:
    for _ in range(times):
        fight.later(hit, target, amount)


_attack(
    "All Out Attack",
    "uncommon",
    1,
    HitAll((10, 14)),
    Does(discard_at_random, "Discard a random card."),
    name="All-Out Attack",
    target=ALL,
)
_attack("Backstab", "uncommon", 0, Hit((11, 15)), exhaust=True, innate=True)
_attack(
    "Choke",
    "uncommon",
    2,
    Hit(12),
    Inflict(CHOKED, (3, 5), "This turn, the enemy loses {n} HP for each card that you play."),
)
_attack("Dash", "uncommon", 2, Block((10, 13)), Hit((10, 13)))
EndlessAgony("Endless Agony", "green", "uncommon", ATTACK, 0, ENEMY, Hit((4, 6)), exhaust=True)
Eviscerate("Eviscerate", "green", "uncommon", ATTACK, 3, ENEMY, Hit((7, 9), 3))
_attack("Finisher", "uncommon", 1, Finisher((6, 8), "for each earlier Attack this turn"))
_attack("Flechettes", "uncommon", 1, Flechettes((4, 6), "for each Skill in your hand"))
_attack("Heel Hook", "uncommon", 1, RefundedHit((5, 8), WEAK))
MasterfulStab("Masterful Stab", "green", "uncommon", ATTACK, 0, ENEMY, Hit((12, 16)))
_attack("Predator", "uncommon", 2, Hit((15, 20)), Gain(DRAW_CARD, 2))
_attack("Riddle With Holes", "uncommon", 2, Hit((3, 4), 5), name="Riddle with Holes")
_attack("Skewer", "uncommon", X_COST, Skewer((7, 10), "X times"))


# Rare.


class GlassKnife(GrowingHit):
    def __init__(self, damage: Number, loss: int, times: int) -> None:
        super().__init__(damage, loss)
        self.plain_times = self.better_times = times

    @override
    def text(self, card: Card, n: int) -> str:
        return f"{super().text(card, n)} This copy deals {self.scale(card)} less for this fight."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        super().queue(fight, play)
        fight.later(grow, play.card.uid, -min(self.scale(play.card), self.n(play.card)))


class GrandFinale(CardDef):
    @override
    def remark(self, card: Card) -> str:
        return "Playable only if your draw pile is empty."

    @override
    def obstacle(self, fight: Fight, card: Card) -> str:
        return "Your draw pile is not empty." if fight.draw else ""


_attack("Die Die Die", "rare", 1, HitAll((13, 17)), target=ALL, exhaust=True)
Grower("Glass Knife", "green", "rare", GlassKnife((8, 12), loss=2, times=2))
GrandFinale("Grand Finale", "green", "rare", ATTACK, 0, ALL, HitAll((50, 60)))
_attack(
    "Unload",
    "rare",
    1,
    Hit((14, 18)),
    Does(discard_non_attacks, "Discard every non-Attack in your hand."),
)
