"""The seeded fights in which cards are tried."""

from collections.abc import Sequence
from functools import cache
from typing import Final, NamedTuple, TypeVar

from rulesets.rng import derive, stream
from rulesets.spire.cards.base import new_card
from rulesets.spire.characters.base import DEFECT, IRONCLAD, SILENT, WATCHER
from rulesets.spire.characters.owners import owner_of
from rulesets.spire.fight.orbs import place_orb
from rulesets.spire.fight.start import start_fight
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import FROST, LIGHTNING
from rulesets.spire.fight_view import Card
from rulesets.spire.hero import Hero
from rulesets.spire.luck.independent_fight import luck_of, own_streams
from rulesets.spire.powers.common import STRENGTH, VULNERABLE

T = TypeVar("T")

STAGES: Final = 36
STRIKE: Final = new_card("Strike_R")
DEFEND: Final = new_card("Defend_R")

# None of these gains Block, adds cards or reacts to a play, which would pass for a pair's doing.
_ENCOUNTERS: Final = ("Cultist", "Blue Slaver", "2 Fungi Beasts", "Lots of Slimes")
_PER_ENCOUNTER: Final = STAGES // len(_ENCOUNTERS)
# Nobody dies, since a kill would make any two attacks look worse together than apart.
_HP: Final = 9999
# Three energy plays exactly this hand, so more cards or more energy alone is of no use.
_HAND: Final = 3
_DRAW_PILE: Final = 7
# A slot is always free, so that a card is tried both with and without another orb to act on.
_ORBS: Final = ((), (LIGHTNING,), (LIGHTNING, FROST))


class Stage(NamedTuple):
    fight: Fight  # at its first decision; only its clones are played
    key: int  # of the luck that every arm meets


def character_for(first: str, second: str) -> str:
    """Who plays the pair. Of two colours, the Defect comes first, since no other has orb slots."""
    owners = owner_of(first), owner_of(second)
    return next((each for each in (DEFECT, WATCHER, SILENT) if each in owners), IRONCLAD)


@cache
def stages(seed: int, character: str) -> tuple[Stage, ...]:
    """Each encounter meets each value of each condition about equally often."""
    conditions = zip(
        [encounter for encounter in _ENCOUNTERS for _ in range(_PER_ENCOUNTER)],
        _spread(seed, "hurt", (0, 100)),
        _spread(seed, "block", (0, 5)),
        _spread(seed, "strength", (0, 0, 2)),
        _spread(seed, "vulnerable", (0, 0, 1)),
        # In the hand, and in the draw pile.
        _spread(seed, "defends", ((0, 0), (0, 5), (0, 4), (1, 4), (1, 3), (2, 3))),
        _spread(seed, "orbs", _ORBS),
        strict=True,
    )
    return tuple(
        _stage(derive(seed, "synergy", number), character, *each)
        for number, each in enumerate(conditions)
    )


def _spread(seed: int, condition: str, values: Sequence[T]) -> list[T]:
    """One for each stage: dealt in turn, and shuffled within each encounter."""
    dealt = [values[index % len(values)] for index in range(STAGES)]
    blocks = [dealt[start : start + _PER_ENCOUNTER] for start in range(0, STAGES, _PER_ENCOUNTER)]
    for number, block in enumerate(blocks):
        stream(seed, "synergy", condition, number).shuffle(block)
    return [value for block in blocks for value in block]


def _stage(
    key: int,
    character: str,
    encounter: str,
    hurt: int,
    block: int,
    strength: int,
    vulnerable: int,
    defends: tuple[int, int],
    orbs: tuple[str, ...],
) -> Stage:
    hero = Hero(_HP - hurt, _HP, character=character)
    fight = start_fight(hero, encounter, "normal", luck_of(key))
    hero.block = block
    for orb in orbs:
        place_orb(fight, orb, 0)  # if the character has slots
    if strength:
        hero.set_power(STRENGTH, strength)
    for enemy in fight.enemies:
        enemy.hp = enemy.max_hp = _HP
    if vulnerable:
        fight.enemies[0].set_power(VULNERABLE, vulnerable)
    fight.hand = _basics(fight, _HAND, defends[0])
    fight.draw = _basics(fight, _DRAW_PILE, defends[1])
    return Stage(fight, key)


def _basics(fight: Fight, size: int, defends: int) -> list[Card]:
    cards = [DEFEND] * defends + [STRIKE] * (size - defends)
    own_streams(fight).shuffles.shuffle(cards)
    return cards
