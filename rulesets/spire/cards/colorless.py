"""The colorless Attacks and Powers."""

from rulesets.override import override
from rulesets.spire.cards.base import ALL, ATTACK, ENEMY, NO_TARGET, POWER, CardDef, Play
from rulesets.spire.cards.growth import Grower, GrowingHit, grow_for_run
from rulesets.spire.cards.steps import Draw, Gain, Heal, Hit, HitAll, ScalingHit
from rulesets.spire.fight.damage import gain_gold, hit_is_fatal
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight_view import Card
from rulesets.spire.powers.colorless import MAGNETISM, MAYHEM, PANACHE, PANACHE_CARDS, SADISTIC


class MindBlast(Hit):
    @override
    def base(self, fight: Fight, card: Card) -> int:
        return len(fight.draw)

    @override
    def text(self, card: Card, n: int) -> str:
        return "Deal as much damage as your draw pile has cards" + (f" ({n})." if n else ".")


class HandOfGreed(ScalingHit):
    @override
    def text(self, card: Card, n: int) -> str:
        return f"Deal {n} damage. If Fatal, gain {self.scale(card)} gold."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(_plunder, play.target, self.amount(fight, play), self.scale(play.card))


def _plunder(fight: Fight, target: int, amount: int, gold: int) -> None:
    if hit_is_fatal(fight, target, amount):
        gain_gold(fight, gold)


class RitualDagger(GrowingHit):
    @override
    def text(self, card: Card, n: int) -> str:
        return f"Deal {n} damage. If Fatal, it deals {self.scale(card)} more for the whole run."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        amount = self.amount(fight, play)
        fight.later(_sacrifice, play.target, amount, play.card.uid, self.scale(play.card))


def _sacrifice(fight: Fight, target: int, amount: int, uid: int, growth: int) -> None:
    if hit_is_fatal(fight, target, amount):
        grow_for_run(fight, uid, growth)


CardDef(
    "Dramatic Entrance",
    "colorless",
    "uncommon",
    ATTACK,
    0,
    ALL,
    HitAll((8, 12)),
    innate=True,
    exhaust=True,
)
CardDef("Flash of Steel", "colorless", "uncommon", ATTACK, 0, ENEMY, Hit((3, 6)), Draw(1))
CardDef("Mind Blast", "colorless", "uncommon", ATTACK, (2, 1), ENEMY, MindBlast(0), innate=True)
CardDef("Swift Strike", "colorless", "uncommon", ATTACK, 0, ENEMY, Hit((7, 10)), strike=True)
CardDef(
    "HandOfGreed",
    "colorless",
    "rare",
    ATTACK,
    2,
    ENEMY,
    HandOfGreed((20, 25), (20, 25)),
    name="Hand of Greed",
)
CardDef("Bite", "colorless", "special", ATTACK, 1, ENEMY, Hit((7, 8)), Heal((2, 3)), heals=True)
Grower("RitualDagger", "colorless", "special", RitualDagger(15, (3, 5)), "Ritual Dagger", True)

CardDef("Magnetism", "colorless", "rare", POWER, (2, 1), NO_TARGET, Gain(MAGNETISM))
CardDef("Mayhem", "colorless", "rare", POWER, (2, 1), NO_TARGET, Gain(MAYHEM))
CardDef(
    "Panache",
    "colorless",
    "rare",
    POWER,
    0,
    NO_TARGET,
    Gain(
        PANACHE,
        (10, 14),
        f"For every {PANACHE_CARDS} cards played in a turn, deal {{n}} damage to all enemies.",
    ),
)
CardDef("Sadistic Nature", "colorless", "rare", POWER, 0, NO_TARGET, Gain(SADISTIC, (5, 7)))
