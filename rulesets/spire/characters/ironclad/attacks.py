"""The Ironclad's Attacks, beyond the basic ones."""

from rulesets.override import override
from rulesets.spire.cards.base import (
    ALL,
    ATTACK,
    CARDS,
    ENEMY,
    RANDOM,
    CardDef,
    Number,
    Play,
    Step,
)
from rulesets.spire.cards.growth import Grower, GrowingHit, grow
from rulesets.spire.cards.pickers import ToDrawTop
from rulesets.spire.cards.steps import (
    AddCard,
    Block,
    Choose,
    Does,
    Draw,
    Hit,
    HitAll,
    HitRandom,
    Inflict,
    LoseHp,
    RefundedHit,
    ScalingHit,
    Worded,
    exhaust_non_attacks,
)
from rulesets.spire.creature import HERO
from rulesets.spire.fight.damage import (
    gain_max_hp,
    heal,
    hit,
    hit_each,
    hit_is_fatal,
)
from rulesets.spire.fight.piles import cost_moved, create, exhaust_from_hand
from rulesets.spire.fight.playing import x_value
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import DISCARD, DRAW
from rulesets.spire.fight_view import X_COST, Card
from rulesets.spire.powers.common import STRENGTH, VULNERABLE, WEAK


def _attack(
    id: str,
    rarity: str,
    cost: Number,
    *steps: Step,
    target: str = ENEMY,
    exhaust: bool = False,
    ethereal: bool = False,
    heals: bool = False,
) -> None:
    CardDef(
        id,
        "red",
        rarity,
        ATTACK,
        cost,
        target,
        *steps,
        exhaust=exhaust,
        ethereal=ethereal,
        strike="Strike" in id,
        heals=heals,
    )


# Common.


class CopyToDiscard(Worded):
    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(create, play.card._replace(free=False), DISCARD, 1)


class BodySlam(Hit):
    @override
    def base(self, fight: Fight, card: Card) -> int:
        return fight.hero.block

    @override
    def text(self, card: Card, n: int) -> str:
        return "Deal as much damage as you have Block" + (f" ({n})." if n else ".")


class Clash(CardDef):
    @override
    def remark(self, card: Card) -> str:
        return "Playable only if your hand is all Attacks."

    @override
    def obstacle(self, fight: Fight, card: Card) -> str:
        only_attacks = all(CARDS[held.id].type == ATTACK for held in fight.hand)
        return "" if only_attacks else "Your hand is not all Attacks."


class HeavyBlade(ScalingHit):
    @override
    def base(self, fight: Fight, card: Card) -> int:
        return self.n(card) + (self.scale(card) - 1) * fight.hero.amount(STRENGTH)

    @override
    def text(self, card: Card, n: int) -> str:
        return f"Deal {n} damage. Strength counts {self.scale(card)} times."


class PerfectedStrike(ScalingHit):
    @override
    def base(self, fight: Fight, card: Card) -> int:
        cards = fight.hand + fight.draw + fight.discard
        return self.n(card) + self.scale(card) * sum([CARDS[each.id].strike for each in cards])

    @override
    def text(self, card: Card, n: int) -> str:
        return f"Deal {n} damage. Each of your Strike cards adds {self.scale(card)}."


_attack("Anger", "common", 0, Hit((6, 8)), CopyToDiscard("Add a copy to your discard pile."))
_attack("Body Slam", "common", (1, 0), BodySlam(0))
Clash("Clash", "red", "common", ATTACK, 0, ENEMY, Hit((14, 18)))
_attack("Cleave", "common", 1, HitAll((8, 11)), target=ALL)
_attack("Clothesline", "common", 2, Hit((12, 14)), Inflict(WEAK, (2, 3)))
_attack(
    "Headbutt",
    "common",
    1,
    Hit((9, 12)),
    Choose(ToDrawTop("Headbutt", DISCARD), "Move a discarded card to the top of your draw pile."),
)
_attack("Heavy Blade", "common", 2, HeavyBlade(14, (3, 5)))
_attack("Iron Wave", "common", 1, Block((5, 7)), Hit((5, 7)))
_attack("Perfected Strike", "common", 2, PerfectedStrike(6, (2, 3)))
_attack("Pommel Strike", "common", 1, Hit((9, 10)), Draw((1, 2)))
_attack("Sword Boomerang", "common", 1, HitRandom(3, (3, 4)), target=RANDOM)
_attack(
    "Thunderclap",
    "common",
    1,
    HitAll((4, 7)),
    Inflict(VULNERABLE, 1, "Apply {n} Vulnerable to each."),
    target=ALL,
)
_attack("Twin Strike", "common", 1, Hit((5, 7), 2))
_attack("Wild Strike", "common", 1, Hit((12, 17)), AddCard("Wound", DRAW))


# Uncommon.


