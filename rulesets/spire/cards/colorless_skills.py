"""The colorless Skills."""

from typing import Final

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
    upgraded,
)
from rulesets.spire.cards.pickers import (
    Discovering,
    Exhausting,
    Fetching,
    Freeing,
    ToDrawTop,
)
from rulesets.spire.cards.pools import combat_pool
from rulesets.spire.cards.steps import (
    Block,
    Choose,
    Does,
    Draw,
    Gain,
    Heal,
    Inflict,
    LoseHp,
    Worded,
    gain_named,
)
from rulesets.spire.creature import HERO
from rulesets.spire.fight.applying import apply_power, gain_power
from rulesets.spire.fight.picks import OFFER_SIZE, ask, offer
from rulesets.spire.fight.piles import (
    create,
    current_cost,
    draw_cards,
    for_fight,
    for_turn,
    put,
    random_card,
    reshuffle,
    take,
    upgrade_all,
)
from rulesets.spire.fight.playing import x_value
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import DISCARD, DRAW, DRAW_BOTTOM, EXHAUST, HAND, HAND_LIMIT
from rulesets.spire.fight_view import X_COST, Card
from rulesets.spire.powers.colorless import BOMB_TURNS, add_colorless, next_bomb
from rulesets.spire.powers.common import ARTIFACT, INTANGIBLE, SHACKLED, STRENGTH, VULNERABLE, WEAK
from rulesets.spire.powers.hindrances import NO_BLOCK


def _skill(
    id: str,
    rarity: str,
    cost: Number,
    *steps: Step,
    name: str = "",
    target: str | tuple[str, str] = NO_TARGET,
    exhaust: Flag = False,
) -> None:
    CardDef(id, "colorless", rarity, SKILL, cost, target, *steps, name=name, exhaust=exhaust)


# Uncommon.


class DarkShackles(Worded):
    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(apply_power, HERO, play.target, STRENGTH, -self.n(play.card))
        if not fight.enemies[play.target].amount(ARTIFACT):
            fight.later(apply_power, HERO, play.target, SHACKLED, self.n(play.card))


class DeepBreath(Worded):
    @override
    def queue(self, fight: Fight, play: Play) -> None:
        if fight.discard:
            fight.later(_shuffle_together)


def _shuffle_together(fight: Fight) -> None:
    fight.luck.shuffle_part(fight.discard)
    reshuffle(fight)


class Discovery(Choose):
    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(offer, self.cause, combat_pool(fight.hero.colour), 1, 1)


class Enlightenment(Worded):
    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(_limit_costs, self.plain, play.card.upgrades > 0)


def _limit_costs(fight: Fight, limit: int, for_good: bool) -> None:
    for position, card in enumerate(fight.hand):
        cost = min(card.cost, limit) if for_good else card.cost
        fight.hand[position] = card._replace(cost=cost, turn_cost=min(card.turn_cost, limit))


class Forethought(Choose):
    @override
    def queue(self, fight: Fight, play: Play) -> None:
        least, most = (0, HAND_LIMIT) if play.card.upgrades else (1, 1)
        fight.later(ask, self.cause, least, most, 1)


def _draw_if_no_attacks(fight: Fight, count: int) -> None:
    if not any(CARDS[card.id].type == ATTACK for card in fight.hand):
        draw_cards(fight, count)


def _madden(fight: Fight, cost: int) -> None:
    hand = fight.hand
    costly = [at for at, card in enumerate(hand) if current_cost(fight, card) > cost]
    costly = costly or [at for at, card in enumerate(hand) if card.cost > cost]
    if costly:
        at = fight.luck.card_to_free_for_fight(costly, len(hand))
        hand[at] = for_fight(hand[at], cost)


class Purity(Choose):
    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(ask, self.cause, 0, self.n(play.card), 1)


CardDef(
    "Bandage Up",
    "colorless",
    "uncommon",
    SKILL,
    0,
    NO_TARGET,
    Heal((4, 6)),
    exhaust=True,
    heals=True,
)
_skill("Blind", "uncommon", 0, Inflict(WEAK, 2), target=(ENEMY, ALL))
_skill(
    "Dark Shackles",
    "uncommon",
    0,
    DarkShackles("The enemy loses {n} Strength for this turn.", (9, 15)),
    target=ENEMY,
    exhaust=True,
)
_skill(
    "Deep Breath",
    "uncommon",
    0,
    DeepBreath("Shuffle your discard pile and draw pile together."),
    Draw((1, 2)),
)
_skill(
    "Discovery",
    "uncommon",
    1,
    Discovery(
        Discovering("Discovery"),
        "Pick 1 of {n} random cards for your hand, costing 0 this turn.",
        OFFER_SIZE,
    ),
    exhaust=UNLESS_UPGRADED,
)
_LIMITED: Final = "Cards in your hand cost at most {n} for this "
_skill("Enlightenment", "uncommon", 0, Enlightenment((_LIMITED + "turn.", _LIMITED + "fight.")))
_skill("Finesse", "uncommon", 0, Block((2, 4)), Draw(1))
_skill(
    "Forethought",
    "uncommon",
    0,
    Forethought(
        Freeing("Forethought", DRAW_BOTTOM),
        (
            "Put a card from your hand under your draw pile. Its next play is free.",
            "Put any cards from your hand under your draw pile. Their next play is free.",
        ),
    ),
)
_skill("Good Instincts", "uncommon", 0, Block((6, 9)))
_skill(
    "Impatience",
    "uncommon",
    0,
    Does(_draw_if_no_attacks, "Draw {n} cards if your hand has no Attack.", (2, 3)),
)
_skill(
    "Jack Of All Trades",
    "uncommon",
    0,
    Does(add_colorless, "Add {a} random colorless card{s} to your hand.", (1, 2)),
    name="Jack of All Trades",
    exhaust=True,
)
_skill(
    "Madness",
    "uncommon",
    (1, 0),
    Does(_madden, "A random card in your hand costs {n} for this fight.", 0),
    exhaust=True,
)
_skill("Panacea", "uncommon", 0, gain_named(ARTIFACT, (1, 2)), exhaust=True)
_skill(
    "PanicButton",
    "uncommon",
    0,
    Block((30, 40)),
    Gain(NO_BLOCK, 2),
    name="Panic Button",
    exhaust=True,
)
_skill(
    "Purity",
    "uncommon",
    0,
    Purity(Exhausting("Purity"), "Exhaust up to {n} cards in your hand.", (3, 5)),
    exhaust=True,
)
_skill("Trip", "uncommon", 0, Inflict(VULNERABLE, 2), target=(ENEMY, ALL))


