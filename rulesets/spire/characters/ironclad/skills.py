"""The Ironclad's Skills, beyond Defend."""

from rulesets.override import override
from rulesets.spire.cards.base import (
    ALL,
    ATTACK,
    CARDS,
    ENEMY,
    NO_TARGET,
    SKILL,
    UNLESS_UPGRADED,
    CardDef,
    Flag,
    Number,
    Play,
    Step,
)
from rulesets.spire.cards.pickers import Copying, Exhausting, Exhuming, ToDrawTop, Upgrading
from rulesets.spire.cards.steps import (
    AddCard,
    AddFreeCard,
    Block,
    Choose,
    Does,
    Draw,
    Energy,
    Gain,
    Inflict,
    LoseHp,
    Worded,
    exhaust_non_attacks,
    gain_named,
)
from rulesets.spire.characters.ironclad.powers import FLAME_BARRIER, RAGE
from rulesets.spire.creature import HERO
from rulesets.spire.fight.applying import apply_power, gain_energy, gain_power
from rulesets.spire.fight.damage import card_block, gain_block
from rulesets.spire.fight.enemies import intended_attack
from rulesets.spire.fight.picks import ask
from rulesets.spire.fight.piles import exhaust_card, upgrade_all
from rulesets.spire.fight.playing import line_up_top_cards
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import AUTO_EXHAUST, HAND, HAND_LIMIT
from rulesets.spire.fight_view import Card
from rulesets.spire.powers.common import STRENGTH, STRENGTH_DOWN, VULNERABLE, WEAK
from rulesets.spire.powers.hindrances import NO_DRAW
from rulesets.spire.powers.next_card import DOUBLE_TAP


def _skill(
    id: str,
    rarity: str,
    cost: Number,
    *steps: Step,
    target: str = NO_TARGET,
    exhaust: Flag = False,
    ethereal: bool = False,
) -> None:
    CardDef(id, "red", rarity, SKILL, cost, target, *steps, exhaust=exhaust, ethereal=ethereal)


# Common.


class Armaments(Choose):
    @override
    def queue(self, fight: Fight, play: Play) -> None:
        if play.card.upgrades:
            fight.later(upgrade_all, HAND)
        else:
            super().queue(fight, play)


def _havoc(fight: Fight, count: int) -> None:
    line_up_top_cards(fight, count, AUTO_EXHAUST)


class TrueGrit(Choose):
    @override
    def queue(self, fight: Fight, play: Play) -> None:
        if play.card.upgrades:
            super().queue(fight, play)
        else:
            fight.later(_exhaust_random_card)


def _exhaust_random_card(fight: Fight) -> None:
    if fight.hand:
        exhaust_card(fight, fight.hand.pop(fight.luck.card_in_hand(len(fight.hand))))


_skill(
    "Armaments",
    "common",
    1,
    Block(5),
    Armaments(
        Upgrading("Armaments"),
        ("Upgrade a card in your hand for this fight.", "Upgrade your hand for this fight."),
    ),
)
_skill(
    "Flex",
    "common",
    0,
    gain_named(STRENGTH, (2, 4)),
    Gain(STRENGTH_DOWN, (2, 4), "Lose {n} Strength as this turn ends."),
)
_skill(
    "Havoc", "common", (1, 0), Does(_havoc, "Play the top card of your draw pile and exhaust it.")
)
_skill("Shrug It Off", "common", 1, Block((8, 11)), Draw(1))
_skill(
    "True Grit",
    "common",
    1,
    Block((7, 9)),
    TrueGrit(
        Exhausting("True Grit"),
        ("Exhaust a random card in your hand.", "Exhaust a card in your hand."),
    ),
)
_skill(
    "Warcry",
    "common",
    0,
    Draw((1, 2)),
    Choose(ToDrawTop("Warcry", HAND), "Put a card from your hand on top of your draw pile."),
    exhaust=True,
)


# Uncommon.


class Disarm(Worded):
    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(apply_power, HERO, play.target, STRENGTH, -self.n(play.card))


def _multiply_block(fight: Fight, factor: int) -> None:
    gain_block(fight, HERO, fight.hero.block * (factor - 1))


class SecondWind(Block):
    @override
    def times(self, card: Card) -> int:
        return 0

    @override
    def times_now(self, fight: Fight, card: Card) -> int:
        return len([held for held in fight.hand if CARDS[held.id].type != ATTACK]) - 1

    @override
    def text(self, card: Card, n: int) -> str:
        return f"Exhaust every non-Attack in your hand, and gain {n} Block for each."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(exhaust_non_attacks, card_block(fight, self.n(play.card)))


