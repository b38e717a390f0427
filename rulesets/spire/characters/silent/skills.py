"""The Silent's Skills, beyond the basic ones."""

from rulesets.override import override
from rulesets.spire.cards.base import (
    ALL,
    CARDS,
    ENEMY,
    NO_TARGET,
    RANDOM,
    SKILL,
    UNLESS_UPGRADED,
    CardDef,
    Flag,
    Number,
    Play,
    Step,
    new_card,
)
from rulesets.spire.cards.pickers import Freeing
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
    Worded,
)
from rulesets.spire.characters.silent.discarding import Discard, discard_hand
from rulesets.spire.characters.silent.poison import POISON, poison_random_enemy
from rulesets.spire.characters.silent.powers import (
    BLUR,
    BURST,
    CORPSE_EXPLOSION,
    NIGHTMARE,
    NIGHTMARE_COPIES,
    PHANTASMAL,
)
from rulesets.spire.characters.silent.shivs import SHIV
from rulesets.spire.creature import HERO
from rulesets.spire.fight.applying import apply_power, apply_to_all, gain_energy, gain_power
from rulesets.spire.fight.damage import card_block, gain_block
from rulesets.spire.fight.picks import Picker
from rulesets.spire.fight.piles import create, draw_cards, for_turn, put
from rulesets.spire.fight.playing import x_value
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import DRAW_TOP, HAND
from rulesets.spire.fight_view import UNPLAYABLE, X_COST, Card
from rulesets.spire.potions.anytime import brew
from rulesets.spire.powers.common import (
    ARTIFACT,
    NEXT_TURN_BLOCK,
    SHACKLED,
    STRENGTH,
    VULNERABLE,
    WEAK,
)
from rulesets.spire.powers.hindrances import NO_DRAW
from rulesets.spire.powers.next_turn import DRAW_CARD, ENERGIZED


def _skill(
    id: str,
    rarity: str,
    cost: Number,
    *steps: Step,
    name: str = "",
    target: str = NO_TARGET,
    exhaust: Flag = False,
    heals: bool = False,
) -> None:
    CardDef(
        id, "green", rarity, SKILL, cost, target, *steps, name=name, exhaust=exhaust, heals=heals
    )


# Common.


class DodgeAndRoll(Block):
    @override
    def text(self, card: Card, n: int) -> str:
        return f"Gain {n} Block now, and again next turn."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        super().queue(fight, play)
        fight.later(gain_power, NEXT_TURN_BLOCK, card_block(fight, self.n(play.card)))


class PiercingWail(Worded):
    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(apply_to_all, HERO, STRENGTH, -self.n(play.card))
        for enemy in fight.living():
            if not enemy.amount(ARTIFACT):
                fight.later(apply_power, HERO, enemy.index, SHACKLED, self.n(play.card))


_skill("Acrobatics", "common", 1, Draw((3, 4)), Discard("Acrobatics"))
_skill("Backflip", "common", 1, Block((5, 8)), Draw(2))
_skill("Blade Dance", "common", 1, AddCard(SHIV, HAND, (3, 4)))
_skill(
    "Cloak And Dagger", "common", 1, Block(6), AddCard(SHIV, HAND, (1, 2)), name="Cloak and Dagger"
)
_skill("Deadly Poison", "common", 1, Inflict(POISON, (5, 7)), target=ENEMY)
_skill("Deflect", "common", 0, Block((4, 7)))
_skill("Dodge and Roll", "common", 1, DodgeAndRoll((4, 6)))
_skill("Outmaneuver", "common", 1, Gain(ENERGIZED, (2, 3)))
_skill(
    "PiercingWail",
    "common",
    1,
    PiercingWail("All enemies lose {n} Strength for this turn.", (6, 8)),
    name="Piercing Wail",
    target=ALL,
    exhaust=True,
)
_skill("Prepared", "common", 0, Draw((1, 2)), Discard("Prepared", (1, 2)))


# Uncommon.


