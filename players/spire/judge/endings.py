"""How a fight ends after a turn: by `search`'s estimate, or by playing it out."""

from typing import Final, NamedTuple

from players.spire.search.outlook import cost_to_come, worth
from players.spire.search.quick import play_cards
from players.spire.search.turn import after_the_monsters
from rulesets.rng import Rng
from rulesets.spire.characters.watcher.powers import BLASPHEMER
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import DIED, WON
from rulesets.spire.fight.turns import run

_NODES: Final = 12
_MOST_TURNS: Final = 20  # of a play-out, after which the rest is estimated
_HP_PER_ESTIMATE: Final = 0.8  # `search` also counts the turns, and allows for a weaker player


class Ending(NamedTuple):
    dies: bool
    damage: float  # taken from the judged decision on
    worth: float  # the HP left, with the prices of all else that outlasts the fight
    estimated: float  # the part of `damage` that was not played
    max_hp: int
    potions: tuple[str | None, ...]
    turns: int = 0  # played out


def ended(fight: Fight, turn: int) -> Fight:
    """A copy in which that turn is over. Blasphemy's death counts as a part of it."""
    if fight.result or fight.turn != turn:
        return fight.clone()
    after = after_the_monsters(fight)
    if not after.result and BLASPHEMER in after.hero.powers:
        run(after)
    return after


def estimate(after_a_turn: Fight, potion_price: float) -> Ending:
    to_come = 0.0 if after_a_turn.result else _HP_PER_ESTIMATE * cost_to_come(after_a_turn)
    return ending_after(after_a_turn, to_come, potion_price)


def ending_after(fight: Fight, to_come: float, potion_price: float) -> Ending:
    """If the rest of the fight costs that much HP."""
    kept = fight.hero.max_hp, tuple(fight.hero.potions)
    if fight.result == DIED:
        return Ending(True, fight.tally.hp_lost, 0.0, 0.0, *kept)
    taken = min(int(to_come), fight.hero.hp - 1)
    left = worth(won(fight, taken), potion_price, False) - (to_come - taken)
    return Ending(False, fight.tally.hp_lost + to_come, left, to_come, *kept)


def won(fight: Fight, damage: int = 0) -> Fight:
    """A copy that is won after that much more damage. The engine adds what relics then heal."""
    over = fight.clone()
    over.hero.hp -= damage
    if over.hero.in_fight:
        over.result = over.result or WON
        run(over)
    return over


def play_out(after_a_turn: Fight, potion_price: float, rng: Rng) -> Ending:
    fight, turns = after_a_turn.clone(), 0
    while not fight.result and turns < _MOST_TURNS:
        # So that two lines with the same cards get the same shuffle, in whatever order they played.
        fight.discard.sort()
        run(fight)
        play_cards(fight, Rng(rng.next64()), _NODES, potion_price)
        fight = ended(fight, fight.turn)
        turns += 1
    return estimate(fight, potion_price)._replace(turns=turns)
