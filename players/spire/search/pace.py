"""The hero's average turn, from the cards still in the fight, its powers and its orbs."""

import math
from typing import Final

from mypy_extensions import mypyc_attr

from players.spire.search.extras import ONCE, PER_CARD, PER_HIT, PER_SHIV, POWER_EXTRAS, Extra
from players.spire.search.yields import yield_of
from rulesets.spire.characters.base import IRONCLAD
from rulesets.spire.fight.orbs import ORBS
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import DARK, FROST, LIGHTNING, PLASMA, TURN_DRAW, TURN_ENERGY
from rulesets.spire.fight_view import Card

_SHIV_DAMAGE: Final = 4.0
_MOST_WRATH: Final = 0.65  # entries in a turn that still add damage
_TURNS_OF_DECAY: Final = 2.0  # by which a stat that falls each turn is lower on average
_MOST_RENEWED: Final = 0.55  # the share of the orbs' passives that comes from orbs yet to come
_DARK_USED: Final = 0.7  # the share of a Dark orb's store that lands


class Weights:
    def __init__(self) -> None:
        self.damage = 1.35  # of an average turn's, for choosing well among the cards drawn
        self.block = 1.3
        self.choice = 0.52  # the power to which a shortage of energy is raised
        self.tempo = 1.0  # HP for each turn that the fight goes on
        self.survival = 0.8  # the chance of acting in a turn for a monster that should just die
        self.future = 0.92
        self.growth = 1.0
        self.vulnerable = 0.42
        self.weak = 0.25
        self.poison = 1.0
        self.orbs = 1.1
        self.frost = 1.7
        self.wrath = 0.4


WEIGHTS: Final = Weights()


