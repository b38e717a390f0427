"""The Watcher's Attacks, beyond the basic ones."""

from rulesets.override import override
from rulesets.spire.cards.base import (
    ALL,
    ATTACK,
    CARDS,
    ENEMY,
    RANDOM,
    SKILL,
    CardDef,
    Number,
    Play,
    Step,
    can_upgrade,
    card_name,
    upgraded,
)
from rulesets.spire.cards.growth import GrowingHit, grown
from rulesets.spire.cards.steps import (
    AddCard,
    Block,
    Draw,
    Energy,
    Hit,
    HitAll,
    HitRandom,
    Inflict,
    Worded,
)
from rulesets.spire.characters.watcher.made_cards import THROUGH_VIOLENCE
from rulesets.spire.characters.watcher.powers import BLOCK_RETURN, MANTRA_GAINED, SMITE
from rulesets.spire.characters.watcher.steps import EndTurn, Enter, IfPrevious, Scry
from rulesets.spire.creature import HERO
from rulesets.spire.fight.damage import gain_block, hit, hit_is_fatal
from rulesets.spire.fight.enemies import intended_attack
from rulesets.spire.fight.piles import cost_cut, return_to_hand
from rulesets.spire.fight.stances import enter_stance
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import CALM, DRAW, HAND, WRATH
from rulesets.spire.fight_view import NEUTRAL, Card
from rulesets.spire.powers.common import VULNERABLE, WEAK


class Attack(CardDef):
    """Its id is its name as one word, with each part capitalised."""

    def __init__(
        self,
        name: str,
        rarity: str,
        cost: Number,
        *steps: Step,
        target: str = ENEMY,
        exhaust: bool = False,
        retain: bool = False,
        shuffled_in: bool = False,
        heals: bool = False,
    ) -> None:
        super().__init__(
            name.title().replace(" ", "").replace("-", ""),
            "purple",
            rarity,
            ATTACK,
            cost,
            target,
            *steps,
            name=name,
            exhaust=exhaust,
            retain=retain,
            shuffled_in=shuffled_in,
            strike="Strike" in name,
            heals=heals,
        )


# Common.


class BowlingBash(Hit):
    @override
    def times(self, card: Card) -> int:
        return 0

    @override
    def times_now(self, fight: Fight, card: Card) -> int:
        return len(fight.living())

    @override
    def text(self, card: Card, n: int) -> str:
        return f"Deal {n} damage once for each enemy in the fight."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        amount = self.amount(fight, play)
        for _ in fight.living():
            fight.later(hit, play.target, amount)


class FlurryOfBlows(Attack):
    @override
    def remark(self, card: Card) -> str:
        return "Returns from your discard pile when your stance changes."

    @override
    def stance_changed(self, fight: Fight, card: Card) -> None:
        fight.later(return_to_hand, card)


Attack("Bowling Bash", "common", 1, BowlingBash((7, 10)))
Attack("Consecrate", "common", 0, HitAll((5, 8)), target=ALL)
Attack("Crush Joints", "common", 1, Hit((8, 10)), IfPrevious(SKILL, Inflict(VULNERABLE, (1, 2))))
Attack("Cut Through Fate", "common", 1, Hit((7, 9)), Scry((2, 3)), Draw(1))
Attack("Empty Fist", "common", 1, Hit((9, 14)), Enter(NEUTRAL))
FlurryOfBlows("Flurry of Blows", "common", 0, Hit((4, 6)))
Attack("Flying Sleeves", "common", 1, Hit((4, 6), 2), retain=True)
Attack("Follow-Up", "common", 1, Hit((7, 11)), IfPrevious(ATTACK, Energy(1)))
Attack("Just Lucky", "common", 0, Scry((1, 2)), Block((2, 3)), Hit((3, 4)))
Attack("Sash Whip", "common", 1, Hit((8, 10)), IfPrevious(ATTACK, Inflict(WEAK, (1, 2))))


# Uncommon.


class CalmIfThreatened(Worded):
    @override
    def queue(self, fight: Fight, play: Play) -> None:
        _, hits = intended_attack(fight, fight.enemies[play.target])
        if hits:
            fight.later(enter_stance, CALM)


class SandsOfTime(Attack):
    @override
    def remark(self, card: Card) -> str:
        return "When retained, it costs 1 less for this fight."

    @override
    def retained(self, card: Card) -> Card:
        return cost_cut(card, 1)