class BouncingFlask(Step):
    def __init__(self, poison: int, times: Number) -> None:
        super().__init__(times)
        self.poison = poison

    @override
    def text(self, card: Card, n: int) -> str:
        return f"Apply {self.poison} Poison to a random enemy {n} times."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        for _ in range(self.n(play.card)):
            fight.later(poison_random_enemy, self.poison)


def _gamble(fight: Fight, _: int) -> None:
    fight.first(draw_cards, len(fight.hand))
    discard_hand(fight)


class Catalyst(Worded):
    """Its number is how many times the target's Poison it adds."""

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        more = self.n(play.card) * fight.enemies[play.target].amount(POISON)
        fight.later(apply_power, HERO, play.target, POISON, more)


class CripplingCloud(Step):
    def __init__(self, poison: Number, weak: int) -> None:
        super().__init__(poison)
        self.weak = weak

    @override
    def text(self, card: Card, n: int) -> str:
        return f"Apply {n} Poison and {self.weak} Weak to all enemies."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        for enemy in fight.living():
            fight.later(apply_power, HERO, enemy.index, POISON, self.n(play.card))
            fight.later(apply_power, HERO, enemy.index, WEAK, self.weak)


class EscapePlan(Block):
    @override
    def text(self, card: Card, n: int) -> str:
        return f"Draw 1 card. If it is a Skill, gain {n} Block."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(_draw_for_block, card_block(fight, self.n(play.card)))


def _draw_for_block(fight: Fight, block: int) -> None:
    held = len(fight.hand)
    draw_cards(fight, 1)
    if len(fight.hand) > held and CARDS[fight.hand[-1].id].type == SKILL:
        gain_block(fight, HERO, block)


def _draw_up_to(fight: Fight, size: int) -> None:
    if len(fight.hand) < size:
        draw_cards(fight, size - len(fight.hand))


class WhenDiscarded(Worded):
    """A sentence of an Unplayable card, which its `discarded` hook carries out."""

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        pass


class Reflex(CardDef):
    @override
    def discarded(self, fight: Fight, card: Card) -> None:
        fight.later(draw_cards, self.steps[0].n(card))


class Tactician(CardDef):
    @override
    def discarded(self, fight: Fight, card: Card) -> None:
        fight.first(gain_energy, self.steps[0].n(card))


_skill("Blur", "uncommon", 1, Block((5, 8)), Gain(BLUR, 1, "Keep your Block next turn."))
_skill("Bouncing Flask", "uncommon", 2, BouncingFlask(3, (3, 4)), target=RANDOM)
_skill(
    "Calculated Gamble",
    "uncommon",
    0,
    Does(_gamble, "Discard your hand, and draw as many cards."),
    exhaust=UNLESS_UPGRADED,
)
_skill(
    "Catalyst",
    "uncommon",
    1,
    Catalyst(("Double the enemy's Poison.", "Triple the enemy's Poison."), (1, 2)),
    target=ENEMY,
    exhaust=True,
)
_skill("Concentrate", "uncommon", 0, Discard("Concentrate", (3, 2)), Energy(2))
_skill(
    "Crippling Poison",
    "uncommon",
    2,
    CripplingCloud((4, 7), weak=2),
    name="Crippling Cloud",
    target=ALL,
    exhaust=True,
)
_skill("Distraction", "uncommon", (1, 0), AddFreeCard(SKILL), exhaust=True)
_skill("Escape Plan", "uncommon", 0, EscapePlan((3, 5)))
_skill("Expertise", "uncommon", 1, Does(_draw_up_to, "Draw until you hold {n} cards.", (6, 7)))
_skill("Leg Sweep", "uncommon", 2, Inflict(WEAK, (2, 3)), Block((11, 14)), target=ENEMY)
Reflex(
    "Reflex",
    "green",
    "uncommon",
    SKILL,
    UNPLAYABLE,
    NO_TARGET,
    WhenDiscarded("When you discard it, draw {n} cards.", (2, 3)),
)
_skill(
    "Setup",
    "uncommon",
    (1, 0),
    Choose(
        Freeing("Setup", DRAW_TOP),
        "Put a card from your hand on top of your draw pile. Its next play is free.",
    ),
)
Tactician(
    "Tactician",
    "green",
    "uncommon",
    SKILL,
    UNPLAYABLE,
    NO_TARGET,
    WhenDiscarded("When you discard it, gain {n} energy.", (1, 2)),
)
_skill("Terror", "uncommon", (1, 0), Inflict(VULNERABLE, 99), target=ENEMY, exhaust=True)


