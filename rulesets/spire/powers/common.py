"""The powers that many cards, relics, potions and monsters give."""

from typing import Final

from rulesets.override import override
from rulesets.spire.creature import HERO, Creature
from rulesets.spire.fight.applying import apply_power, reduce_power, remove_power
from rulesets.spire.fight.damage import gain_block, heal, plain_damage
from rulesets.spire.fight.effects import CREATURE, can_wait
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import CAP, ENDING, ENEMY_TURN, HIT
from rulesets.spire.powers.base import FRAIL_ORDER, INTANGIBLE_ORDER, WEAK_ORDER, PowerDef


class Stat(PowerDef):
    """It can be negative, and then it is a debuff."""

    @override
    def is_debuff(self, amount: int) -> bool:
        return amount < 0

    @override
    def stack(self, fight: Fight, owner: Creature, amount: int, source: int) -> None:
        held = owner.amount(self.id)
        super().stack(fight, owner, max(-CAP, min(CAP, held + amount)) - held, source)


class Strength(Stat):
    @override
    def dealing(self, fight: Fight, owner: Creature, damage: float) -> float:
        return damage + owner.powers[self.id]


class Dexterity(Stat):
    @override
    def card_block(self, owner: Creature, block: float) -> float:
        return max(0.0, block + owner.powers[self.id])


class Focus(Stat):
    @override
    def focus(self, owner: Creature) -> int:
        return owner.powers[self.id]


STRENGTH: Final = Strength("Strength", "Each attack hit deals {n:+} damage.").id
DEXTERITY: Final = Dexterity("Dexterity", "Cards give {n:+} Block.").id
FOCUS: Final = Focus("Focus", "Lightning and Frost give {n:+}, and Dark grows by {n:+}.").id


class Duration(PowerDef):
    """It lasts a number of rounds. Its extra is 1 while it is due to skip a tick."""

    def skips_first_tick(self, fight: Fight, owner: Creature, source: int) -> bool:
        return False

    @override
    def stack(self, fight: Fight, owner: Creature, amount: int, source: int) -> None:
        if self.id not in owner.powers and self.skips_first_tick(fight, owner, source):
            owner.extras[self.id] = 1
        owner.set_power(self.id, owner.amount(self.id) + amount)

    @override
    def round_ended(self, fight: Fight, owner: Creature) -> None:
        if not owner.extras.pop(self.id, 0):
            reduce_power(fight, owner.index, self.id, 1)


class Ailment(Duration):
    @override
    def skips_first_tick(self, fight: Fight, owner: Creature, source: int) -> bool:
        from_curse = fight.phase == ENDING and source == HERO
        return owner.index == HERO and (fight.phase == ENEMY_TURN or from_curse)


VULNERABLE_PERCENT: Final = 50
WEAK_PERCENT: Final = 25
FRAIL_PERCENT: Final = 25


class Vulnerable(Ailment):
    @override
    def receiving(self, fight: Fight, owner: Creature, damage: float) -> float:
        factor = 1 + VULNERABLE_PERCENT / 100
        for relic in fight.hero.relic_hooks.vulnerability:
            factor = relic.vulnerability(owner, factor)
        return damage * factor


class Weak(Ailment):
    @override
    def dealing(self, fight: Fight, owner: Creature, damage: float) -> float:
        factor = 1 - WEAK_PERCENT / 100
        for relic in fight.hero.relic_hooks.weakness:
            factor = relic.weakness(owner, factor)
        return damage * factor


class Frail(Ailment):
    @override
    def card_block(self, owner: Creature, block: float) -> float:
        return block * (1 - FRAIL_PERCENT / 100)


VULNERABLE: Final = Vulnerable(
    "Vulnerable", f"Takes {VULNERABLE_PERCENT}% more from attacks for {{n}} turn{{s}}.", debuff=True
).id
WEAK: Final = Weak(
    "Weakened",
    f"Its attacks deal {WEAK_PERCENT}% less for {{n}} turn{{s}}.",
    name="Weak",
    debuff=True,
    order=WEAK_ORDER,
).id
FRAIL: Final = Frail(
    "Frail",
    f"Cards give {FRAIL_PERCENT}% less Block for {{n}} turn{{s}}.",
    debuff=True,
    order=FRAIL_ORDER,
).id


class Intangible(Duration):
    @override
    def receiving(self, fight: Fight, owner: Creature, damage: float) -> float:
        return min(damage, 1.0)

    @override
    def capping(self, amount: int) -> int:
        return min(amount, 1)

    @override
    def skips_first_tick(self, fight: Fight, owner: Creature, source: int) -> bool:
        return owner.index != HERO


_INTANGIBLE_WORDING: Final = "Any damage or HP loss is cut to 1 for {n} turn{s}."
INTANGIBLE: Final = Intangible(
    "IntangiblePlayer", _INTANGIBLE_WORDING, name="Intangible", order=INTANGIBLE_ORDER
).id
ENEMY_INTANGIBLE: Final = Intangible("Intangible", _INTANGIBLE_WORDING, order=INTANGIBLE_ORDER).id


class Artifact(PowerDef):
    @override
    def cancels_debuff(self, fight: Fight, owner: Creature) -> bool:
        reduce_power(fight, owner.index, self.id, 1)
        return True


