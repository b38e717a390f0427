"""The Watcher's Skills, beyond the basic ones."""

from functools import cache
from typing import Final

from rulesets.override import override
from rulesets.spire.cards.base import (
    ATTACK,
    CARDS,
    ENEMY,
    NO_TARGET,
    ONCE_UPGRADED,
    SKILL,
    CardDef,
    Flag,
    Number,
    Play,
    Step,
    new_card,
    numbers,
)
from rulesets.spire.cards.growth import GrowingBlock, grown
from rulesets.spire.cards.pools import ANY_COLOUR, pool
from rulesets.spire.cards.steps import (
    AddCard,
    Block,
    Choose,
    Does,
    Draw,
    Gain,
    Inflict,
    ScalingBlock,
    Worded,
    gain_named,
)
from rulesets.spire.characters.watcher.made_cards import BETA, EXPUNGER, SAFETY
from rulesets.spire.characters.watcher.options import WISHES, Choosing, offer_options
from rulesets.spire.characters.watcher.powers import (
    BLASPHEMER,
    COLLECT,
    FREE_ATTACK,
    INSIGHT,
    MANTRA,
    MARK,
    MIRACLE,
    WAVE_OF_THE_HAND,
    WRATH_NEXT_TURN,
)
from rulesets.spire.characters.watcher.steps import EndTurn, Enter, IfPrevious, Scry
from rulesets.spire.creature import AT_RANDOM, HERO
from rulesets.spire.fight.applying import apply_to_all, gain_power
from rulesets.spire.fight.damage import card_block, enemy_loses_hp, gain_block, kill
from rulesets.spire.fight.picks import OFFER_SIZE, Picker, ask, offer_cards
from rulesets.spire.fight.piles import (
    create,
    draw_cards,
    exhaust_from_hand,
    for_turn,
    fresh_card,
    put,
    with_new_uid,
)
from rulesets.spire.fight.playing import x_value
from rulesets.spire.fight.stances import enter_stance
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import (
    AUTO_EXHAUST,
    CALM,
    DISCARD,
    DIVINITY,
    DRAW,
    EXTRA_TURN,
    HAND,
    HAND_LIMIT,
    OFFER,
    REPLAY,
    WRATH,
)
from rulesets.spire.fight_view import NEUTRAL, UNPLAYABLE, X_COST, Card, Waiting
from rulesets.spire.powers.common import VULNERABLE
from rulesets.spire.powers.next_card import VIGOR
from rulesets.spire.powers.next_turn import DRAW_CARD


class Skill(CardDef):
    """Unless an id is given, it is the name as one word, with each part capitalised."""

    def __init__(
        self,
        name: str,
        rarity: str,
        cost: Number,
        *steps: Step,
        id: str = "",
        target: str = NO_TARGET,
        exhaust: bool = False,
        innate: Flag = False,
        retain: Flag = False,
        heals: bool = False,
    ) -> None:
        super().__init__(
            id or name.title().replace(" ", ""),
            "purple",
            rarity,
            SKILL,
            cost,
            target,
            *steps,
            name=name,
            exhaust=exhaust,
            innate=innate,
            retain=retain,
            heals=heals,
        )


# Common.


class Halt(ScalingBlock):
    @override
    def bonus(self, fight: Fight, card: Card) -> int:
        return card_block(fight, self.scale(card)) if fight.stance == WRATH else 0

    @override
    def text(self, card: Card, n: int) -> str:
        return f"Gain {n} Block. In Wrath, gain {self.scale(card)} more."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        block = card_block(fight, self.n(play.card)) + self.bonus(fight, play.card)
        fight.later(gain_block, HERO, block)


class PressMarks(Worded):
    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(_press_marks)


def _press_marks(fight: Fight) -> None:
    for enemy in fight.living():
        if MARK in enemy.powers:
            fight.later(enemy_loses_hp, enemy.index, enemy.amount(MARK))


Skill("Crescendo", "common", (1, 0), Enter(WRATH), retain=True, exhaust=True)
Skill("Empty Body", "common", 1, Block((7, 10)), Enter(NEUTRAL))
Skill("Evaluate", "common", 1, Block((6, 10)), AddCard(INSIGHT, DRAW))
Skill("Halt", "common", 0, Halt((3, 4), (9, 14)))
Skill(
    "Pressure Points",
    "common",
    1,
    Inflict(MARK, (8, 11)),
    PressMarks("Each enemy loses as much HP as it has Mark."),
    id="PathToVictory",
    target=ENEMY,
)
Skill("Prostrate", "common", 0, gain_named(MANTRA, (2, 3)), Block(4))
Skill("Protect", "common", 2, Block((12, 16)), retain=True)
Skill("Third Eye", "common", 1, Block((7, 9)), Scry((3, 5)))
Skill("Tranquility", "common", (1, 0), Enter(CALM), id="ClearTheMind", retain=True, exhaust=True)


