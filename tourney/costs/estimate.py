"""What a plan's model calls will come to, found by playing with a free control in their place."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from players.entrant import Entrant
from players.llm.calls import Call, Request, Usage
from players.llm.controls import CONTROLS, control_call
from players.llm.keys import read_key
from players.llm.ledger import Ledger
from players.llm.model import Model
from rulesets import get_ruleset
from rulesets.errors import InputError
from rulesets.rng import stream
from tourney.costs.budget import needs_prices
from tourney.costs.spending import Limits
from tourney.player_setup.trial import practice_leg
from tourney.referee import Referee
from tourney.schedule import Plan
from tourney.text import money


@dataclass
class Estimate:
    """For one player, without retries. The cost runs from replies of no length to the longest."""

    player: str
    calls: float = 0.0
    prompt_tokens: float = 0.0
    most_reply_tokens: float = 0.0
    least_cost: float | None = 0.0
    most_cost: float | None = 0.0
    models: set[Model] = field(default_factory=set)
    of_runs: bool = False  # which last as long as the player does, and the controls die early

    def add(self, model: Model, request: Request, times: float) -> None:
        prompt = request.likely_tokens
        self.models.add(model)
        self.calls += times
        self.prompt_tokens += times * prompt
        self.most_reply_tokens += times * request.max_tokens
        least, most = (model.cost(Usage(prompt, reply)) for reply in (0, request.max_tokens))
        if least is None or most is None or self.least_cost is None or self.most_cost is None:
            self.least_cost = self.most_cost = None
        else:
            self.least_cost += times * least
            self.most_cost += times * most

    def __str__(self) -> str:
        cost = "unknown, as it has no prices"
        if self.most_cost is not None:
            cost = f"{money(self.least_cost)} to {money(self.most_cost)}"
        return (
            f"Estimate for {self.player}: about {_roughly(self.calls)} calls,"
            f" {_roughly(self.prompt_tokens)} prompt tokens and up to"
            f" {_roughly(self.most_reply_tokens)} reply tokens; cost {cost}."
        ) + " That is for short runs: going far takes several times as much." * self.of_runs


def estimate(plan: Plan, games_done: int = 0) -> list[Estimate]:
    """For the games that are left, for each player that calls a model. No request is sent."""
    games: dict[tuple[str, str], float] = defaultdict(float)
    for position, each in enumerate(plan.entrants):
        games[each.identity] += (plan.total_games - games_done) * plan.share_of_games(position)
    costly = {each.identity: each for each in plan.entrants if each.is_costly}
    estimates = [
        _rehearse(plan, entrant, games[identity])
        for identity, entrant in costly.items()
        if not entrant.is_person
    ]
    return [each for each in estimates if each.models]


def check_ready(plan: Plan, estimates: list[Estimate]) -> None:
    for each in estimates:
        for model in each.models:
            check_model(model, plan.limits)


def check_model(model: Model, limits: Limits) -> None:
    """Refuse now what would stop the first call: a missing key, or a limit with no price."""
    if limits.max_cost is not None and model.input_price is None:
        raise InputError(needs_prices(model))
    read_key(model.base_url, model.api_key_env)


class _Rehearsal(Ledger):
    def __init__(self, estimate: Estimate, control: str, times: float) -> None:
        self._estimate = estimate
        self._control = control
        self._times = times
        self._rng = stream(0, "rehearsal")

    def obtain(self, model: Model, request: Request, send: Callable[[], Call]) -> Call:
        self._estimate.add(model, request, self._times)
        return control_call(self._control, request, self._rng)


def _rehearse(plan: Plan, entrant: Entrant, games: float) -> Estimate:
    estimate = Estimate(entrant.name, of_runs=get_ruleset(plan.ruleset).is_race)
    for seed, control in enumerate(CONTROLS):
        referee = Referee(practice_leg(entrant, plan.ruleset, plan.options, seed))
        referee.chairs[0].ledger = _Rehearsal(estimate, control, games / len(CONTROLS))
        referee.play()
    return estimate


def _roughly(number: float) -> str:
    return f"{float(f'{number:.2g}'):,.0f}"
