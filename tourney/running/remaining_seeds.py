"""What is left of a tournament whose rules have changed, as a new one under today's rules."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from math import ceil

from rulesets.errors import InputError
from tourney.core.rounds import InRounds
from tourney.core.schedule import PairedComparison, Plan, fixtures
from tourney.planning.designs import MOST_SEEDS
from tourney.planning.experiment import Experiment
from tourney.planning.experiment_files import rerun_keys, rerun_starts
from tourney.results.publishing.rerun import contestants
from tourney.results.starts.reading import under_todays_rules
from tourney.store import Store, bot_files, results, submissions
from tourney.store.tournaments import Tournament


class RulesChangedError(InputError):
    """A tournament cannot go on as it is. The message offers a new one in its place."""

    def __init__(self, tournament: Tournament) -> None:
        what = "Its remaining seeds can be played"
        if isinstance(tournament.design, PairedComparison):
            what = "Its comparison can begin again"
        elif isinstance(tournament.design, InRounds):
            what = "It can begin again"
        super().__init__(
            f"The rules have changed since tournament {tournament.id} began, so it cannot go on;"
            f" its finished games are kept. {what} under today's rules, as a new tournament that"
            " takes its place."
        )


def remaining_experiment(store: Store, tournament: Tournament) -> Experiment:
    """A comparison begins again, since its test cannot join games played by different rules.

    So does a tournament with starts, whose results are read as one set, and one in rounds.
    """
    plan = tournament.plan_with(each.entrant for each in contestants(store, tournament))
    keys = {key: value for key, value in rerun_keys(plan).items() if key != "players"}
    # A submission has only its stored files.
    submitted = submissions.accepted(store, tournament.id)
    definitions = [
        replace(each, entrant=bot_files.load(store, tournament.id, each.name))
        if each.name in submitted
        else each
        for each in tournament.definitions
    ]
    rejected = submissions.rejected(store, tournament.id)
    whole = Experiment(**keys, definitions=definitions, rejected=rejected)
    if plan.starts:
        return replace(whole, starts=under_todays_rules(rerun_starts(plan)))
    if whole.compare:
        return whole
    if isinstance(plan.design, InRounds):
        # Its players may know the seeds by now.
        later = [{**each, "seed": None} for each in whole.stages]
        return replace(whole, seed=None, stages=later)
    seeds = list(islice(_seeds_left(store, tournament, plan), MOST_SEEDS + 1))
    tables = plan.design.table_count
    # With a person, each game needs a seed of its own, and each table as many games as the rest.
    if len(seeds) > MOST_SEEDS or (tournament.has_person and len(seeds) % tables):
        games = ceil((tournament.total - tournament.done) / tables)
        return replace(whole, games=games, seed=None, seeds=())
    # Under a cap, the tournament's seed still chooses the tables.
    return replace(whole, games=None, seed=plan.seed if whole.tables else None, seeds=seeds)


def _seeds_left(store: Store, tournament: Tournament, plan: Plan) -> Iterator[int]:
    """Each once. A seed on which only some games were played is among them."""
    found: set[int] = set()
    for game in fixtures(plan):
        if game.seed not in found and not results.has_game(store, tournament.id, game.number):
            found.add(game.seed)
            yield game.seed
