"""Neow's offers.

The visit's ids are the first three rewards and then the third one's cost. In the short form, which
has two offers and no others, they are those two.
"""

from typing import Final

from rulesets.spire.characters.base import CHARACTERS
from rulesets.spire.events.base import (
    REMOVE,
    START,
    TRANSFORM,
    UPGRADE,
    Outcomes,
    entry_max_hp,
    event,
    option,
)
from rulesets.spire.luck.draws import NEOWS
from rulesets.spire.relics.run_base import UNSEEN_CARD_REWARD
from rulesets.spire.run.card_offers import COMMON_OR_UNCOMMON, OFFER_SIZE
from rulesets.spire.run.deck import pool
from rulesets.spire.run.state import Run
from rulesets.spire.view import Option, Outcome, View, Visit

NEOW: Final = "Neow Event"
_SHORT_FORM: Final = ("THREE_ENEMY_KILL", "TEN_PERCENT_HP_BONUS")

# A cost is never paired with the reward that would undo it.
_UNDONE_BY: Final = {
    "TEN_PERCENT_HP_LOSS": "TWENTY_PERCENT_HP_BONUS",
    "NO_GOLD": "TWO_FIFTY_GOLD",
    "CURSE": "REMOVE_TWO",
}


def _cards(rarity: str, among: str = "") -> Outcomes:
    return (Outcome("card_choice", rarity=rarity, among=among, offered=True),)


def _rewards(view: View) -> list[dict[str, Outcomes]]:
    tenth = entry_max_hp(view) // 10
    return [
        {
            "THREE_CARDS": _cards(COMMON_OR_UNCOMMON),
            "ONE_RANDOM_RARE_CARD": (Outcome("card", rarity="rare"),),
            "REMOVE_CARD": (REMOVE,),
            "UPGRADE_CARD": (UPGRADE,),
            "TRANSFORM_CARD": (TRANSFORM,),
            "RANDOM_COLORLESS": _cards("uncommon", "colorless"),
        },
        {
            "THREE_SMALL_POTIONS": (Outcome("potion", 3, offered=True), UNSEEN_CARD_REWARD),
            "RANDOM_COMMON_RELIC": (Outcome("relic", rarity="common"),),
            "TEN_PERCENT_HP_BONUS": (Outcome("max_hp", tenth),),
            "THREE_ENEMY_KILL": (Outcome("relic", id="NeowsBlessing"),),
            "HUNDRED_GOLD": (Outcome("gold", 100),),
        },
        {
            "RANDOM_COLORLESS_2": _cards("rare", "colorless"),
            "REMOVE_TWO": (Outcome("remove", 2),),
            "ONE_RARE_RELIC": (Outcome("relic", rarity="rare"),),
            "THREE_RARE_CARDS": _cards("rare"),
            "TWO_FIFTY_GOLD": (Outcome("gold", 250),),
            "TRANSFORM_TWO_CARDS": (Outcome("transform", 2),),
            "TWENTY_PERCENT_HP_BONUS": (Outcome("max_hp", 2 * tenth),),
        },
    ]


def _costs(view: View) -> dict[str, Outcome]:
    return {
        "TEN_PERCENT_HP_LOSS": Outcome("max_hp", -(entry_max_hp(view) // 10)),
        "NO_GOLD": Outcome("gold", -view.gold),
        "CURSE": Outcome("curse"),
        "PERCENT_DAMAGE": Outcome("hp", -(view.hp // 10 * 3)),
    }


def _draw_offers(run: Run) -> Visit:
    if run.profile.short_neow:
        return Visit(ids=_SHORT_FORM)
    view, draws = run.view(), run.room_draws(NEOWS)
    first, second, third = _rewards(view)
    paid_draws = draws.reserve(2)
    free = (draws.choice(list(first)), draws.choice(list(second)))
    cost = paid_draws.choice(list(_costs(view)))
    paid_for = paid_draws.choice([id for id in third if id != _UNDONE_BY.get(cost)])
    draws.waste()
    return Visit(ids=(*free, paid_for, cost))


def _accept(run: Run, chosen: Option) -> Outcomes:
    # The real game picks colorless cards before the curse that pays for them.
    for outcome in chosen.outcomes:
        if outcome.among == "colorless":
            run.luck.set_offer_aside(pool(run.hero, outcome.among, outcome.rarity), OFFER_SIZE)
    return chosen.outcomes


def _paid_offer(id: str, reward: Outcomes, cost: Outcome) -> Option:
    # The curse comes too late to be one of the transformed cards.
    if cost.kind == "curse" and reward[0].kind == "transform":
        return option(id, *reward, cost)
    return option(id, cost, *reward)


@event(NEOW, (), START, name="Neow", arrive=_draw_offers, choose=_accept)
def neow(view: View) -> list[Option]:
    """Without a visit these are all the offers that Neow can make."""
    first, second, third = _rewards(view)
    shown = view.visit.ids
    if shown == _SHORT_FORM:
        return [option(id, *second[id]) for id in shown]
    free = [
        option(id, *reward) for id, reward in (first | second).items() if not shown or id in shown
    ]
    paid = [
        _paid_offer(id, reward, cost)
        for cost_id, cost in _costs(view).items()
        for id, reward in third.items()
        if ((id, cost_id) == shown[2:] if shown else id != _UNDONE_BY.get(cost_id))
    ]
    starter = CHARACTERS[view.character].starter_relic
    swap = (Outcome("lose_relic", id=starter), Outcome("relic", rarity="boss"))
    return [*free, *paid, option("BOSS_RELIC", *swap)]
