"""Start or resume a tournament: in the app if need be, and otherwise under a progress bar."""

from collections.abc import Callable

from rulesets import get_ruleset
from rulesets.errors import InputError
from tourney.cli.bench_text import describe_bench, print_bench
from tourney.cli.following import following
from tourney.cli.invocation import Invocation
from tourney.cli.options import need_terminal
from tourney.cli.output import print_json, remark, say
from tourney.cli.standings_table import print_starts, print_with_starts
from tourney.core.schedule import PairedComparison, Plan, RaceAgainst
from tourney.display.commands import shell_command
from tourney.planning.designs import size_warnings
from tourney.planning.estimate import total
from tourney.planning.experiment import Experiment
from tourney.planning.proposal import Proposal
from tourney.results.comparison import Comparison, read_comparison
from tourney.results.stages.wording import outline
from tourney.results.standings.notes import NOT_RATED
from tourney.results.standings.tables import tournament_standings
from tourney.results.standings.wording import worst_score
from tourney.results.starts.outcomes import ByStart, description
from tourney.running.remaining_seeds import RulesChangedError
from tourney.running.rule_changes import RULES_CHANGED
from tourney.running.starting import (
    Work,
    longer_work,
    new_work,
    play,
    prepare,
    remaining_work,
    start,
)
from tourney.store import Store, calls, locks, tournaments
from tourney.store.tournaments import Tournament
from tourney.util.errors import TourneyError
from tourney.util.text import capitalised, counted


def start_tournament(
    how: Invocation, experiment: Experiment, *, watch: bool = False, dry_run: bool = False
) -> None:
    start_work(how, lambda store: new_work(store, experiment), watch=watch, dry_run=dry_run)


def start_game(how: Invocation, experiment: Experiment, *, may_ask: bool) -> None:
    """A newcomer's is stored by the app, after it has offered the guided game and asked a name."""
    if not (may_ask and experiment.casual and not how.yes and _is_first_game(how, experiment)):
        start_tournament(how, experiment)
        return
    with Store(how.saves.database, create=False) as store:
        _proposal(how, store, new_work(store, experiment))  # refuses before any question is asked
    from tourney.tui.app import launch

    launch(how.saves, experiment, how.options)


def _is_first_game(how: Invocation, experiment: Experiment) -> bool:
    from tourney.tui.profile.naming import lacks_name
    from tourney.tui.screens import tutorial
    from tourney.tui.shell.preferences import Preferences

    preferences, ruleset = Preferences.load(how.saves), get_ruleset(experiment.ruleset).name
    with Store(how.saves.database, create=False) as store:
        is_new = tutorial.is_due(store, preferences, ruleset)
        return not experiment.starts and (is_new or lacks_name(store, preferences, experiment))


def start_work(
    how: Invocation, make: Callable[[Store], Work], *, watch: bool, dry_run: bool
) -> None:
    with Store(how.saves.database, create=False) as store:
        work = make(store)
        if dry_run:
            _describe(how, store, work)
            return
        proposal = how.agree(_proposal(how, store, work, watch=watch))
    # Only now is a missing database made.
    with Store(how.saves.database) as store:
        _play(how, store, start(store, work, proposal), watch)


def resume_tournament(
    how: Invocation,
    tournament_id: int | None,
    games: int | None = None,
    *,
    as_new: bool,
    watch: bool,
) -> None:
    if games is not None and tournament_id is None:
        raise InputError("name the tournament to extend; tourney tournaments lists them")
    if games is not None and as_new:
        raise InputError("--as-new plays only the seeds that are left, so it takes no --games")
    with Store(how.saves.database, create=False) as store:
        stored = _latest(store) if tournament_id is None else tournaments.get(store, tournament_id)
        longer = longer_work(store, stored, games)
        if stored.finished and not longer:
            remark(f"Tournament {stored.id} is already finished.")
            _print_result(store, stored, how)
            return
        try:
            work = longer or remaining_work(store, stored, as_new)
        except RulesChangedError as offer:
            command = shell_command(
                ["resume", str(stored.id), "--as-new"], how.saves.folder_to_name
            )
            raise InputError(f"{offer} To do that, run: {command}") from None
        if not (as_new or stored.pool.has_todays_rules):
            remark(RULES_CHANGED)
        proposal = how.agree(_proposal(how, store, work, watch=watch))
        _play(how, store, start(store, work, proposal), watch)


def _latest(store: Store) -> Tournament:
    left = tournaments.unfinished(store)
    left.sort(key=lambda each: (each.pool.is_real, each.casual))
    candidates = left or tournaments.not_cancelled(store)
    if not candidates:
        raise InputError(f"there is no tournament to resume in {store.path}")
    return candidates[0]


def _proposal(
    how: Invocation, store: Store, work: Work, *, watch: bool = False, dry_run: bool = False
) -> Proposal:
    plan, stored, _ = work.parts[0]
    if how.by_start and not plan.starts:
        raise InputError("--by-start is for games that begin at starts; name some with --start")
    for warning in (*plan.remarks, *(size_warnings(plan) if stored is None else ())):
        remark(warning)
    if (watch or plan.has_person) and not dry_run:
        need_terminal("--watch" if watch else "a game with a person in it")
    proposal = prepare(store, work, how.options, check=not dry_run).proposal
    if proposal.estimates and plan.design.may_end_early:
        games = f"{plan.total_games:,} games"
        remark(f"The top of the estimate is for all {games}; a verdict comes sooner.")
    return proposal


