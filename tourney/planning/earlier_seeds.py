"""Give an experiment the seeds of a stored tournament, on which models' runs can be reused."""

from dataclasses import replace
from math import ceil

from rulesets import get_ruleset
from rulesets.errors import InputError
from tourney.core.rounds import InRounds
from tourney.core.schedule import BALANCED
from tourney.planning.experiment import Experiment
from tourney.store import Store, calls, games, tournaments
from tourney.store.tournaments import Tournament


def with_earlier_seeds(store: Store, experiment: Experiment) -> Experiment:
    """Those of `seeds_from`, or else of a race whose field would be paid for again without them."""
    has_own = experiment.seed is not None or experiment.seeds or experiment.starts
    if experiment.seeds_from is not None:
        if has_own:
            raise InputError("seeds_from takes the place of a seed, seeds and starts")
        earlier = tournaments.get(store, experiment.seeds_from)
        if obstacle := _obstacle(earlier, experiment):
            raise InputError(f"tournament {earlier.id} {obstacle}")
        return _with_seeds_of(store, earlier, experiment)
    if has_own or not experiment.reuse or experiment.against_tournament is None:
        return experiment
    earlier = tournaments.get(store, experiment.against_tournament)
    if _obstacle(earlier, experiment) or not earlier.pool.rules.is_race:
        return experiment
    # Chosen seeds come to an end, and a comparison or a longer race may need more.
    needs_more = experiment.compare or (experiment.games or 0) > len(earlier.design.seeds)
    has_runs_to_reuse = earlier.stand_ins or calls.spend_up_to(store, earlier.id, earlier.total)
    if (earlier.design.seeds and needs_more) or not has_runs_to_reuse:
        return experiment
    return _with_seeds_of(store, earlier, experiment)


def _obstacle(earlier: Tournament, experiment: Experiment) -> str | None:
    if earlier.pool.ruleset != get_ruleset(experiment.ruleset).name or earlier.pool.is_real:
        return f"is of other rules: {earlier.pool.title}"
    if earlier.hides_seed:
        return "is a competition, whose seeds are hidden until its end"
    if earlier.is_bench:
        return "is a bench, whose items are reused by any bench of its suite"
    if earlier.pool.has_starts:
        return f"began at starts; name the same ones, with --seed {earlier.seed}"
    if isinstance(earlier.design, InRounds):
        return "has rounds, each with seeds of its own; its report has a file that repeats them"
    if earlier.is_import or earlier.person_raced:
        return "is on the seeds of imported runs; race those with --against"
    return None


def _with_seeds_of(store: Store, earlier: Tournament, experiment: Experiment) -> Experiment:
    rules, seeds = earlier.pool.rules, earlier.design.seeds
    experiment = replace(experiment, options=experiment.options or earlier.pool.options)
    if earlier.has_person and not (rules.is_race or seeds):
        # A person's deals go by the numbers of their games, which another schedule does not share.
        seeds = tuple(dict.fromkeys(each.seed for each in games.in_rated_order(store, earlier.id)))
    if seeds:
        wanted = seeds[: experiment.games] if rules.is_race else seeds
        return replace(experiment, seeds=list(map(earlier.pool.seed_format.written, wanted)))
    if experiment.games is None and not experiment.compare:
        played = earlier.total // earlier.design.table_count
        games_a_seed = rules.seats if experiment.seating == BALANCED else 1
        if earlier.design.games_a_seed != games_a_seed:
            played = ceil(played / earlier.design.games_a_seed) * games_a_seed
        experiment = replace(experiment, games=played)
    return replace(experiment, seed=earlier.seed)
