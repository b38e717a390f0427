"""When in a turn each card is played, and what it is worth beyond its damage and Block."""

from collections.abc import Callable
from typing import Final, NamedTuple

from players.spire.baseline.deck import is_junk
from players.spire.baseline.situation import Situation, amount
from rulesets.spire.cards.base import ATTACK, CARDS, POWER
from rulesets.spire.fight.preview import CardPreview

# The order of play within a turn.
FUEL, SET_UP, DEBUFF, DRAW, USUAL, LATE, LAST = range(7)


class Habit(NamedTuple):
    """Worth is in HP saved."""

    stage: int = USUAL
    worth: float = 0
    per_turn: float = 0  # for each turn that the fight is expected to last
    vulnerable: int = 0  # turns
    weak: int = 0
    hp_cost: int = 0
    stops_all: bool = False  # as good as Block against the whole threat
    needs: Callable[[Situation], bool] | None = None


def _short_of_energy(now: Situation) -> bool:
    costs = [each.card.turn_cost for each in now.hand if not is_junk(each.card)]
    return sum(cost for cost in costs if cost > 0) >= now.fight.energy + 2


def _has_energy(now: Situation) -> bool:
    return now.fight.energy > 0


def _has_attack(now: Situation) -> bool:
    return any(each.playable and each.hits for each in now.hand)


def _target_attacks(now: Situation) -> bool:
    return now.target in now.standing and now.blow(now.standing[now.target]) > 0


def _strong(now: Situation) -> bool:
    return amount(now.fight.powers, "Strength") >= 2


def _blocking(now: Situation) -> bool:
    return min(now.fight.block, now.threat) >= 8


def _holds_junk(now: Situation) -> bool:
    return any(is_junk(each.card) for each in now.hand)


def _heavily_attacked(now: Situation) -> bool:
    return now.threat >= 15


HABITS: Final = {
    "Offering": Habit(FUEL, 6, 2, hp_cost=6),
    "Seeing Red": Habit(FUEL, 9, needs=_short_of_energy),
    "Bloodletting": Habit(FUEL, 7, hp_cost=3, needs=_short_of_energy),
    "Battle Trance": Habit(FUEL, 5, needs=_has_energy),
    "Master of Strategy": Habit(FUEL, 5),
    "Apotheosis": Habit(FUEL, 4, 5),
    "Finesse": Habit(FUEL, 2),
    "Flash of Steel": Habit(FUEL, 2),
    "Infernal Blade": Habit(FUEL, 6),
    "Discovery": Habit(FUEL, 7),
    "Burning Pact": Habit(FUEL, 4, needs=_holds_junk),
    "Armaments": Habit(SET_UP, 3),
    "Demon Form": Habit(SET_UP, -12, 8),
    "Inflame": Habit(SET_UP, 1, 3),
    "Metallicize": Habit(SET_UP, 1, 2.4),
    "Combust": Habit(SET_UP, 0, 2),
    "Brutality": Habit(SET_UP, -2, 1),
    "Feel No Pain": Habit(SET_UP, 0, 1),
    "Juggernaut": Habit(SET_UP, 0, 2.5),
    "Barricade": Habit(SET_UP, 0, 1.5),
    "Berserk": Habit(SET_UP, -6, 2, needs=lambda now: not now.threat),
    "Corruption": Habit(SET_UP, 0, 2),
    "Spot Weakness": Habit(SET_UP, 1, 4, needs=_target_attacks),
    "Limit Break": Habit(SET_UP, 1, 4, needs=_strong),
    "J.A.X.": Habit(SET_UP, 0, 2.5, hp_cost=3),
    "Flex": Habit(SET_UP, 2, needs=_has_attack),
    "Rage": Habit(SET_UP, 3, needs=_has_attack),
    "Double Tap": Habit(SET_UP, 6, needs=lambda now: _has_attack(now) and now.fight.energy > 1),
    "The Bomb": Habit(SET_UP, 20, needs=lambda now: now.turns_left >= 3),
    "Ghostly": Habit(SET_UP, 8, stops_all=True),
    "Bash": Habit(DEBUFF, vulnerable=2),
    "Uppercut": Habit(DEBUFF, vulnerable=1, weak=1),
    "Thunderclap": Habit(DEBUFF, vulnerable=1),
    "Shockwave": Habit(DEBUFF, vulnerable=3, weak=3),
    "Trip": Habit(DEBUFF, vulnerable=2),
    "Clothesline": Habit(DEBUFF, weak=2),
    "Intimidate": Habit(DEBUFF, weak=1),
    "Blind": Habit(DEBUFF, weak=2),
    "Disarm": Habit(DEBUFF, 2, 2.5),
    "Dark Shackles": Habit(DEBUFF, 8, needs=_target_attacks),
    "Pommel Strike": Habit(DRAW, 1),
    "Shrug It Off": Habit(DRAW, 1),
    "Dropkick": Habit(DRAW, 2),
    "Flame Barrier": Habit(worth=3),
    "Hemokinesis": Habit(hp_cost=2),
    "Bandage Up": Habit(worth=4),
    "Bite": Habit(worth=2),
    "Reaper": Habit(LATE, 6),
    "PanicButton": Habit(LAST, needs=_heavily_attacked),
    "Power Through": Habit(worth=-3),
    "Wild Strike": Habit(worth=-1.5),
    "Slimed": Habit(LAST, 0.5),
    "True Grit": Habit(LATE),
    "Entrench": Habit(LATE, 10, needs=_blocking),
    "Body Slam": Habit(LATE),
    "Feed": Habit(LATE),
    "RitualDagger": Habit(LATE),
    "HandOfGreed": Habit(LATE),
    "Second Wind": Habit(LAST),
    "Sever Soul": Habit(LAST),
    "Whirlwind": Habit(LAST),
    "Fiend Fire": Habit(LAST),
}
_OTHER_POWER: Final = Habit(SET_UP, 0, 0.8)
_OTHER_TRICK: Final = Habit(LATE, 0.5)
_PLAIN: Final = Habit()


def habit_of(shown: CardPreview) -> Habit:
    kind = CARDS[shown.card.id]
    if kind.id in HABITS:
        return HABITS[kind.id]
    if kind.type == POWER:
        return _OTHER_POWER
    plain = kind.type == ATTACK or kind.block_step is not None or is_junk(shown.card)
    return _PLAIN if plain else _OTHER_TRICK