# Rare.


class Apotheosis(Worded):
    @override
    def queue(self, fight: Fight, play: Play) -> None:
        for place in (HAND, DRAW, DISCARD, EXHAUST):
            fight.later(upgrade_all, place)


class FreeCards(Worded):
    def __init__(self, type: str, count: Number) -> None:
        cards = f"{{n}} random {type.title()}s"
        super().__init__(f"Shuffle {cards} into your draw pile, costing 0 for this fight.", count)
        self.type = type

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        for _ in range(self.n(play.card)):
            card = random_card(fight, combat_pool(fight.hero.colour, self.type))
            fight.later(create, for_fight(card, 0), DRAW, 1)


class Secret(CardDef):
    def __init__(self, id: str, type: str) -> None:
        self.sought = type
        wording = f"Take any {type.title()} from your draw pile into your hand."
        step = Choose(Fetching(id, DRAW, type), wording)
        super().__init__(
            id, "colorless", "rare", SKILL, 0, NO_TARGET, step, exhaust=UNLESS_UPGRADED
        )

    @override
    def obstacle(self, fight: Fight, card: Card) -> str:
        found = any(CARDS[each.id].type == self.sought for each in fight.draw)
        return "" if found else f"Your draw pile has no {self.sought.title()}."


def _set_bomb(fight: Fight, damage: int) -> None:
    gain_power(fight, next_bomb(fight.hero), damage)


class Transmutation(Worded):
    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(_transmute, x_value(fight, play.x), play.card.upgrades > 0)


def _transmute(fight: Fight, count: int, better: bool) -> None:
    for _ in range(count):
        card = random_card(fight, combat_pool("colorless"))
        fight.later(create, for_turn(upgraded(card) if better else card, 0), HAND, 1)


def _fetch_attacks(fight: Fight, count: int) -> None:
    attacks: list[Card] = [card for card in fight.draw if CARDS[card.id].type == ATTACK]
    for card in fight.luck.cards_to_fetch(attacks, count):
        put(fight, take(fight, fight.draw, fight.draw.index(card)), HAND)


_skill(
    "Apotheosis",
    "rare",
    (2, 1),
    Apotheosis("Upgrade all your other cards for this fight."),
    exhaust=True,
)
_skill("Chrysalis", "rare", 2, FreeCards(SKILL, (3, 5)), exhaust=True)
_skill("Master of Strategy", "rare", 0, Draw((3, 4)), exhaust=True)
_skill("Metamorphosis", "rare", 2, FreeCards(ATTACK, (3, 5)), exhaust=True)
Secret("Secret Technique", SKILL)
Secret("Secret Weapon", ATTACK)
_skill(
    "The Bomb",
    "rare",
    2,
    Does(_set_bomb, f"After {BOMB_TURNS} turns, deal {{n}} damage to all enemies.", (40, 50)),
)
_skill(
    "Thinking Ahead",
    "rare",
    0,
    Draw(2),
    Choose(
        ToDrawTop("Thinking Ahead", HAND), "Put a card from your hand on top of your draw pile."
    ),
    exhaust=UNLESS_UPGRADED,
)
_FREE_IN_HAND: Final = "colorless cards to your hand, costing 0 this turn."
_skill(
    "Transmutation",
    "rare",
    X_COST,
    Transmutation((f"Add X random {_FREE_IN_HAND}", f"Add X random upgraded {_FREE_IN_HAND}")),
    exhaust=True,
)
_skill(
    "Violence",
    "rare",
    0,
    Does(_fetch_attacks, "Take {n} random Attacks from your draw pile into your hand.", (3, 4)),
    exhaust=True,
)


# From events.

CardDef(
    "Ghostly",
    "colorless",
    "special",
    SKILL,
    1,
    NO_TARGET,
    gain_named(INTANGIBLE, 1),
    name="Apparition",
    exhaust=True,
    ethereal=UNLESS_UPGRADED,
)
_skill("J.A.X.", "special", 0, LoseHp(3), gain_named(STRENGTH, (2, 3)))
