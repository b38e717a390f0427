"""What model calls will come to: from the least that is likely to enough for finishing."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from typing import Any, Final, NamedTuple

from players.entrant import Entrant
from players.llm.calls import USD, Usage
from players.llm.model import DEFAULT_TOKEN_LIMIT, Model
from players.roster import HUMAN
from rulesets import get_ruleset
from tourney.core.schedule import Plan
from tourney.core.spending import Limits, currency_of
from tourney.core.suite import MOST_DEFAULT_CALLS, SPARE_DECISIONS, Item
from tourney.planning.rehearsal import Demand, per_decision, rehearse
from tourney.planning.reuse import Identity, Reuse
from tourney.store import Store, call_history
from tourney.store.call_history import History
from tourney.util.text import money

# For a model that has made no calls yet and has no `max_tokens`: enough for it to reason first.
_REASONING_TOKENS: Final = 4096
# Real games differ from the rehearsed ones, and tokenisers from our count, by about this factor.
_MARGIN: Final = 1.25
# The longest game is the top for every game, but one or two games can be longer still.
_SPARE_GAMES: Final = 1


class Range(NamedTuple):
    low: float = 0
    high: float = 0

    def plus(self, other: "Range") -> "Range":
        return Range(self.low + other.low, self.high + other.high)

    def rounded(self) -> "Range":
        """Outwards, to the few digits that an estimate deserves."""
        low, high = Context(2, ROUND_FLOOR), Context(2, ROUND_CEILING)
        return Range(
            float(low.create_decimal(f"{self.low:.12g}")),
            float(high.create_decimal(f"{self.high:.12g}")),
        )


class Estimate(NamedTuple):
    """For one player's model, or a sum of such. `cost` leaves out the models with no prices."""

    player: str
    models: frozenset[Model]
    calls: Range
    prompt_tokens: Range
    reply_tokens: Range
    cost: Range

    @property
    def is_priced(self) -> bool:
        return all(model.input_price is not None for model in self.models)

    @property
    def currency(self) -> str:
        """Raises `InputError` for a sum over several."""
        return currency_of(self.models) or USD

    def to_json(self) -> dict[str, Any]:
        return {
            "calls": [int(each) for each in self.calls.rounded()],
            "cost": list(self.cost.rounded()) if self.is_priced else None,
            "currency": self.currency,
        }

    def __str__(self) -> str:
        calls, prompt, reply = (
            "{:,.0f} to {:,.0f}".format(*each.rounded())
            for each in (self.calls, self.prompt_tokens, self.reply_tokens)
        )
        low, high = self.cost.rounded()
        cost = f"{money(low)} to {money(high, self.currency)}"
        return (
            f"Estimate for {self.player}: {calls} calls, {prompt} prompt tokens and {reply} reply"
            f" tokens; cost {cost if self.is_priced else 'unknown, as it has no prices'}."
        )


def total(estimates: Iterable[Estimate], name: str = "all players") -> Estimate:
    models: frozenset[Model] = frozenset()
    sums = [Range()] * 4
    for each in estimates:
        models |= each.models
        sums = list(map(Range.plus, sums, each[2:]))
    return Estimate(name, models, *sums)


