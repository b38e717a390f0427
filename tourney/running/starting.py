"""The one way in which tournaments are started or resumed, with no interface of its own.

`prepare` plans the work, estimates it, settles its limits and checks it. `start` stores it with
those limits in one transaction, and `play` plays what is stored. The command line and the app ask
their questions between the first two, and the app plays in a thread of its own.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing, nullcontext
from dataclasses import replace
from typing import NamedTuple

from players.outside.sandbox import any_is_confined, require_sandbox
from players.support import refuse_unsupported
from rulesets.errors import InputError
from tourney.core.rounds import InRounds
from tourney.core.schedule import PairedComparison, Plan
from tourney.core.updates import ItemsScored, Listener, Notice, Progress, Update
from tourney.planning.benches import plan_bench
from tourney.planning.estimate import estimate, total
from tourney.planning.experiment import Experiment, make_plan
from tourney.planning.extending import extended, games_asked, refuse_unless_extendable
from tourney.planning.proposal import Proposal, propose
from tourney.planning.resuming import restore_plan
from tourney.planning.reuse import find_reuse, refuse_if_a_stand_in_must_play
from tourney.planning.submissions.entering import with_submissions
from tourney.results.bench import files as suite_files
from tourney.results.bench.scoring import Scorer, refuse_if_changed
from tourney.results.comparison import Comparison, read_comparison
from tourney.results.replay.seeds import refuse_hidden_starts, reveal_starts
from tourney.results.starts.reading import has_fresh_luck, with_named_starts
from tourney.running.remaining_seeds import RulesChangedError, remaining_experiment
from tourney.running.rule_changes import can_go_on
from tourney.running.runner import Runner, RunOptions, StoppedElsewhereError, open_workers
from tourney.store import Store, limits, locks, tournaments
from tourney.store.calls import Account
from tourney.store.tournaments import Tournament
from tourney.util.errors import TourneyError
from tourney.util.saves import Saves
from tourney.util.stopping import Stop


class Part(NamedTuple):
    """One tournament of a piece of work."""

    plan: Plan
    tournament: int | None = None  # if it is stored already
    done: int = 0


class Work(NamedTuple):
    """Tournaments that share their limits: most often one, or else the parts of a study."""

    parts: Sequence[Part]
    # The stored accounts whose limits it takes over, and whose calls count against them.
    accounts: Sequence[Account] = ()
    # A tournament that is cancelled when this work is stored.
    replaces: int | None = None
    # With a name, one estimate is given for the whole, and none for each player.
    name: str | None = None
    # A stored tournament, its one part, whose plan has been given more games or a further stage.
    extends: int | None = None


class Prepared(NamedTuple):
    work: Work
    proposal: Proposal


def new_work(store: Store, experiment: Experiment) -> Work:
    """It runs any submissions that are still unchecked, to see which can play."""
    saves = Saves(store.path.parent)
    plan = make_plan(with_submissions(with_named_starts(store, experiment), saves), saves)
    if plan.has_person:
        refuse_hidden_starts(store, plan.starts)
    return Work([Part(plan)])


def bench_work(
    store: Store, suite: str, players: Sequence[str], items: int | None, reuse: bool = True
) -> Work:
    """`suite` is a game's name or a file. Without `items`, it has the suite's default size."""
    found = suite_files.read(suite_files.find(suite))
    refuse_if_changed(found)
    plan = plan_bench(found, players, items, Saves(store.path.parent))
    return Work([Part(replace(plan, reuses=reuse))])


def remaining_work(store: Store, tournament: Tournament, as_new: bool = False) -> Work:
    """What is left of an unfinished tournament. Once its rules change, only `as_new` can go on."""
    tournaments.refuse_if_cancelled(store, tournament.id)
    with locks.holding(store, tournament.id):
        pass  # refused now if it is being played, before any estimate or screen
    if tournament.is_bench:
        refuse_if_changed(tournaments.suite_of(store, tournament))
    stored = limits.get(store, tournament.id)
    if tournament.pool.is_real or can_go_on(store, tournament):
        if as_new:
            raise InputError(
                f"tournament {tournament.id} has a game that can go on; leave out --as-new"
            )
        part = Part(restore_plan(tournament), tournament.id, tournament.done)
        return Work([part], stored.accounts)
    if not as_new:
        raise RulesChangedError(tournament)
    # The new one shares a limit that the user gave, so it can spend only what is left of that.
    is_given = stored.limits.are_set and not stored.limits.estimated
    work = new_work(store, remaining_experiment(store, tournament))
    return work._replace(accounts=stored.accounts if is_given else (), replaces=tournament.id)


def longer_work(store: Store, tournament: Tournament, games: int | None) -> Work | None:
    """All that is left of it with `games` as its `--games`. None if that makes it no longer."""
    if games is None:
        return None
    refuse_unless_extendable(tournament, games)
    if games == games_asked(tournament):
        return None
    work = remaining_work(store, tournament)
    (part,) = work.parts
    if not (part.plan.suite or all(map(has_fresh_luck, part.plan.starts))):
        raise InputError(
            f"tournament {tournament.id} cannot be extended: more tries on the same luck would all"
            " be alike; run its starts with --fresh-luck"
        )
    longer = part._replace(plan=extended(part.plan, games))
    return work._replace(parts=[longer], extends=tournament.id)


def prepare(
    store: Store, work: Experiment | Work, options: RunOptions, *, check: bool = True
) -> Prepared:
    """Write nothing and call no model. Without `check`, neither keys nor a cluster are needed."""
    if isinstance(work, Experiment):
        work = new_work(store, work)
    if check and options.scheduler is not None:
        open_workers(options.workers, options.scheduler, work.parts[0].plan.ruleset).close()
    left = [part for part in work.parts if part.done < part.plan.total_games]
    estimates = []
    reused: Counter[str] = Counter()
    for plan, tournament, done in left:
        refuse_unsupported(plan.entrants, plan.ruleset, plan.options)
        if check and any_is_confined(plan.entrants):
            require_sandbox()
        reuse = find_reuse(store, plan, tournament)
        refuse_if_a_stand_in_must_play(plan, reuse)
        estimates += estimate(store, plan, done, reuse)
        reused.update(reuse.seats)
    if estimates and work.name:
        estimates = [total(estimates, work.name)]
    has_grown = work.extends is not None
    proposal = propose(store, work.accounts, estimates, options.limits, has_grown=has_grown)
    proposal = proposal._replace(reused=reused)
    if check:
        proposal.check()
    return Prepared(work, proposal)


def start(store: Store, work: Work, proposal: Proposal) -> list[tuple[int, Plan]]:
    """Store the work with its limits, all or nothing. Returns each tournament with its plan."""
    lock = nullcontext() if work.extends is None else locks.holding(store, work.extends)
    with lock, store.writing():
        if work.extends is not None and isinstance(work.parts[0].plan.design, InRounds):
            tournaments.add_stage(store, work.extends, work.parts[0].plan)
        elif work.extends is not None:
            tournaments.extend(store, work.extends, work.parts[0].plan.design.games)
        started = [(old or tournaments.create(store, plan), plan) for plan, old, _ in work.parts]
        for plan in [plan for _, plan in started if plan.has_person]:
            reveal_starts(store, plan.starts)
        proposal.save(store, list(dict.fromkeys([*work.accounts, *dict(started)])))
        if work.replaces is not None:
            tournaments.cancel(store, work.replaces)
    return started


def play(
    store: Store,
    started: Sequence[tuple[int, Plan]],
    options: RunOptions,
    listener: Listener = lambda update: None,
    stop: Stop | None = None,
    on_look: Callable[[Comparison], object] = lambda comparison: None,
) -> bool:
    """Play stored tournaments in turn. Returns whether all ended, as they do unless stopped.

    `Progress` counts the games of them all. `on_look` hears of each look at a comparison after
    which the play goes on.
    """
    stop, plans = stop or Stop(), dict(started)
    stored = [tournaments.get(store, each) for each in plans]
    done, games = {each.id: each.done for each in stored}, sum(each.total for each in stored)
    notices: set[Notice] = set()

    def run(tournament: int, plan: Plan, on_progress: Callable[[], None] = lambda: None) -> bool:
        # A comparison has a runner for each stretch, and each would give its warnings again.
        given_before = set(notices)

        def hear(update: Update) -> None:
            if isinstance(update, Progress):
                done[tournament] = update.done
                update = replace(update, done=sum(done.values()), total=games)
                on_progress()
            elif isinstance(update, Notice):
                if update in given_before:
                    return
                notices.add(update)
            listener(update)

        workers, scheduler = options.workers, options.scheduler
        runner = Runner(
            store, tournament, plan, workers=workers, scheduler=scheduler, listener=hear
        )
        stop.on_request(runner.stop)
        return runner.run()

    def compare(tournament: int, plan: Plan) -> bool:
        """Play from look to look, so that no game is played past the one that ends it."""
        # The lock is held between runners too, or a pause from outside would find it not running.
        with locks.holding(store, tournament):
            while (so_far := read_comparison(store, tournaments.get(store, tournament))).next_look:
                if stop.requested:
                    return False
                if so_far.games:
                    on_look(so_far)
                run(tournament, replace(plan, design=replace(plan.design, games=so_far.next_look)))
            tournaments.conclude(store, tournament)
        return True

    def bench(tournament: int, plan: Plan) -> bool:
        """What was played before a limit or an outage stopped it is scored all the same."""
        assert plan.suite is not None
        with closing(Scorer(store, tournament, plan.suite, options.workers)) as scorer:

            def score() -> bool:
                return scorer.finish(lambda *counts: listener(ItemsScored(*counts)), stop)

            try:
                return run(tournament, plan, scorer.advance) and score()
            except TourneyError as error:
                if not isinstance(error, StoppedElsewhereError):
                    score()
                raise

    def way_to_play(tournament: Tournament) -> Callable[[int, Plan], bool]:
        if isinstance(tournament.design, PairedComparison):
            return compare
        return bench if tournament.is_bench else run

    return all(way_to_play(each)(each.id, plans[each.id]) for each in stored if not each.finished)