@mypyc_attr(acyclic=True, free_list_len=1)
class Pace:
    def __init__(self, fight: Fight) -> None:
        self.damage = 0.0
        self.hits = 0.0
        self.block = 0.0
        self.blocks = 0.0
        self.cost = 0.0
        self.skill_cost = 0.0
        self.skills = 0.0
        self.room = 0.0
        self.exhausts = 0.0
        self.junk = 0.0
        self.passive = 0.0  # damage that no modifier changes
        self.strength_gain = 0.0
        self.self_harm = 0.0
        self.cards = 0.0
        self.poison = 0.0
        self.shivs = 0.0
        self.lightning = 0.0
        self.frost = 0.0
        self.dark = 0.0
        self.evokes = 0.0
        self.stances = 0.0
        self.wrath = 0.0
        self.head_start = 0.0  # damage that is already in store
        self._count(fight.hand)
        self._count(fight.draw)
        self._count(fight.discard)
        self._scale_to_a_turn(fight)

    def _count(self, pile: list[Card]) -> None:
        for card in pile:
            gives = yield_of(card.id, card.upgrades)
            self.damage += gives.damage
            self.hits += gives.hits
            self.block += gives.block
            self.blocks += gives.blocks
            self.cost += gives.cost
            self.room += gives.room
            self.exhausts += gives.exhausts
            self.cards += gives.weight
            if gives.extra is not None:
                self._add_extra(gives.extra, gives.weight, gives.boost)
            if gives.skill:
                self.skills += 1.0
                self.skill_cost += gives.cost
            elif gives.junk:
                self.junk += 1.0

    def _scale_to_a_turn(self, fight: Fight) -> None:
        hero = fight.hero
        powers, relics = hero.powers, hero.relic_hooks
        if "Corruption" in powers:
            self.cost -= 0.8 * self.skill_cost
            self.exhausts += 0.6 * self.skills
        room = self.room - powers.get("Evolve", 0) * self.junk
        room -= 0.7 * powers.get("Dark Embrace", 0) * self.exhausts
        drawn = float(TURN_DRAW + powers.get("Brutality", 0) + (2 if "Confusion" in powers else 0))
        energy = float(TURN_ENERGY + relics.energy + powers.get("Berserk", 0))
        energy += powers.get("Mayhem", 0)
        stacks = [(POWER_EXTRAS[id], amount) for id, amount in powers.items() if id in POWER_EXTRAS]
        for extra, amount in stacks:
            drawn += amount * extra.drawn
            energy += amount * extra.energy
        for orb in fight.orbs:
            energy += 0.8 if orb.id == PLASMA else 0.0
        energy = max(1.0, energy)
        share = drawn / max(room, drawn)
        played = share * math.pow(energy / max(share * self.cost, energy), WEIGHTS.choice)

        strength = powers.get("Strength", 0) - powers.get("Flex", 0)
        dexterity = powers.get("Dexterity", 0) - powers.get("DexLoss", 0)
        dexterity -= int(_TURNS_OF_DECAY) * powers.get("Wraith Form v2", 0)
        self.hits *= played * WEIGHTS.damage
        self.damage = played * WEIGHTS.damage * self.damage + strength * self.hits
        self.block = played * WEIGHTS.block * max(0.0, self.block + dexterity * self.blocks)
        if "Barricade" in powers:
            self.block *= 1.6
        armour = powers.get("Metallicize", 0) + 0.6 * powers.get("Plated Armor", 0)
        exhausted = played * self.exhausts if "Feel No Pain" in powers else 0.0
        self.block += 1.5 * (armour + (exhausted + 0.2) * powers.get("Feel No Pain", 0))
        self.passive = (
            powers.get("Combust", 0)
            + powers.get("Thorns", 0)
            + powers.get("Juggernaut", 0) * (played * self.blocks + exhausted + min(armour, 1.0))
            + powers.get("Fire Breathing", 0) * (share * self.junk + 0.2)
            + 0.4 * (powers.get("Sadistic", 0) + powers.get("Magnetism", 0) * 8)
            + (3 if "Panache" in powers else 0)
        )
        self.self_harm = float(powers.get("Brutality", 0) + (1 if "Combust" in powers else 0))
        self.strength_gain = powers.get("Demon Form", 0) + powers.get("Ritual", 0) * 0.9
        self.strength_gain += powers.get("Rupture", 0) * (self.self_harm + 0.15)
        if hero.character != IRONCLAD or fight.orb_slots:
            self._add_extras(fight, stacks, played, strength)

    def _add_extra(self, extra: Extra, times: float, boost: float) -> None:
        self.poison += times * boost * extra.poison
        self.shivs += times * boost * extra.shivs
        self.lightning += times * extra.lightning
        self.frost += times * extra.frost
        self.dark += times * extra.dark
        self.evokes += times * extra.evokes
        self.stances += times * extra.stances
        self.wrath += times * extra.wrath

    def _add_extras(
        self, fight: Fight, stacks: list[tuple[Extra, int]], played: float, strength: int
    ) -> None:
        """Poison, Shivs, stances, and the `stacks` that the hero has of `POWER_EXTRAS`."""
        self.poison *= played
        self.shivs *= played
        self.lightning *= played
        self.frost *= played
        self.dark *= played
        self.evokes *= played
        self.stances *= played
        self.wrath *= played
        for extra, amount in stacks:
            if extra.per == ONCE:
                self._add_extra(extra, float(amount), 1.0)
        self.hits += self.shivs
        self.damage += self.shivs * (_SHIV_DAMAGE + strength)
        cards = played * self.cards + self.shivs
        raised = 1.0
        for extra, amount in stacks:
            times = amount * self._rate(extra.per, cards)
            self.passive += times * extra.damage
            self.block += times * extra.block
            self.poison += 0.0 if extra.per == ONCE else times * extra.poison
            raised += times * extra.share
        for enemy in fight.present:
            self.block += enemy.powers.get("BlockReturnPower", 0) * self.hits / len(fight.present)
        self.damage *= raised * (1.0 + WEIGHTS.wrath * min(_MOST_WRATH, self.wrath))
        self.block *= raised
        self.poison *= WEIGHTS.poison
        if fight.orb_slots:
            self._add_orbs(fight, raised)

    def _rate(self, per: int, cards: float) -> float:
        if per == ONCE:
            return 1.0
        if per == PER_CARD:
            return cards
        return self.shivs if per == PER_SHIV else self.hits if per == PER_HIT else self.stances

    def _add_orbs(self, fight: Fight, raised: float) -> None:
        powers, orbs, slots = fight.hero.powers, fight.orbs, fight.orb_slots
        focus = powers.get("Focus", 0) - _TURNS_OF_DECAY * powers.get("Bias", 0)
        channels = self.lightning + self.frost + self.dark
        renewed = min(_MOST_RENEWED, channels / slots)
        filled = min(float(slots), len(orbs) + 4.0 * channels)
        to_come = renewed * filled / max(channels, 0.01)
        lightning, frost, dark = to_come * self.lightning, to_come * self.frost, to_come * self.dark
        again = powers.get("Loop", 0) + ("Cables" in fight.hero.relics)
        for slot, orb in enumerate(orbs):
            held = (1.0 - renewed) * (1 if slot else 1 + again)
            if orb.id == LIGHTNING:
                lightning += held
            elif orb.id == FROST:
                frost += held
            elif orb.id == DARK:
                dark += held
                self.head_start += _DARK_USED * orb.stored
        looped = 1.0 + again / max(1.0, filled) * renewed
        evoked = raised * (len(orbs) + 1.0) / (slots + 1.0)
        targets = len(fight.present) + 0.1 if "Electro" in powers else 1.0
        damage = targets * (
            looped * lightning * max(0.0, ORBS[LIGHTNING][0] + focus)
            + evoked * (self.lightning + self.evokes) * max(0.0, ORBS[LIGHTNING][1] + focus)
        )
        damage += _DARK_USED * (dark * max(0.0, ORBS[DARK][0] + focus) + self.dark * ORBS[DARK][1])
        self.passive += WEIGHTS.orbs * damage
        self.block += WEIGHTS.frost * (
            looped * frost * max(0.0, ORBS[FROST][0] + focus)
            + evoked * self.frost * max(0.0, ORBS[FROST][1] + focus)
        )