class SignatureMove(Attack):
    @override
    def remark(self, card: Card) -> str:
        return "Playable only if your hand has no other Attack."

    @override
    def obstacle(self, fight: Fight, card: Card) -> str:
        attacks = len([held for held in fight.hand if CARDS[held.id].type == ATTACK])
        return "Your hand has another Attack." if attacks > int(card in fight.hand) else ""


class Tantrum(Attack):
    @override
    def remark(self, card: Card) -> str:
        return "It goes back into your draw pile."


class Wallop(Hit):
    @override
    def text(self, card: Card, n: int) -> str:
        return f"Deal {n} damage. Gain 1 Block for each HP that the enemy loses."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(_wallop, play.target, self.amount(fight, play))


def _wallop(fight: Fight, target: int, amount: int) -> None:
    fight.first(gain_block, HERO, hit(fight, target, amount))


class Weave(Attack):
    @override
    def remark(self, card: Card) -> str:
        return "Returns from your discard pile when you Scry."

    @override
    def scried(self, fight: Fight, card: Card) -> None:
        fight.later(return_to_hand, card)


class WindmillStrike(Attack):
    def __init__(self, step: GrowingHit) -> None:
        super().__init__("Windmill Strike", "uncommon", 2, step, retain=True)
        self.step = step

    @override
    def remark(self, card: Card) -> str:
        return f"When retained, it deals {self.step.scale(card)} more for this fight."

    @override
    def retained(self, card: Card) -> Card:
        return grown(card, self.step.scale(card))


Attack("Carve Reality", "uncommon", 1, Hit((6, 10)), AddCard(SMITE, HAND))
Attack("Conclude", "uncommon", 1, HitAll((12, 16)), EndTurn(), target=ALL)
Attack(
    "Fear No Evil",
    "uncommon",
    1,
    Hit((8, 11)),
    CalmIfThreatened("If the enemy is about to attack, enter Calm."),
)
Attack("Reach Heaven", "uncommon", 2, Hit((10, 15)), AddCard(THROUGH_VIOLENCE, DRAW))
SandsOfTime("Sands of Time", "uncommon", 4, Hit((20, 26)), retain=True)
SignatureMove("Signature Move", "uncommon", 2, Hit((30, 40)))
Attack(
    "Talk to the Hand",
    "uncommon",
    1,
    Hit((5, 7)),
    Inflict(BLOCK_RETURN, (2, 3), "Each later hit on that enemy gives you {n} Block."),
    exhaust=True,
)
Tantrum("Tantrum", "uncommon", 1, Hit(3, (3, 4)), Enter(WRATH), shuffled_in=True)
Attack("Wallop", "uncommon", 2, Wallop((9, 12)))
Weave("Weave", "uncommon", 0, Hit((4, 6)))
Attack("Wheel Kick", "uncommon", 2, Hit((15, 20)), Draw(2))
WindmillStrike(GrowingHit((7, 10), (4, 5)))


# Rare.


class Brilliance(Hit):
    @override
    def base(self, fight: Fight, card: Card) -> int:
        return self.n(card) + fight.memory.get(MANTRA_GAINED, 0)

    @override
    def text(self, card: Card, n: int) -> str:
        return f"Deal {n} damage. Each Mantra gained in this fight adds 1."


class LessonLearned(Hit):
    @override
    def text(self, card: Card, n: int) -> str:
        return f"Deal {n} damage. If Fatal, upgrade a random card for the whole run."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(_learn, play.target, self.amount(fight, play))


def _learn(fight: Fight, target: int, amount: int) -> None:
    deck = fight.hero.deck
    positions = [position for position, card in enumerate(deck) if can_upgrade(card)]
    if hit_is_fatal(fight, target, amount) and positions:
        position = fight.luck.deck_card_to_upgrade(positions)
        if fight.logging:
            fight.note("upgrade", card_name(deck[position]))
        deck[position] = upgraded(deck[position])


Attack("Brilliance", "rare", 1, Brilliance((12, 16)))
Attack("Lesson Learned", "rare", 2, LessonLearned((10, 13)), exhaust=True, heals=True)
Attack("Ragnarok", "rare", 3, HitRandom((5, 6), (5, 6)), target=RANDOM)
