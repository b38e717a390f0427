"""Add a final or a late entry to a stored tournament, as work to be prepared and started."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, TypeAlias

from players.entrant import STAND_IN
from players.roster import Roster
from rulesets.errors import InputError, name_key
from rulesets.seeds import SEED_LIMIT
from tourney.core.rounds import FINAL, LATE, InRounds
from tourney.core.schedule import Plan, Race, RoundRobin
from tourney.planning import stages
from tourney.planning.experiment import Experiment, refuse_if_all_are_rejected, with_later_stage
from tourney.planning.player_files import saved_definitions
from tourney.planning.stored_players import StoredPlayers
from tourney.running.drawing import Drawing
from tourney.running.starting import Work, remaining_work
from tourney.store import Store
from tourney.store.tournaments import Tournament
from tourney.util.saves import Saves

# `final_work` or `late_work`, with all that is asked of it.
MakeWork: TypeAlias = Callable[[Store, Tournament], Work]


def final_work(store: Store, tournament: Tournament, asked: Mapping[str, Any]) -> Work:
    """`asked` has any of `top`, `design`, `games` and `seed`."""
    keys = stages.checked_stage({"kind": FINAL, **asked})
    work = _open(store, tournament)
    plan = with_later_stage(work.parts[0].plan, keys, (), _fresh_seed())
    return _with_plan(store, tournament, work, plan)


def late_work(
    store: Store, tournament: Tournament, entry: Experiment, asked: Mapping[str, Any]
) -> Work:
    """`entry` names and defines the newcomers. `asked` has any of `rounds`, `games` and `seed`."""
    refuse_if_all_are_rejected(entry)
    keys = stages.checked_stage({"kind": LATE, "entrants": list(entry.entrants), **asked})
    work, saves = _open(store, tournament), Saves(store.path.parent)
    plan = work.parts[0].plan
    # A submission's table names files that are gone, so the store answers for its name.
    submitted = {each.name for each in plan.entrants if each.is_submitted}
    own = [each for each in plan.definitions if each.name not in submitted]
    definitions = [*own, *saved_definitions(saves), *entry.definitions]
    roster = Roster(plan.ruleset, definitions, stored=StoredPlayers(saves))
    newcomers = [roster.entrant(each) for name in entry.entrants for each in roster.members(name)]
    plan = _with_definitions(with_later_stage(plan, keys, newcomers, _fresh_seed()), roster)
    assert isinstance(plan.design, InRounds)
    design, remarks = stages.before_waiting_finals(plan.design), (*entry.remarks, *plan.remarks)
    plan = replace(plan, design=design, remarks=remarks, rejected=tuple(entry.rejected))
    return _with_plan(store, tournament, work, plan)


def may_have_stages(tournament: Tournament) -> bool:
    return _obstacle(tournament) is None


def _obstacle(tournament: Tournament) -> str | None:
    if tournament.casual:
        return "it is a single game"
    if tournament.source:
        return "it was imported from another database"
    if tournament.pool.has_starts:
        return "its games began at starts"
    if type(tournament.design) not in (Race, RoundRobin, InRounds):
        is_comparison = tournament.design.may_end_early
        return "it is a comparison" if is_comparison else "it has runs of the real game"
    if not tournament.pool.has_todays_rules:
        return "the rules have changed since it began, so new games would not compare with its own"
    return None


def _open(store: Store, tournament: Tournament) -> Work:
    if obstacle := _obstacle(tournament):
        raise InputError(f"tournament {tournament.id} can have no further stage: {obstacle}")
    work = remaining_work(store, tournament)
    for each in work.parts[0].plan.entrants:
        if each.kind == STAND_IN or each.has_changed:
            raise InputError(
                f"tournament {tournament.id} can have no further stage: {each.name!r} cannot play"
                " new games as it was then"
            )
    return work


def _fresh_seed() -> int:
    """The tournament's own may have been published, and must not lead to the new deals."""
    return secrets.randbelow(SEED_LIMIT)


def _with_definitions(plan: Plan, roster: Roster) -> Plan:
    """A tournament resumes from one definition of each name, so a hybrid's parts must agree."""
    kept = {name_key(each.name): each for each in plan.definitions}
    for key, each in roster.used.items():
        if kept.setdefault(key, each).table != each.table:
            raise InputError(f"{each.name!r} was defined differently when the tournament began")
    return replace(plan, definitions=tuple(kept.values()))


def _with_plan(store: Store, tournament: Tournament, work: Work, plan: Plan) -> Work:
    """The first round is drawn now if it can be, so that the estimate knows who is in it."""
    assert isinstance(plan.design, InRounds)
    if tournament.done == plan.design.drawn_games:
        drawing = Drawing(store, tournament, plan.design, plan.people)
        plan = replace(plan, design=drawing.next_round())
    return work._replace(parts=[work.parts[0]._replace(plan=plan)], extends=tournament.id)
