"""The Defect's Attacks, beyond Strike."""

from rulesets.override import override
from rulesets.spire.cards.base import ALL, ATTACK, ENEMY, RANDOM, CardDef, Number, Play, Step
from rulesets.spire.cards.growth import GrowingHit, change_copy
from rulesets.spire.cards.steps import (
    Does,
    Draw,
    Gain,
    Hit,
    HitAll,
    HitRandom,
    Inflict,
    ScalingHit,
    Worded,
    gain_named,
)
from rulesets.spire.characters.defect.powers import LOCK_ON, REBOUND
from rulesets.spire.characters.defect.steps import Channel, LoseFocus
from rulesets.spire.creature import HERO
from rulesets.spire.fight.applying import apply_power, gain_energy
from rulesets.spire.fight.damage import hit
from rulesets.spire.fight.effects import CREATURE, ID, NUMBER, can_wait
from rulesets.spire.fight.enemies import intended_attack
from rulesets.spire.fight.orbs import channelled
from rulesets.spire.fight.piles import (
    cost_cut,
    current_cost,
    discard_card,
    draw_cards,
    return_to_hand,
    take_from,
)
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import DARK, FROST, LIGHTNING, PLASMA
from rulesets.spire.fight_view import Card
from rulesets.spire.powers.common import ARTIFACT, VULNERABLE, WEAK


def _attack(
    id: str,
    rarity: str,
    cost: Number,
    *steps: Step,
    name: str = "",
    target: str = ENEMY,
    exhaust: bool = False,
) -> CardDef:
    strike = "Strike" in id
    return CardDef(
        id, "blue", rarity, ATTACK, cost, target, *steps, name=name, exhaust=exhaust, strike=strike
    )


# Common.


class Barrage(Hit):
    @override
    def times(self, card: Card) -> int:
        return 0

    @override
    def times_now(self, fight: Fight, card: Card) -> int:
        return len(fight.orbs)

    @override
    def text(self, card: Card, n: int) -> str:
        return f"Deal {n} damage for each orb that you have."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        amount = self.amount(fight, play)
        for _ in fight.orbs:
            fight.later(hit, play.target, amount)


class Claw(GrowingHit):
    @override
    def text(self, card: Card, n: int) -> str:
        return f"Deal {n} damage. All your Claws deal {self.scale(card)} more for this fight."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        super().queue(fight, play)
        fight.later(_grow_all, play.card.id, self.scale(play.card))


def _grow_all(fight: Fight, id: str, amount: int) -> None:
    """Not those that are exhausted or wait to be played, so not a replay either."""

    def grown(card: Card) -> Card:
        return card._replace(growth=card.growth + amount) if card.id == id else card

    if fight.playing is not None:
        fight.playing = grown(fight.playing)
    for pile in (fight.hand, fight.draw, fight.discard):
        pile[:] = [grown(card) for card in pile]


def _draw_by_orb_kinds(fight: Fight, each: int) -> None:
    draw_cards(fight, each * len({orb.id for orb in fight.orbs}))


class GoForTheEyes(Worded):
    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(_weaken_attacker, play.target, self.n(play.card))


def _weaken_attacker(fight: Fight, target: int, amount: int) -> None:
    enemy = fight.enemies[target]
    if enemy.alive and intended_attack(fight, enemy)[1]:
        apply_power(fight, HERO, target, WEAK, amount)


class Streamline(Worded):
    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(_cut_cost, play.card.uid, self.n(play.card))


def _cut_cost(fight: Fight, uid: int, by: int) -> None:
    change_copy(fight, uid, lambda card: cost_cut(card, by))


_attack("Ball Lightning", "common", 1, Hit((7, 10)), Channel(LIGHTNING))
_attack("Barrage", "common", 1, Barrage((4, 6)))
_attack("Beam Cell", "common", 0, Hit((3, 4)), Inflict(VULNERABLE, (1, 2)))
_attack("Gash", "common", 0, Claw((3, 5), 2), name="Claw")
_attack("Cold Snap", "common", 1, Hit((6, 9)), Channel(FROST))
_attack(
    "Compile Driver",
    "common",
    1,
    Hit((7, 10)),
    Does(_draw_by_orb_kinds, "Draw {n} card for each kind of orb that you have."),
)
_attack(
    "Go for the Eyes",
    "common",
    0,
    Hit((3, 4)),
    GoForTheEyes("Apply {n} Weak if the enemy is about to attack.", (1, 2)),
)
_attack("Rebound", "common", 1, Hit((9, 12)), Gain(REBOUND))
_attack(
    "Streamline", "common", 2, Hit((15, 20)), Streamline("This copy costs {n} less for this fight.")
).grows = True
_attack("Sweeping Beam", "common", 1, HitAll((6, 9)), Draw(1), target=ALL)


# Uncommon.


