"""Outside fights: how much less `search` likes a choice than its own, as HP in one hard fight."""

from collections.abc import Sequence
from math import exp
from typing import Final

from players.judge import Judgement, Line
from players.spire.baseline.offers import Offers, Worths, enabled_offers, weighed, worthiest
from players.spire.judge import wording
from players.spire.search import weigh
from players.spire.search.appraisal import Appraiser
from players.spire.search.choices import bargain, gain_from, profit, weigh_outside
from players.spire.search.danger import fitted
from players.spire.search.events import RUIN
from rulesets.rng import Rng
from rulesets.spire import RULESET
from rulesets.spire.actions import CHOOSE, DONE, Move, parse_move
from rulesets.spire.view import View

_HP_PER_GAIN: Final = 100  # the model's own rate, against a boss that costs 60
_NOISE: Final = 3.0
_SAMPLES: Final = 8
_HINTS: Final = 3


def judge(view: View, actions: list[Move], played: Move) -> Judgement | None:
    context, situation = wording.context(view), wording.situation(view)
    if view.screen == "event" and _kills(view, played):
        own = lines(view, actions)[0]
        if _kills(view, parse_move(own.actions[0])):
            return None
        death = _line(view, played, view.max_hp)._replace(outcome="dies", is_opinion=False)
        return Judgement(context, situation, death, own, view.max_hp, 0.5)
    losses = _losses(view, actions, played)
    if played not in losses or len(losses) < 2:
        return None
    loss = losses[played]
    best = min(losses, key=losses.__getitem__) if loss else played
    played_line, best_line = _line(view, played, loss), _line(view, best, 0.0)
    return Judgement(context, situation, played_line, best_line, loss, _NOISE, is_opinion=True)


def lines(view: View, actions: list[Move]) -> list[Line]:
    own = worthiest(weigh(view, actions, Rng(0), 1))
    losses = _losses(view, actions, own)
    if own not in losses:
        return [_line(view, own, 0.0)._replace(outcome="what search does, by a fixed rule")]
    ranked = sorted(losses, key=lambda move: (move is not own, losses[move]))
    distinct: dict[tuple[str, ...], Line] = {}
    for line in [_line(view, move, losses[move]) for move in ranked]:
        distinct.setdefault(line.words, line)
    return list(distinct.values())[:_HINTS]


def _kills(view: View, move: Move) -> bool:
    """That is a fact, and so the one loss outside fights that is no opinion."""
    for key in range(_SAMPLES):
        game = RULESET.sample(view, Rng(key))
        game.apply(move)
        if game.run.result != "died":
            return False
    return True


def _line(view: View, move: Move, loss: float) -> Line:
    outcome = f"search rates it about {loss:.0f} HP worse" if loss else "search's choice"
    if 0 < loss < 1:
        outcome = "search rates it about as good"
    return Line((move.text,), (wording.move_words(view, move),), outcome, -loss, is_opinion=True)


def _losses(view: View, actions: Sequence[Move], played: Move) -> dict[Move, float]:
    """Of the moves that compete with the one played, where `search` has values for them."""
    offers = enabled_offers(view, actions)
    if view.pick is None and view.screen in ("rewards", "shop"):
        appraiser = Appraiser(fitted(view.character), view)
        rule = _rewards if view.screen == "rewards" else _purchases
        return _in_hp(rule(appraiser, offers, played))
    choices = [each for each in actions if each.kind == CHOOSE or each is DONE]
    worths = weigh_outside(fitted(view.character), view, choices)
    if view.pick is not None or view.screen == "boss relic":
        return _in_hp(worths, view.pick.most if view.pick else 1)
    # These worths are logarithms of the chance of winning, and a death costs the HP held.
    worths = {move: worth for move, worth in worths.items() if worth > RUIN / 2}
    best = max(worths.values(), default=0.0)
    return {move: view.hp * (1 - exp(worth - best)) for move, worth in worths.items()}


def _in_hp(gains: Worths, taken: int = 1) -> dict[Move, float]:
    """Where several are `taken`, any of the best few is as good as the best."""
    ranked = sorted(gains, key=lambda move: -gains[move])
    bar = min([gains[move] for move in ranked[:taken]], default=0.0)
    return {move: _HP_PER_GAIN * max(0.0, bar - gains[move]) for move in ranked}


def _rewards(appraiser: Appraiser, offers: Offers, played: Move) -> Worths:
    """A card competes with the others of its offer, and leaving with all that is left behind."""
    gains = weighed(offers, lambda option: gain_from(appraiser, option))
    if played is DONE:
        return {DONE: 0.0} | gains
    if played not in offers or offers[played].kind not in ("card", "max_hp"):
        return {}
    group = offers[played].group
    return {DONE: 0.0} | {move: gains[move] for move in offers if offers[move].group == group}


def _purchases(appraiser: Appraiser, offers: Offers, played: Move) -> Worths:
    """Each with all that `search` would buy after it, so that the order does not matter."""
    profits = weighed(offers, lambda option: profit(appraiser, option))
    wanted = [move for move in offers if profits[move] > 0]
    wanted.sort(key=lambda move: -bargain(profits[move], offers[move]))

    def basket(first: Move) -> float:
        gold, total = appraiser.view.gold, 0.0
        for move in dict.fromkeys([first, *wanted]):
            if offers[move].price <= gold:
                gold, total = gold - offers[move].price, total + profits[move]
        return total

    own = basket(wanted[0]) if wanted else 0.0
    return {DONE: 0.0} | {
        move: min(own, basket(move)) for move in dict.fromkeys([*wanted, *offers])
    }
