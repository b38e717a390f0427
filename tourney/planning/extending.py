"""Make a stored tournament longer, with the games that it would have had from the first."""

from dataclasses import replace

from rulesets.errors import InputError
from rulesets.settings import check_value
from tourney.core.rounds import InRounds
from tourney.core.schedule import PairedComparison, Plan
from tourney.planning.benches import checked_size
from tourney.planning.experiment import GAMES, refuse_too_many_games
from tourney.store.tournaments import Tournament


def games_asked(tournament: Tournament) -> int:
    """As `--games` counts them: for each table, or the tries of each start, or a bench's items."""
    starts = 0 if tournament.is_bench else len(tournament.design.lineups)
    return tournament.games // (starts or 1)


def refuse_unless_extendable(tournament: Tournament, games: int) -> None:
    if obstacle := _obstacle(tournament):
        raise InputError(f"tournament {tournament.id} cannot be extended: {obstacle}")
    if check_value(GAMES, games) < (asked := games_asked(tournament)):
        raise InputError(
            f"tournament {tournament.id} has --games {asked} already, and cannot be made shorter;"
            " give the new total"
        )


def extended(plan: Plan, games: int) -> Plan:
    if plan.suite:
        games = checked_size(plan.suite, games)
    elif plan.starts:
        games *= len(plan.starts)
    design = replace(plan.design, games=games)
    refuse_too_many_games(design)
    return replace(plan, design=design)


def _obstacle(tournament: Tournament) -> str | None:
    design = tournament.design
    reused = "the models' stored runs are then reused"
    if tournament.is_import:
        return "it holds imported runs; import more of them"
    if tournament.pool.is_real:
        return "it is played in the real game; give tourney live more seeds"
    if tournament.casual:
        return "it is a single game; start a tournament with run"
    if not tournament.pool.has_todays_rules:
        return "the rules have changed since it began, so new games would not compare with its own"
    if isinstance(design, InRounds):
        return (
            "its later rounds depend on the games that it has; to tell the best apart, run"
            f" tourney final {tournament.id}"
        )
    if isinstance(design, PairedComparison):
        same = "the same starts and --seed" if design.lineups else f"--seeds-from {tournament.id}"
        return (
            "a comparison's test depends on the cap that it began with; compare again with a"
            f" higher --max-games and {same}, and {reused}"
        )
    if tournament.person_raced:
        return f"its seeds are those of {tournament.person_raced}; race more runs, and {reused}"
    if design.seeds:
        return f"it has no seeds but those that were given; run it with more, and {reused}"
    if tournament.has_person and design.renumbered_for(design.games + 1):
        return "it ends within a rotation, so a longer one would give its people other deals"
    return None