ARTIFACT: Final = Artifact("Artifact", "Cancels the next {many}debuff{s}.").id


class Buffer(PowerDef):
    @override
    def unblocked(self, fight: Fight, owner: Creature, amount: int) -> int:
        reduce_power(fight, owner.index, self.id, 1)
        return 0


BUFFER: Final = Buffer("Buffer", "The next {many}time{s} that you would lose HP, lose none.").id


class StatDown(PowerDef):
    def __init__(self, id: str, stat: str) -> None:
        wording = f"Loses {{n}} {stat} as this turn ends."
        super().__init__(id, wording, name=f"{stat} Down", debuff=True)
        self.stat = stat

    @override
    def turn_ended(self, fight: Fight, owner: Creature) -> None:
        fight.later(apply_power, owner.index, owner.index, self.stat, -owner.amount(self.id))
        fight.later(remove_power, owner.index, self.id)


STRENGTH_DOWN: Final = StatDown("Flex", STRENGTH).id
DEXTERITY_DOWN: Final = StatDown("DexLoss", DEXTERITY).id


class Shackled(PowerDef):
    @override
    def turn_ending(self, fight: Fight, owner: Creature) -> None:
        fight.later(apply_power, owner.index, owner.index, STRENGTH, owner.amount(self.id))
        fight.later(remove_power, owner.index, self.id)


SHACKLED: Final = Shackled("Shackled", "Regains {n} Strength as its turn ends.", debuff=True).id


class Thorns(PowerDef):
    @override
    def attacked(self, fight: Fight, owner: Creature, source: int, amount: int) -> None:
        fight.first(plain_damage, owner.index, source, owner.amount(self.id))


THORNS: Final = Thorns("Thorns", "An attacker takes {n} damage for each hit.").id


class Metallicize(PowerDef):
    @override
    def turn_ending(self, fight: Fight, owner: Creature) -> None:
        fight.later(gain_block, owner.index, owner.amount(self.id))


class PlatedArmor(Metallicize):
    @override
    def hp_lost(self, fight: Fight, owner: Creature, source: int, amount: int, how: int) -> None:
        if how == HIT:
            fight.later(_wear_armor, owner.index)


def _wear_armor(fight: Fight, index: int) -> None:
    last = fight.creature(index).amount(PLATED_ARMOR) == 1
    reduce_power(fight, index, PLATED_ARMOR, 1)
    if last and index != HERO and fight.enemies[index].alive:
        fight.enemies[index].kind.armor_broken(fight, fight.enemies[index])


METALLICIZE: Final = Metallicize("Metallicize", "Gains {n} Block as each turn ends.").id
PLATED_ARMOR: Final = PlatedArmor(
    "Plated Armor", "Gains {n} Block as each turn ends. Falls by 1 for each hit that costs HP."
).id


class NextTurnBlock(PowerDef):
    @override
    def turn_started(self, fight: Fight, owner: Creature) -> None:
        fight.later(gain_block, owner.index, owner.amount(self.id))
        fight.later(remove_power, owner.index, self.id)


NEXT_TURN_BLOCK: Final = NextTurnBlock("Next Turn Block", "Gains {n} Block next turn.").id


class Barricade(PowerDef):
    @override
    def block_kept(self, block: int) -> int:
        return block


BARRICADE: Final = Barricade("Barricade", "Block is kept from turn to turn.", stacks=False).id


class Regen(PowerDef):
    @override
    def turn_ended(self, fight: Fight, owner: Creature) -> None:
        fight.first(reduce_power, owner.index, self.id, 1)
        fight.first(heal, owner.index, owner.amount(self.id))


class Regenerate(PowerDef):
    @override
    def turn_ending(self, fight: Fight, owner: Creature) -> None:
        fight.later(heal, owner.index, owner.amount(self.id))


REGEN: Final = Regen(
    "Regeneration", "Heals {n} HP as the turn ends, then falls by 1.", name="Regen"
).id
REGENERATE: Final = Regenerate("Regenerate", "Heals {n} HP as each turn ends.").id


class Ritual(PowerDef):
    """An enemy's extra is 1 in the round in which it was gained."""

    @override
    def stack(self, fight: Fight, owner: Creature, amount: int, source: int) -> None:
        if owner.index != HERO and self.id not in owner.powers:
            owner.extras[self.id] = 1
        super().stack(fight, owner, amount, source)

    @override
    def turn_ended(self, fight: Fight, owner: Creature) -> None:
        if owner.index == HERO:
            fight.later(apply_power, HERO, HERO, STRENGTH, owner.amount(self.id))

    @override
    def round_ended(self, fight: Fight, owner: Creature) -> None:
        if owner.index != HERO and not owner.extras.pop(self.id, 0):
            fight.later(apply_power, owner.index, owner.index, STRENGTH, owner.amount(self.id))


RITUAL: Final = Ritual("Ritual", "Gains {n} Strength as each turn ends.").id

MINION: Final = PowerDef(
    "Minion", "Does not outlast its leader. Killing it is not Fatal.", stacks=False, minion=True
).id


can_wait("wear armor", _wear_armor, CREATURE)