class Sentinel(CardDef):
    def energy(self, card: Card) -> int:
        return 3 if card.upgrades else 2

    @override
    def remark(self, card: Card) -> str:
        return f"If it is exhausted, gain {self.energy(card)} energy."

    @override
    def exhausted(self, fight: Fight, card: Card) -> None:
        fight.first(gain_energy, self.energy(card))


class Shockwave(Worded):
    @override
    def queue(self, fight: Fight, play: Play) -> None:
        for enemy in fight.living():
            fight.later(apply_power, HERO, enemy.index, WEAK, self.n(play.card))
            fight.later(apply_power, HERO, enemy.index, VULNERABLE, self.n(play.card))


class SpotWeakness(Worded):
    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(_spot_weakness, play.target, self.n(play.card))


def _spot_weakness(fight: Fight, target: int, strength: int) -> None:
    _, hits = intended_attack(fight, fight.enemies[target])
    if hits:
        fight.later(gain_power, STRENGTH, strength)


_skill("Battle Trance", "uncommon", 0, Draw((3, 4)), Gain(NO_DRAW, 1, "Draw no more this turn."))
_skill("Bloodletting", "uncommon", 0, LoseHp(3), Energy((2, 3)))
_skill(
    "Burning Pact",
    "uncommon",
    1,
    Choose(Exhausting("Burning Pact"), "Exhaust a card in your hand."),
    Draw((2, 3)),
)
_skill(
    "Disarm",
    "uncommon",
    1,
    Disarm("The enemy loses {n} Strength.", (2, 3)),
    target=ENEMY,
    exhaust=True,
)
_skill(
    "Dual Wield",
    "uncommon",
    1,
    Choose(Copying("Dual Wield"), "Copy an Attack or Power in your hand{times}.", (1, 2)),
)
_skill("Entrench", "uncommon", (2, 1), Does(_multiply_block, "Double your Block.", 2))
_skill("Flame Barrier", "uncommon", 2, Block((12, 16)), Gain(FLAME_BARRIER, (4, 6)))
_skill("Ghostly Armor", "uncommon", 1, Block((10, 13)), ethereal=True)
_skill(
    "Infernal Blade",
    "uncommon",
    (1, 0),
    AddFreeCard(ATTACK),
    exhaust=True,
)
_skill("Intimidate", "uncommon", 0, Inflict(WEAK, (1, 2)), target=ALL, exhaust=True)
_skill("Power Through", "uncommon", 1, AddCard("Wound", HAND, 2), Block((15, 20)))
_skill("Rage", "uncommon", 0, Gain(RAGE, (3, 5)))
_skill("Second Wind", "uncommon", 1, SecondWind((5, 7)))
_skill("Seeing Red", "uncommon", (1, 0), Energy(2), exhaust=True)
Sentinel("Sentinel", "red", "uncommon", SKILL, 1, NO_TARGET, Block((5, 8)))
_skill(
    "Shockwave",
    "uncommon",
    2,
    Shockwave("Apply {n} Weak and {n} Vulnerable to all enemies.", (3, 5)),
    target=ALL,
    exhaust=True,
)
_skill(
    "Spot Weakness",
    "uncommon",
    1,
    SpotWeakness("Gain {n} Strength if the enemy is about to attack.", (3, 4)),
    target=ENEMY,
)


# Rare.


class Exhume(Choose):
    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(_exhume, self.cause)


def _exhume(fight: Fight, cause: str) -> None:
    if len(fight.hand) < HAND_LIMIT:
        ask(fight, cause, 1, 1)


def _multiply_strength(fight: Fight, factor: int) -> None:
    gain_power(fight, STRENGTH, fight.hero.amount(STRENGTH) * (factor - 1))


_skill("Double Tap", "rare", 1, Gain(DOUBLE_TAP, (1, 2)))
_skill(
    "Exhume",
    "rare",
    (1, 0),
    Exhume(Exhuming("Exhume"), "Take back an exhausted card other than an Exhume."),
    exhaust=True,
)
_skill("Impervious", "rare", 2, Block((30, 40)), exhaust=True)
_skill(
    "Limit Break",
    "rare",
    1,
    Does(_multiply_strength, "Double your Strength.", 2),
    exhaust=UNLESS_UPGRADED,
)
_skill("Offering", "rare", 0, LoseHp(6), Energy(2), Draw((3, 5)), exhaust=True)
