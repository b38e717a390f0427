"""Choices outside fights, by the fitted model. Where it weighs none, the baseline decides."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

from players.spire.baseline.loot import choose_reward
from players.spire.baseline.offers import (
    Offers,
    Worths,
    enabled_offers,
    needs_key,
    weighed,
)
from players.spire.baseline.potions import potion_between_fights, potion_worth
from players.spire.search.appraisal import FLOORS_IN_AN_ACT, PER_GOLD, PER_MAX_HP, Appraiser
from players.spire.search.danger import Model
from players.spire.search.events import weigh_event_options
from players.spire.search.route import Planner
from rulesets.spire.actions import DONE, Move
from rulesets.spire.fight_view import Card
from rulesets.spire.relics.base import RELICS
from rulesets.spire.relics.run_base import RunRelic
from rulesets.spire.view import Option, ScreenName, View

# All in gains, as `appraisal` counts them.
_FLIGHT: Final = 0.02  # what a charge of Wing Boots must bring
_OTHER_REST_OPTIONS: Final = {"lift": 0.045, "dig": 0.055}
_RICH: Final = 250
_LAST_SHOPS_FROM: Final = 10  # floors before the end, when gold has no other use
# What a boss relic does beyond the fitted fights, after Act 1 and after Act 2.
_BEYOND_FIGHTS: Final = {
    "Astrolabe": (0.11, 0.09),
    "Black Star": (0.07, 0.03),
    "Busted Crown": (-0.12, -0.05),
    "Calling Bell": (0.08, 0.07),
    "Coffee Dripper": (-0.07, -0.06),
    "Cursed Key": (-0.03, -0.02),
    "Ectoplasm": (-0.09, -0.04),
    "Empty Cage": (0.06, 0.05),
    "Fusion Hammer": (-0.08, -0.04),
    "Pandora's Box": (0.12, 0.09),
    "Runic Dome": (-0.12, -0.12),
    "SacredBark": (0.04, 0.04),
    "Sozu": (-0.06, -0.05),
    "Tiny House": (0.06, 0.05),
}


def weigh_outside(model: Model, view: View, actions: Sequence[Move]) -> Worths:
    rule = _pick if view.pick is not None else _RULE_BY_SCREEN.get(view.screen)
    if rule is None or potion_between_fights(view, actions):
        return {}
    worths = rule(Appraiser(model, view), enabled_offers(view, actions))
    return {move: worth for move, worth in worths.items() if move in actions}


def _reward(appraiser: Appraiser, offers: Offers) -> Worths:
    """Everything else is taken first, since a relic may change the cards or their worth."""
    cards = {move: each for move, each in offers.items() if each.kind in ("card", "max_hp")}
    others = {move: each for move, each in offers.items() if move not in cards}
    first = choose_reward(appraiser.view, others)
    return {first: 0.0} if first else {DONE: 0.0} | weighed(cards, partial(gain_from, appraiser))


def _pick(appraiser: Appraiser, offers: Offers) -> Worths:
    pick = appraiser.view.pick
    gains: dict[str, Callable[[Card], float]] = {
        "upgrade": appraiser.upgrading,
        "remove": appraiser.removing,
        "transform": appraiser.removing,
        "duplicate": appraiser.adding,
        "obtain": appraiser.adding,
    }
    if pick is None or pick.purpose not in gains:
        return {}
    gain = gains[pick.purpose]

    def worth(option: Option) -> float:
        return -1.0 if option.card is None else gain(option.card)

    if pick.purpose == "obtain" and not pick.least:
        return {DONE: appraiser.card_bar} | weighed(offers, worth)
    return weighed(offers, worth)


def _purchase(appraiser: Appraiser, offers: Offers) -> Worths:
    """The most gain for the gold first, for as long as anything is worth its price."""
    return {DONE: 0.0} | weighed(offers, lambda option: bargain(profit(appraiser, option), option))


def profit(appraiser: Appraiser, option: Option) -> float:
    """The gain from buying it, less that of the gold."""
    view = appraiser.view
    thrift = PER_GOLD * min(1.0, _RICH / max(1, view.gold))
    if view.floor >= FLOORS_IN_AN_ACT * view.acts - 1 - _LAST_SHOPS_FROM:
        thrift /= 5
    return gain_from(appraiser, option) - thrift * option.price


def bargain(profit: float, option: Option) -> float:
    return profit / (option.price + 100)


def gain_from(appraiser: Appraiser, option: Option) -> float:
    """From having something that a shop or a reward offers."""
    if option.card is not None:
        return appraiser.adding(option.card) - appraiser.card_bar
    if option.kind == "relic":
        return appraiser.relic(option.id)
    if option.kind == "potion":
        return 0.8 * PER_GOLD * potion_worth(option.id)
    if option.kind in ("gold", "max_hp"):
        return option.amount * (PER_GOLD if option.kind == "gold" else PER_MAX_HP)
    return appraiser.best_removal() if option.kind == "removal" else 0.0


def _boss_relic(appraiser: Appraiser, offers: Offers) -> Worths:
    def gain(option: Option) -> float:
        relic = RELICS.get(option.id)
        replaced = relic.replaces() if isinstance(relic, RunRelic) else ""
        beyond = _BEYOND_FIGHTS.get(option.id, (0.0, 0.0))[appraiser.view.act > 1]
        return appraiser.taking(option.id, replaced) + beyond

    return {DONE: 0.0} | weighed(offers, gain)


def _node(appraiser: Appraiser, offers: Offers) -> Worths:
    planner = Planner(appraiser)

    def worth(option: Option) -> float:
        if option.node is None:
            return 0.0
        return planner.entering(option.node, appraiser.view.hp) - _FLIGHT * option.amount

    return weighed(offers, worth)


def _rest(appraiser: Appraiser, offers: Offers) -> Worths:
    view, planner = appraiser.view, Planner(appraiser)
    if needs_key(view, "ruby") and view.act >= 3:
        return {}

    def worth(option: Option) -> float:
        hp, gain = float(view.hp), _OTHER_REST_OPTIONS.get(option.id, 0.0)
        if option.id == "rest":
            hp = min(view.max_hp, hp + planner.heal)
        elif option.id == "smith":
            gain = appraiser.best_upgrade()
        elif option.id == "toke":
            gain = appraiser.best_removal()
        return planner.going_on(hp) + planner.per_gain * gain

    return weighed(offers, worth)


_RULE_BY_SCREEN: Final[dict[ScreenName, Callable[[Appraiser, Offers], Worths]]] = {
    "rewards": _reward,
    "shop": _purchase,
    "boss relic": _boss_relic,
    "map": _node,
    "rest": _rest,
    "event": weigh_event_options,
}