def estimate(
    store: Store, plan: Plan, games_done: int = 0, reuse: Reuse | None = None
) -> list[Estimate]:
    """For the games that are left, for each model that a player calls. No request is sent."""
    if reuse and reuse.sources:
        return _for_what_is_not_reused(store, plan, reuse)
    if plan.suite:
        left = plan.suite.items[games_done // plan.design.games_a_seed : plan.design.games]
        models = [each for each in plan.entrants if each.is_costly and each.kind != HUMAN]
        return [each for entrant in models for each in for_items(store, entrant, left)]
    games = _games_left(plan, games_done)
    costly = {each.identity: each for each in plan.entrants if each.is_costly}
    return [
        each
        for identity, entrant in costly.items()
        if entrant.kind != HUMAN and games[identity].high
        for each in _for_entrant(store, plan, entrant, games[identity])
    ]


def _games_left(plan: Plan, done: int) -> dict[Identity, Range]:
    """For each costly player."""
    games: dict[Identity, Range] = defaultdict(Range)
    for position, each in enumerate(plan.entrants):
        if each.is_costly:
            own = Range(*plan.design.games_left(position, done))
            games[each.identity] = games[each.identity].plus(own)
    return games


def _for_what_is_not_reused(store: Store, plan: Plan, reuse: Reuse) -> list[Estimate]:
    estimates, design = [], plan.design
    undrawn = _games_left(plan, design.drawn_games)
    for identity, entrant in {each.identity: each for each in plan.entrants}.items():
        numbers = reuse.to_play.get(identity, ())
        if entrant.kind == HUMAN or not (numbers or undrawn[identity].high):
            continue
        if plan.suite:
            items = [plan.suite.items[design.start_of(each)[0]] for each in numbers]
            estimates += for_items(store, entrant, items)
        else:
            games = Range(sum(each <= design.fewest_games for each in numbers), len(numbers))
            estimates += _for_entrant(store, plan, entrant, games.plus(undrawn[identity]))
    return estimates


def _for_entrant(store: Store, plan: Plan, entrant: Entrant, games: Range) -> list[Estimate]:
    rehearsed = rehearse(entrant, plan.ruleset, plan.options, plan.starts)
    spare = 0 if get_ruleset(plan.ruleset).is_race or not games.high else _SPARE_GAMES
    times = Range(games.low / _MARGIN, games.high * _MARGIN + spare)
    estimates = []
    for model in dict.fromkeys(model for game in rehearsed for model in game):
        demands = [game.get(model, Demand()) for game in rehearsed]
        history = call_history.of_player(store, entrant.identity, model.model)
        estimates.append(_named(for_demand(model, demands, times, history), entrant))
    return estimates


def for_items(store: Store, entrant: Entrant, items: Sequence[Item]) -> list[Estimate]:
    """A suite knows how many decisions its items take, so only their prompts are rehearsed.

    A bench that meets its limit still has scores. So the top allows for long games and for
    retries only as far as that stays within the calls of a suite's default size.
    """
    if not items:
        return []
    fewest, most = _decisions_of(items)
    ample = Range(fewest / _MARGIN, 2 * most + max(each.decisions[1] for each in items) + 1)
    estimates = []
    for model, demand in per_decision(entrant, [each.start for each in items]).items():
        history = call_history.of_player(store, entrant.identity, model.model)
        needed = most * SPARE_DECISIONS * demand.calls * (history.tries if history else 1)
        top = for_demand(model, [demand], ample, history).calls.high
        times = ample._replace(high=ample.high * min(1, max(needed, MOST_DEFAULT_CALLS) / top))
        estimates.append(_named(for_demand(model, [demand], times, history), entrant))
    return estimates


def items_within(items: Sequence[Item], expected: Estimate, limits: Limits) -> tuple[int, int]:
    """The fewest and the most that a user's limit should buy, if answers need no retries.

    `expected` is the estimate for all of them.
    """
    shares = [Range(1, 1)]
    if expected.calls.low and not limits.estimated:
        fewest, most = _decisions_of(items)
        calls = expected.calls.low * _MARGIN * SPARE_DECISIONS * most / fewest
        likely = min(1, calls / expected.calls.high)
        for limit, each in (limits.max_calls, expected.calls), (limits.max_cost, expected.cost):
            if limit is not None and each.high:
                shares.append(
                    Range(limit / (each.high * likely), limit / each.low if each.low else 1)
                )
    low, high = (int(len(items) * min(ends)) for ends in zip(*shares, strict=True))
    return low, high


def _decisions_of(items: Sequence[Item]) -> Range:
    return Range(*(sum(each.decisions[end] for each in items) for end in (0, 1)))


def _named(found: Estimate, entrant: Entrant) -> Estimate:
    name = entrant.name if entrant.kind == "llm" else f"{found.player} in {entrant.name}"
    return found._replace(player=name)


def for_demand(
    model: Model, demands: Sequence[Demand], times: Range, history: History | None
) -> Estimate:
    """From the least of the demands, `times.low` over, to the greatest, `times.high` over."""
    least, most = (pick(demands, key=lambda each: each.calls) for pick in (min, max))
    assert most.largest is not None
    room = most.largest.max_tokens
    if not model.max_tokens and room >= DEFAULT_TOKEN_LIMIT:
        room = max(room, _REASONING_TOKENS)
    if history is None:
        tries, prompt_ratio = Range(1, 1 + model.retries), Range(1 / _MARGIN, _MARGIN)
        # A model that reasons at length seldom needs its retries, so they share one reply's room.
        reply = Range(0, min(room, max(room, _REASONING_TOKENS) / tries.high))
    else:
        tries = Range(1, history.tries * _MARGIN)
        prompt_ratio = Range(history.prompt_ratio / _MARGIN, history.prompt_ratio)
        reply = Range(history.reply_tokens / _MARGIN, history.reply_tokens * _MARGIN)
    repeats = _product(times, tries)
    calls = _product(repeats, Range(least.calls, most.calls))
    prompt = _product(
        _product(repeats, prompt_ratio), Range(least.prompt_tokens, most.prompt_tokens)
    )
    replies = _product(calls, reply)
    cached = round(prompt.low * history.cached_share) if history else 0
    low = model.cost(Usage(round(prompt.low), round(replies.low), cached))
    high = model.cost(Usage(round(prompt.high), round(replies.high)))
    # A call starts only if the most that it can cost still fits, and that holds for the last too.
    last = model.cost_bound(most.largest._replace(max_tokens=room))
    cost = Range(low or 0, (high or 0) + (last or 0))
    return Estimate(model.player, frozenset([model]), calls, prompt, replies, cost)


def _product(a: Range, b: Range) -> Range:
    return Range(a.low * b.low, a.high * b.high)