class BloodForBlood(CardDef):
    @override
    def remark(self, card: Card) -> str:
        return "Costs 1 less for each time you have lost HP in this fight."

    @override
    def upgraded_cost(self, card: Card) -> int:
        return max(0, card.cost - (self.cost(0) - self.cost(1)))

    @override
    def created(self, fight: Fight, card: Card) -> Card:
        return cost_moved(card, -fight.tally.times_hurt)

    @override
    def hero_hurt(self, card: Card) -> Card:
        return cost_moved(card, -1)


class Rampage(GrowingHit):
    @override
    def text(self, card: Card, n: int) -> str:
        return f"Deal {n} damage. This copy deals {self.scale(card)} more for this fight."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        super().queue(fight, play)
        fight.later(grow, play.card.uid, self.scale(play.card))


class SearingHit(Hit):
    @override
    def n(self, card: Card) -> int:
        return self.plain + card.upgrades * (card.upgrades + 7) // 2


class SearingBlow(CardDef):
    def __init__(self) -> None:
        super().__init__("Searing Blow", "red", "uncommon", ATTACK, 2, ENEMY, SearingHit(12))
        self.most_upgrades = 1 << 30

    @override
    def remark(self, card: Card) -> str:
        return "It can be upgraded again and again."


class Whirlwind(HitAll):
    @override
    def times(self, card: Card) -> int:
        return 0

    @override
    def times_now(self, fight: Fight, card: Card) -> int:
        return x_value(fight, fight.energy)

    @override
    def text(self, card: Card, n: int) -> str:
        return f"Deal {n} damage to all enemies X times."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(_whirl, self.amounts(fight, play), x_value(fight, play.x))


def _whirl(fight: Fight, amounts: tuple[tuple[int, int], ...], times: int) -> None:
    for _ in range(times):
        fight.later(hit_each, amounts)


BloodForBlood("Blood for Blood", "red", "uncommon", ATTACK, (4, 3), ENEMY, Hit((18, 22)))
_attack("Carnage", "uncommon", 2, Hit((20, 28)), ethereal=True)
_attack("Dropkick", "uncommon", 1, RefundedHit((5, 8), VULNERABLE))
_attack("Hemokinesis", "uncommon", 1, LoseHp(2), Hit((15, 20)))
_attack("Pummel", "uncommon", 1, Hit(2, (4, 5)), exhaust=True)
Grower("Rampage", "red", "uncommon", Rampage(8, (5, 8)))
_attack("Reckless Charge", "uncommon", 0, Hit((7, 10)), AddCard("Dazed", DRAW))
SearingBlow()
_attack(
    "Sever Soul",
    "uncommon",
    2,
    Does(exhaust_non_attacks, "Exhaust every non-Attack in your hand.", 0),
    Hit((16, 22)),
)
_attack("Uppercut", "uncommon", 2, Hit(13), Inflict(WEAK, (1, 2)), Inflict(VULNERABLE, (1, 2)))
_attack("Whirlwind", "uncommon", X_COST, Whirlwind((5, 8)), target=ALL)


# Rare.


class Feed(ScalingHit):
    @override
    def text(self, card: Card, n: int) -> str:
        return f"Deal {n} damage. If Fatal, gain {self.scale(card)} max HP."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(_feed, play.target, self.amount(fight, play), self.scale(play.card))


def _feed(fight: Fight, target: int, amount: int, max_hp: int) -> None:
    if hit_is_fatal(fight, target, amount):
        gain_max_hp(fight, max_hp)


class FiendFire(Hit):
    @override
    def times(self, card: Card) -> int:
        return 0

    @override
    def times_now(self, fight: Fight, card: Card) -> int:
        return len(fight.hand) - 1

    @override
    def text(self, card: Card, n: int) -> str:
        return f"Exhaust your hand, then deal {n} damage for each of those cards."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(_burn_hand, play.target, self.amount(fight, play))


def _burn_hand(fight: Fight, target: int, amount: int) -> None:
    doomed = fight.hand.copy()
    fight.luck.order_exhausts(doomed)
    for _ in doomed:
        fight.first(hit, target, amount)
    for card in doomed:
        fight.first(_burn_card, card)


def _burn_card(fight: Fight, planned: Card) -> None:
    exhaust_from_hand(fight, fight.luck.next_exhaust(fight.hand, planned))


class Reaper(HitAll):
    @override
    def text(self, card: Card, n: int) -> str:
        return f"Deal {n} damage to all enemies. Heal as much HP as they lose."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(_reap, self.amounts(fight, play))


def _reap(fight: Fight, amounts: tuple[tuple[int, int], ...]) -> None:
    fight.later(heal, HERO, hit_each(fight, amounts))


_attack("Bludgeon", "rare", 3, Hit((32, 42)))
_attack("Feed", "rare", 1, Feed((10, 12), (3, 4)), exhaust=True, heals=True)
_attack("Fiend Fire", "rare", 2, FiendFire((7, 10)), exhaust=True)
_attack("Immolate", "rare", 2, HitAll((21, 28)), AddCard("Burn", DISCARD), target=ALL)
_attack("Reaper", "rare", 2, Reaper((4, 5)), target=ALL, exhaust=True, heals=True)