class Blizzard(HitAll):
    def __init__(self, each: tuple[int, int]) -> None:
        super().__init__(0)
        self.scales = each

    def scale(self, card: Card) -> int:
        return self.scales[1] if card.upgrades else self.scales[0]

    @override
    def base(self, fight: Fight, card: Card) -> int:
        return self.scale(card) * channelled(fight, FROST)

    @override
    def text(self, card: Card, n: int) -> str:
        rule = f"Deal {self.scale(card)} damage to all enemies for each Frost so far in this fight"
        return rule + (f" ({n})." if n else ".")


class Ftl(ScalingHit):
    @override
    def text(self, card: Card, n: int) -> str:
        return f"Deal {n} damage. If it is among a turn's first {self.scale(card)} cards, draw 1."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        if fight.cards_played <= self.scale(play.card):
            fight.later(draw_cards, 1)
        fight.later(_hit_late, play.target, self.amount(fight, play))


def _hit_late(fight: Fight, target: int, amount: int) -> None:
    fight.later(hit, target, amount)


class Melter(Worded):
    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(_remove_block, play.target)


def _remove_block(fight: Fight, target: int) -> None:
    enemy = fight.enemies[target]
    if fight.logging and enemy.block:
        fight.note("lose", "Block", enemy.block, target, HERO)
    enemy.block = 0


def _scrape(fight: Fight, count: int) -> None:
    held = len(fight.hand)
    draw_cards(fight, count)
    for card in fight.hand[held:]:
        if current_cost(fight, card) and not card.free:
            discard_card(fight, take_from(fight.hand, card) or card)


class Sunder(ScalingHit):
    @override
    def text(self, card: Card, n: int) -> str:
        return f"Deal {n} damage. If that kills the enemy, gain {self.scale(card)} energy."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(_sunder, play.target, self.amount(fight, play), self.scale(play.card))


def _sunder(fight: Fight, target: int, amount: int, energy: int) -> None:
    if hit(fight, target, amount) and not fight.enemies[target].hp:
        fight.later(gain_energy, energy)


_attack("Blizzard", "uncommon", 1, Blizzard((2, 3)), target=ALL)
_attack("Lockon", "uncommon", 1, Hit((8, 11)), Inflict(LOCK_ON, (2, 3)), name="Bullseye")
_attack("Doom and Gloom", "uncommon", 2, HitAll((10, 14)), Channel(DARK), target=ALL)
_attack("FTL", "uncommon", 0, Ftl((5, 6), (3, 4)))
_attack("Melter", "uncommon", 1, Melter("The enemy loses its Block."), Hit((10, 14)))
_attack("Rip and Tear", "uncommon", 1, HitRandom((7, 9), 2), target=RANDOM)
_attack(
    "Scrape",
    "uncommon",
    1,
    Hit((7, 10)),
    Does(_scrape, "Draw {n} cards, and discard those that do not cost 0.", (4, 5)),
)
_attack("Sunder", "uncommon", 3, Sunder((24, 32), 3))


# Rare.


def _return_cards_costing(fight: Fight, cost: int) -> None:
    for card in fight.discard:
        if card.cost == cost or card.free:
            fight.later(return_to_hand, card)


class ThunderStrike(HitRandom):
    @override
    def times(self, card: Card) -> int:
        return 0

    @override
    def times_now(self, fight: Fight, card: Card) -> int:
        return channelled(fight, LIGHTNING)

    @override
    def text(self, card: Card, n: int) -> str:
        return f"Deal {n} damage to a random enemy for each Lightning so far in this fight."


_attack(
    "All For One",
    "rare",
    2,
    Hit((10, 14)),
    Does(_return_cards_costing, "Take back every discarded card that costs {n}.", 0),
    name="All for One",
)
_attack("Core Surge", "rare", 1, Hit((11, 15)), gain_named(ARTIFACT, 1), exhaust=True)
_attack("Hyperbeam", "rare", 2, HitAll((26, 34)), LoseFocus(3), target=ALL)
_attack("Meteor Strike", "rare", 5, Hit((24, 30)), Channel(PLASMA, 3))
_attack("Thunder Strike", "rare", 3, ThunderStrike((7, 9)), target=RANDOM)


can_wait("grow all", _grow_all, ID, NUMBER)
can_wait("draw by orb kinds", _draw_by_orb_kinds, NUMBER)
can_wait("weaken attacker", _weaken_attacker, CREATURE, NUMBER)
can_wait("cut cost", _cut_cost, NUMBER, NUMBER)
can_wait("hit late", _hit_late, CREATURE, NUMBER)
can_wait("remove block", _remove_block, CREATURE)
can_wait("scrape", _scrape, NUMBER)
can_wait("sunder", _sunder, CREATURE, NUMBER, NUMBER)
can_wait("return cards costing", _return_cards_costing, NUMBER)