# Uncommon.


class DoesWithX(Does):
    """The effect takes X plus the step's number."""

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(self.effect, x_value(fight, play.x) + self.n(play.card))


def _collect(fight: Fight, turns: int) -> None:
    fight.later(gain_power, COLLECT, turns)


class Borrowing(Picker):
    @override
    def resolve(self, fight: Fight, cards: tuple[Card, ...], copies: int) -> None:
        for_free = fight.playing is not None and fight.playing.upgrades > 0
        for card in cards:
            create(fight, for_turn(card, 0) if for_free else card, HAND, 1)


_BORROWING: Final = Borrowing("ForeignInfluence", "to_hand", OFFER)
_FOREIGN_PERCENTS: Final = (("common", 55), ("uncommon", 30), ("rare", 15))


@cache
def foreign_attacks() -> tuple[tuple[int, tuple[str, ...]], ...]:
    """For each rarity, its chance in percent and its Attacks of every colour."""
    return tuple(
        [
            (percent, tuple([id for id in pool(ANY_COLOUR, rarity, ATTACK) if not CARDS[id].heals]))
            for rarity, percent in _FOREIGN_PERCENTS
        ]
    )


class ForeignInfluence(Choose):
    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(_offer_foreign_attacks)


def _offer_foreign_attacks(fight: Fight) -> None:
    ids: list[str] = []
    while len(ids) < OFFER_SIZE:
        id = fight.luck.card_by_rarity(foreign_attacks())
        if id not in ids:
            ids.append(id)
    offer_cards(fight, _BORROWING.cause, [fresh_card(fight, id) for id in ids], 0)


def _vent(fight: Fight, vulnerable: int) -> None:
    if fight.stance == WRATH:
        fight.later(apply_to_all, HERO, VULNERABLE, vulnerable)
    else:
        fight.later(enter_stance, WRATH)


def _find_peace(fight: Fight, cards: int) -> None:
    if fight.stance == CALM:
        draw_cards(fight, cards)
    else:
        enter_stance(fight, CALM)


class Meditating(Picker):
    @override
    def resolve(self, fight: Fight, cards: tuple[Card, ...], copies: int) -> None:
        for card in cards:
            fits = len(fight.hand) < HAND_LIMIT
            put(fight, card._replace(retained=True) if fits else card, HAND)


class Meditate(Choose):
    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(ask, self.cause, self.n(play.card), self.n(play.card), 1)


class Perseverance(Skill):
    def __init__(self, step: GrowingBlock) -> None:
        super().__init__("Perseverance", "uncommon", 1, step, retain=True)
        self.step = step

    @override
    def remark(self, card: Card) -> str:
        return f"When retained, it gives {self.step.scale(card)} more for this fight."

    @override
    def retained(self, card: Card) -> Card:
        return grown(card, self.step.scale(card))


_COLLECTING: Final = "Start your next {} turns with a new Miracle+ in your hand."
Skill(
    "Collect",
    "uncommon",
    X_COST,
    DoesWithX(_collect, (_COLLECTING.format("X"), _COLLECTING.format("X+{n}")), (0, 1)),
    exhaust=True,
)
Skill("Deceive Reality", "uncommon", 1, Block((4, 7)), AddCard(SAFETY, HAND))
Skill("Empty Mind", "uncommon", 1, Draw((2, 3)), Enter(NEUTRAL))
_BORROW: Final = "Pick 1 of {n} Attacks of any colour for your hand"
Skill(
    "Foreign Influence",
    "uncommon",
    0,
    ForeignInfluence(_BORROWING, (f"{_BORROW}.", f"{_BORROW}, costing 0 this turn."), OFFER_SIZE),
    exhaust=True,
)
Skill(
    "Indignation",
    "uncommon",
    1,
    Does(_vent, "In Wrath, apply {n} Vulnerable to all enemies. Otherwise enter Wrath.", (3, 5)),
)
Skill(
    "Inner Peace",
    "uncommon",
    1,
    Does(_find_peace, "In Calm, draw {n} cards. Otherwise enter Calm.", (3, 4)),
)
Skill(
    "Meditate",
    "uncommon",
    1,
    Meditate(
        Meditating("Meditate", "to_hand", DISCARD),
        (
            "Take back a discarded card, and Retain it.",
            "Take back {n} discarded cards, and Retain them.",
        ),
        (1, 2),
    ),
    Enter(CALM),
    EndTurn(),
)
Perseverance(GrowingBlock((5, 7), (2, 3)))
Skill("Pray", "uncommon", 1, gain_named(MANTRA, (3, 4)), AddCard(INSIGHT, DRAW))
Skill("Sanctity", "uncommon", 1, Block((6, 9)), IfPrevious(SKILL, Draw(2)))
Skill(
    "Simmering Fury",
    "uncommon",
    1,
    Gain(WRATH_NEXT_TURN),
    Gain(DRAW_CARD, (2, 3), "Draw {n} more cards that turn."),
    id="Vengeance",
)
Skill(
    "Swivel",
    "uncommon",
    2,
    Block((8, 11)),
    Gain(FREE_ATTACK, 1, "Your next Attack takes no energy."),
)
Skill("Wave of the Hand", "uncommon", 1, Gain(WAVE_OF_THE_HAND, (1, 2)))
Skill("Worship", "uncommon", 2, gain_named(MANTRA, 5), retain=ONCE_UPGRADED)
Skill("Wreath of Flame", "uncommon", 1, Gain(VIGOR, (5, 8)))


