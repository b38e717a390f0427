"""What a watcher would know about the hero in a fight: the stance, and what has been counted.

Each is what our rules expect after our own moves, corrected where the message itself tells.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from rulesets.rng import Rng
from rulesets.spire.cards.base import CARDS, POWER
from rulesets.spire.characters.base import CHARACTERS, WATCHER
from rulesets.spire.characters.watcher.powers import DEVA, MANTRA, MANTRA_GAINED
from rulesets.spire.fight.damage import enemy_damage
from rulesets.spire.fight.orbs import ORBS, channelled_key
from rulesets.spire.fight.sampling import sample_fight
from rulesets.spire.fight.terms import CALM, WRATH
from rulesets.spire.fight_view import NEUTRAL, FightView, Power
from rulesets.spire.view import View
from tourney.games.spire.realgame.link import Json

_STARTS_IN_CALM: Final = "TeardropLocket"


def recall_hero(expected: FightView | None, view: View, monsters: Sequence[Json]) -> View:
    """`view` with what is `expected` of its fight. `monsters` is the mod's own records."""
    assert view.fight is not None
    fight = view.fight
    expected = expected or _at_first_sight(view, fight)
    fight = fight._replace(
        powers=tuple(_with_unsent_number(power, expected) for power in fight.powers),
        memory=_counts(expected, view, fight),
        powers_played=expected.powers_played,
        last_played=expected.last_played,
        stance=expected.stance,
    )
    if [card[:2] for card in fight.next_turn_cards] == [c[:2] for c in expected.next_turn_cards]:
        fight = fight._replace(next_turn_cards=expected.next_turn_cards)
    if expected.turn == fight.turn:
        fight = fight._replace(
            cards_played=expected.cards_played,
            attacks_played=expected.attacks_played,
            skills_played=expected.skills_played,
        )
    view = view._replace(fight=fight)
    return view._replace(fight=fight._replace(stance=_stance(view, fight, monsters)))


def _at_first_sight(view: View, fight: FightView) -> FightView:
    """It is right for a fight that has just begun, and otherwise the least that can be inferred."""
    held = [monster.held for monster in fight.monsters if monster.held]
    left = {card.uid for card in (*fight.hand, *fight.draw, *fight.discard, *fight.exhaust, *held)}
    played = [card for card in view.deck if CARDS[card.id].type == POWER and card.uid not in left]
    is_fresh = fight.turn == 1 and all(card.uid < 0 for card in fight.discard)
    is_calm = is_fresh and any(relic.id == _STARTS_IN_CALM for relic in view.relics)
    return fight._replace(
        orbs=(), powers=(), powers_played=len(played), stance=CALM if is_calm else NEUTRAL
    )


def _with_unsent_number(power: Power, expected: FightView) -> Power:
    if power.id != DEVA:
        return power
    known = [each.extra for each in expected.powers if each[:2] == power[:2]]
    return power._replace(extra=known[0] if known else power.amount)


def _counts(expected: FightView, view: View, fight: FightView) -> tuple[tuple[str, int], ...]:
    counts = Counter(dict(expected.memory))
    told = {"Centennial Puzzle": fight.times_hurt > 0, "Red Skull": 2 * view.hp <= view.max_hp}
    for id, is_set in told.items():
        counts[id] = int(is_set and any(relic.id == id for relic in view.relics))
    # An orb that is there in place of the one expected was channelled in its place.
    for id in ORBS:
        held, foreseen = ([orb.id for orb in each.orbs].count(id) for each in (fight, expected))
        counts[channelled_key(id)] = max(held, counts[channelled_key(id)] + held - foreseen)
    mantra = sum(power.amount for power in fight.powers if power.id == MANTRA)
    counts[MANTRA_GAINED] = max(counts[MANTRA_GAINED], mantra)
    unset = {*told, *map(channelled_key, ORBS), MANTRA_GAINED}
    return tuple(sorted((key, n) for key, n in counts.items() if n or key not in unset))


def _stance(view: View, fight: FightView, monsters: Sequence[Json]) -> str:
    """An attack's intent shows whether the hero is in Wrath."""
    colour = CHARACTERS[WATCHER].colour
    if view.character != WATCHER and all(CARDS[card.id].colour != colour for card in view.deck):
        return fight.stance
    sample = sample_fight(view, Rng(0))
    other = NEUTRAL if fight.stance == WRATH else WRATH
    for stance in (fight.stance, other):
        sample.stance = stance
        if all(
            enemy_damage(sample, enemy, data["move_base_damage"]) == seen.damage
            for enemy, seen, data in zip(sample.present, fight.monsters, monsters, strict=True)
            if seen.hits and "move_base_damage" in data
        ):
            return stance
    return fight.stance