# Rare.


def _free_hand(fight: Fight, _: int) -> None:
    fight.hand[:] = [for_turn(card, 0) for card in fight.hand]


class Doppelganger(Worded):
    """Its number is added to X."""

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(_queue_next_turn, x_value(fight, play.x) + self.n(play.card))


def _queue_next_turn(fight: Fight, amount: int) -> None:
    fight.later(gain_power, ENERGIZED, amount)
    fight.later(gain_power, DRAW_CARD, amount)


class Malaise(Worded):
    """Its number is added to X."""

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(_queue_weakening, play.target, x_value(fight, play.x) + self.n(play.card))


def _queue_weakening(fight: Fight, target: int, amount: int) -> None:
    fight.later(apply_power, HERO, target, STRENGTH, -amount)
    fight.later(apply_power, HERO, target, WEAK, amount)


class CopyingNextTurn(Picker):
    @override
    def resolve(self, fight: Fight, cards: tuple[Card, ...], copies: int) -> None:
        for card in cards:
            put(fight, card, HAND)
            copy = Card(card.id, card.upgrades, card.cost, card.cost, card.free, card.growth)
            fight.next_turn_cards += (copy,)
            gain_power(fight, NIGHTMARE, copies)


class StormOfSteel(Worded):
    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(_trade_hand_for_shivs, play.card.upgrades)


def _trade_hand_for_shivs(fight: Fight, upgrades: int) -> None:
    fight.first(create, new_card(SHIV, upgrades), HAND, len(fight.hand))
    discard_hand(fight)


_skill("Adrenaline", "rare", 0, Energy((1, 2)), Draw(2), exhaust=True)
_skill(
    "Bullet Time",
    "rare",
    (3, 2),
    Gain(NO_DRAW),
    Does(_free_hand, "The cards in your hand cost 0 this turn."),
)
_skill("Burst", "rare", 1, Gain(BURST, (1, 2)))
_skill(
    "Corpse Explosion",
    "rare",
    2,
    Inflict(POISON, (6, 9)),
    Inflict(CORPSE_EXPLOSION, 1, "When the enemy dies, deal its max HP as damage to all enemies."),
    target=ENEMY,
)
_skill(
    "Doppelganger",
    "rare",
    X_COST,
    Doppelganger(
        (
            "Next turn, gain X energy and draw X more cards.",
            "Next turn, gain X+1 energy and draw X+1 more cards.",
        ),
        (0, 1),
    ),
    exhaust=True,
)
_skill(
    "Malaise",
    "rare",
    X_COST,
    Malaise(
        (
            "The enemy loses X Strength. Apply X Weak.",
            "The enemy loses X+1 Strength. Apply X+1 Weak.",
        ),
        (0, 1),
    ),
    target=ENEMY,
    exhaust=True,
)
_skill(
    "Night Terror",
    "rare",
    (3, 2),
    Choose(
        CopyingNextTurn("Night Terror", "copy", HAND),
        "Pick a card in your hand. Next turn, add {n} copies to your hand.",
        NIGHTMARE_COPIES,
    ),
    name="Nightmare",
    exhaust=True,
)
_skill(
    "Phantasmal Killer",
    "rare",
    (1, 0),
    Gain(PHANTASMAL, 1, "Next turn, your Attacks deal double damage."),
)
_skill(
    "Storm of Steel",
    "rare",
    1,
    StormOfSteel(
        (
            "Discard your hand, and add as many Shivs to it.",
            "Discard your hand, and add as many upgraded Shivs to it.",
        )
    ),
)
_skill(
    "Venomology",
    "rare",
    (1, 0),
    Does(brew, "Gain a random potion."),
    name="Alchemize",
    exhaust=True,
    heals=True,
)
