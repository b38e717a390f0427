"""What each first move of a turn is worth, on average over sampled fights."""

from typing import Final

from players.spire.baseline.offers import Worths
from players.spire.search.positions import sensible_moves
from players.spire.search.turn import TurnSearch, collector_paused
from rulesets.rng import Rng
from rulesets.spire.actions import END_TURN, Move
from rulesets.spire.characters.base import IRONCLAD
from rulesets.spire.fight.sampling import sample_fight
from rulesets.spire.fight_view import FightRoom, FightView
from rulesets.spire.view import View

_WORLDS: Final = 4  # samples, for a turn in which chance plays a part
# In HP, for each gold that a potion is worth.
_POTION_PRICE: Final[dict[FightRoom, float]] = {"normal": 0.24, "elite": 0.2, "boss": 0.14}
_WITH_A_FULL_BELT: Final = 0.6
_AT_NO_HP: Final = 0.25
_IN_THE_LAST_FIGHT: Final = 0.05


@collector_paused()
def weigh_openings(
    view: View, shown: FightView, actions: list[Move], rng: Rng, nodes: int
) -> Worths:
    """In HP, by the best line that starts with each. Of like cards, only the first is there."""
    rough = view.character == IRONCLAD  # which his ratings rest on
    fight = sample_fight(view, rng, rough=rough)
    openings = [each for each in sensible_moves(fight, True) if each in actions]
    if not openings:
        return {END_TURN if END_TURN in actions else actions[0]: 0.0}
    price = potion_price(view, shown.room)
    hidden_intent = any(each.intent == "NONE" for each in shown.monsters)
    samples: list[list[float]] = []
    while True:
        search = TurnSearch(fight, openings, nodes // _WORLDS, price)
        samples.append(search.worth_by_opening())
        if len(samples) == _WORLDS or not (search.met_chance or hidden_intent):
            break
        fight = sample_fight(view, rng, rough=rough)
    *means, ending = [sum(each) / len(samples) for each in zip(*samples, strict=True)]
    if view.pick is None:
        return {END_TURN: ending} | dict(zip(openings, means, strict=True))
    return {openings[-1]: means[-1]} | dict(zip(openings, means, strict=True))


def potion_price(view: View, room: FightRoom) -> float:
    if room == "boss" and view.act >= view.acts:
        return _IN_THE_LAST_FIGHT
    ease = min(1.0, _AT_NO_HP + view.hp / view.max_hp)
    return ease * _POTION_PRICE[room] * (1.0 if None in view.potions else _WITH_A_FULL_BELT)