# Rare.


def _conjure_blade(fight: Fight, hits: int) -> None:
    fight.later(create, new_card(EXPUNGER)._replace(growth=hits), DRAW, 1)


class DeusExMachina(Skill):
    def __init__(self, miracles: Number) -> None:
        super().__init__("Deus Ex Machina", "rare", UNPLAYABLE, exhaust=True)
        self.miracles = numbers(miracles)

    @override
    def remark(self, card: Card) -> str:
        return f"When you draw it, add {self.miracles[card.upgrades]} Miracles to your hand."

    @override
    def interrupt_draw(self, fight: Fight, card: Card) -> None:
        fight.first(create, new_card(MIRACLE), HAND, self.miracles[card.upgrades])
        fight.first(exhaust_from_hand, card)


class Judgment(Worded):
    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(_judge, play.target, self.n(play.card))


def _judge(fight: Fight, target: int, most_hp: int) -> None:
    enemy = fight.enemies[target]
    if enemy.alive and enemy.hp <= most_hp:
        kill(fight, target)


class PlayingTwice(Picker):
    @override
    def resolve(self, fight: Fight, cards: tuple[Card, ...], copies: int) -> None:
        for card in cards:
            fight.line.append(Waiting(card, AUTO_EXHAUST, AT_RANDOM))
            fight.line.append(Waiting(with_new_uid(fight, card), REPLAY, AT_RANDOM))


class SpiritShield(ScalingBlock):
    @override
    def base(self, fight: Fight, card: Card) -> int:
        return self.scale(card) * (len(fight.hand) - int(card in fight.hand))

    @override
    def text(self, card: Card, n: int) -> str:
        total = f" ({n})." if n else "."
        return f"Gain {self.scale(card)} Block for each other card in your hand{total}"


class Vault(EndTurn):
    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.memory[EXTRA_TURN] = 1
        super().queue(fight, play)


class Wish(Choose):
    @override
    def text(self, card: Card, n: int) -> str:
        strength, gold, armor = [CARDS[id].steps[0].n(card) for id in WISHES]
        return f"Gain {strength} Strength, {gold} gold or {armor} Plated Armor."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(offer_options, self.cause, WISHES, play.card.upgrades)


Skill("Alpha", "rare", 1, AddCard(BETA, DRAW), exhaust=True, innate=ONCE_UPGRADED)
Skill("Blasphemy", "rare", 1, Enter(DIVINITY), Gain(BLASPHEMER), exhaust=True, retain=ONCE_UPGRADED)
_CONJURING: Final = "Put an Expunger with {} hits into your draw pile."
Skill(
    "Conjure Blade",
    "rare",
    X_COST,
    DoesWithX(_conjure_blade, (_CONJURING.format("X"), _CONJURING.format("X+{n}")), (0, 1)),
    exhaust=True,
)
DeusExMachina((2, 3))
Skill(
    "Judgment",
    "rare",
    1,
    Judgment("Kill the enemy if it has {n} HP or less.", (30, 40)),
    id="Judgement",
    target=ENEMY,
)
Skill(
    "Omniscience",
    "rare",
    (4, 3),
    Choose(
        PlayingTwice("Omniscience", "play", DRAW),
        "Play a card from your draw pile twice, and exhaust it.",
    ),
    exhaust=True,
)
Skill(
    "Scrawl",
    "rare",
    (1, 0),
    Does(draw_cards, "Draw until you hold {n} cards.", HAND_LIMIT),
    exhaust=True,
)
Skill("Spirit Shield", "rare", 2, SpiritShield(0, (3, 4)))
Skill(
    "Vault",
    "rare",
    (3, 2),
    Vault("End your turn, and take another before the enemies act."),
    exhaust=True,
)
Skill("Wish", "rare", 3, Wish(Choosing("Wish"), ""), exhaust=True, heals=True)