def _describe(how: Invocation, store: Store, work: Work) -> None:
    (plan, _, done), proposal = work.parts[0], _proposal(how, store, work, dry_run=True)
    if plan.suite:
        describe_bench(store, plan, proposal, how.as_json)
        return
    if how.as_json:
        counts = {"games": plan.total_games - done, "reused": sum(proposal.reused.values())}
        is_competition = plan.rejected or any(each.is_submitted for each in plan.entrants)
        rejected = {"rejected": [e.to_json() for e in plan.rejected]} if is_competition else {}
        print_json(counts | total(proposal.estimates).to_json() | rejected)
        return
    names = tournaments.names_text(list(dict.fromkeys(each.name for each in plan.entrants)))
    title = get_ruleset(plan.ruleset).title
    if isinstance(plan.design, RaceAgainst):
        names += f" and the imported runs of {plan.design.person}"
    among = "" if done else f" among {names}"
    say(f"Would play {_games(plan, plan.total_games - done)} of {title}{among}.")
    lines = [*outline(plan.design, done), *description(plan.starts, plan.design)]
    for line in lines + (proposal.lines() or ["No model calls."]):
        say(line)


def _play(how: Invocation, store: Store, started: list[tuple[int, Plan]], watch: bool) -> None:
    ((tournament_id, plan),) = started
    tournament = tournaments.get(store, tournament_id)
    in_app, finished = watch or plan.has_person, False
    try:
        if in_app:
            from tourney.tui.app import launch

            launch(how.saves, (tournament.id, plan), how.options)
            finished = tournaments.get(store, tournament.id).finished
        else:
            finished = _play_under_a_bar(how, store, tournament, plan)
    except TourneyError:
        # A budget buys a prefix, so what it has bought is shown.
        if tournament.is_bench and not locks.is_running(store, tournament.id):
            print_bench(store, tournament.id, how.as_json, score_first=False)
        raise
    finally:
        if (spend := calls.spend(store, tournament.id)).calls:
            remark(f"Models in tournament {tournament.id}: {spend}.")
        # Another process may have got in first, whereas the app may still be letting go.
        is_elsewhere = not in_app and locks.is_running(store, tournament.id)
        if not (finished or is_elsewhere or tournaments.is_cancelled(store, tournament.id)):
            how.remark_on_stop("resume", str(tournament.id))
    was_hidden = tournament.hides_seed and not (plan.design.seeds or tournament.is_past_first_stage)
    if finished and was_hidden:
        remark(f"The tournament seed was {plan.seed}.")
    if not plan.casual:
        _print_result(store, tournaments.get(store, tournament.id), how)


def _play_under_a_bar(how: Invocation, store: Store, tournament: Tournament, plan: Plan) -> bool:
    left = _games(plan, tournament.total - tournament.done)
    luck = "on the game seeds given" if plan.design.seeds else f"with tournament seed {plan.seed}"
    if tournament.hides_seed and not plan.design.seeds:
        luck = "with a seed that is hidden until the end"
    if tournament.person_raced:
        luck = f"on the seeds of {tournament.person_raced}"
    if plan.starts:
        luck = f"from {counted(len(plan.starts), 'start')}, {luck}"
    if plan.suite:
        luck = f"on the first {counted(plan.design.games, 'item')} of the suite {plan.suite.title}"
    if tournament.is_past_first_stage:
        luck = "on new deals"
    remark(f"Tournament {tournament.id}: {left} to play, {luck}.")
    for line in outline(plan.design, tournament.done):
        remark(line)
    with following(tournament.done, tournament.total) as listen:
        finished = play(
            store, [(tournament.id, plan)], how.options, listen, on_look=_remark_on_look
        )
    for reason, count in tournaments.unrated_games(store, tournament.id).items():
        if not plan.starts:
            remark(f"{counted(count, 'game')} stored but not rated: {reason}.")
    return finished


def _print_result(store: Store, tournament: Tournament, how: Invocation) -> None:
    if isinstance(tournament.design, PairedComparison):
        _print_comparison(store, tournament, how)
    else:
        standings = tournament_standings(store, tournament.id)
        print_with_starts(store, standings, how.as_json, how.by_start)


def _games(plan: Plan, number: int) -> str:
    return "at most " * plan.design.may_end_early + counted(number, "game")


def _remark_on_look(so_far: Comparison) -> None:
    remark(f"After {counted(so_far.games, 'game')}: {so_far.figures}.")


def _print_comparison(store: Store, tournament: Tournament, how: Invocation) -> None:
    comparison = read_comparison(store, tournament)
    standings = tournament_standings(store, tournament.id)
    results = ByStart(store, standings) if tournament.pool.has_starts else None
    if how.as_json:
        starts = {"starts": results.to_json()} if results else {}
        print_json(comparison.to_json() | standings.to_json() | starts)
        return
    a, b, *field = tournament.names
    say(
        f"Tournament {tournament.id} · {tournament.pool.title} · {counted(standings.games, 'game')}"
    )
    against = f", against {', '.join(field)}" if field else ""
    say(f"{a} {comparison.means[0]:z.2f} and {b} {comparison.means[1]:z.2f}{against}")
    say(f"{capitalised(comparison.figures)}.")
    say(comparison.answer)
    if defeats := tournament.pool.scoring.defeats:
        by_id = {row.player_id: row for row in standings.rows}
        both = tournaments.entrant_rows(store, tournament.id)[:2]
        of_a, of_b = (1 - by_id[each["id"]].win_rate for each in both)
        say(f"{defeats.capitalize()}: {a} {of_a:.0%} and {b} {of_b:.0%}.")
    for row in standings.rows:
        if row.faults:
            replaced = f"{row.replaced_share:.1%} of its moves were replaced by random ones"
            if row.forfeits:
                games = counted(row.forfeits, "game")
                replaced += f", so it forfeited {games} with {worst_score(standings)}"
            say(f"{'! ' * row.flagged}{row.label}: {counted(row.faults, 'fault')}; {replaced}.")
    if results:
        say(NOT_RATED)
        print_starts(results, how.by_start)
