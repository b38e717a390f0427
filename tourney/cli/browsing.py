"""Commands that read the database, and never create it."""

from typing import Annotated

import typer

from rulesets import RULESET_NAMES, get_ruleset
from rulesets.errors import InputError
from tourney.cli.options import (
    JsonOption,
    RulesOption,
    SavesOption,
    TournamentOption,
    key_values,
)
from tourney.errors import TourneyError
from tourney.saves import Saves
from tourney.text import counted

cli = typer.Typer()


@cli.command()
def leaderboard(
    ruleset: Annotated[
        str | None,
        typer.Argument(metavar="[RULESET]", help="Default: the game and options played last."),
    ] = None,
    options: RulesOption = None,
    tournament: TournamentOption = None,
    real: Annotated[bool, typer.Option("--real", help="Of runs in the real game.")] = False,
    as_json: JsonOption = False,
    saves: SavesOption = None,
) -> None:
    """Show the ratings under one set of rules, or one tournament's standings."""
    from tourney import standings
    from tourney.cli.output import remark
    from tourney.cli.standings_table import print_standings
    from tourney.store import Store, pools

    with Store(Saves.find(saves).database, create=False) as store:
        if tournament is not None:
            table = standings.tournament_standings(store, tournament)
            rules = get_ruleset(ruleset or table.pool.ruleset)
            if rules.name != table.pool.ruleset or (
                options and rules.settle_options(key_values(options)) != table.pool.options
            ):
                raise InputError(f"tournament {tournament} is of other rules: {table.pool.title}")
            print_standings(table, as_json)
            return
        played = pools.played(store)
        if real:
            played = [each for each in played if each.is_real]
            if not played:
                raise InputError("no run of the real game has been rated; see tourney live --help")
        if played and not ruleset and not options:
            pool = played[0]
        else:
            rules = get_ruleset(ruleset or (played[0].ruleset if played else RULESET_NAMES[0]))
            pool = pools.find(store, rules.name, rules.settle_options(key_values(options)), real)
        print_standings(standings.leaderboard(store, pool), as_json)
        if not played:
            remark("No game has been rated yet. Play one, or see tourney run --help.")
        for other in played:
            if other != pool and not as_json:
                remark(f"Also rated: {other.title}")


@cli.command()
def games(
    tournament: TournamentOption = None, as_json: JsonOption = False, saves: SavesOption = None
) -> None:
    """List the stored games, in the order rated."""
    from tourney.cli.output import print_json_list, say
    from tourney.store import Store, tournaments
    from tourney.store.games import in_rated_order

    with Store(Saves.find(saves).database, create=False) as store:
        if tournament is not None:
            tournaments.get(store, tournament)
        stored = in_rated_order(store, tournament)
        if as_json:
            print_json_list(game.to_json() for game in stored)
            return
        say("  game  tournament  seats and scores")
        for game in stored:
            seats = ", ".join(f"{seat.name} {seat.score}" for seat in game.seats)
            unrated = f"  (unrated: {game.unrated_because})" if game.unrated_because else ""
            say(f"{game.id:6}  {'-' if game.casual else game.tournament_id:>10}  {seats}{unrated}")


@cli.command("tournaments")
def list_tournaments(as_json: JsonOption = False, saves: SavesOption = None) -> None:
    """List the tournaments, and which can be resumed."""
    from tourney.cli.output import print_json_list, print_table
    from tourney.store import Store, locks, tournaments

    with Store(Saves.find(saves).database, create=False) as store:
        listed = [
            (each, "finished" if each.finished else locks.state(store, each.id))
            for each in reversed(tournaments.listed(store))
        ]
    if as_json:
        print_json_list(each.to_json() | {"state": state} for each, state in listed)
        return
    print_table(
        [">id", "state", ">games", "rules", "entrants"],
        [
            [str(t.id), state, f"{t.done:,}/{t.total:,}", t.pool.title, ", ".join(t.names)]
            for t, state in listed
        ],
    )


@cli.command()
def verify(as_json: JsonOption = False, saves: SavesOption = None) -> None:
    """Replay every game from its seed, and recompute every rating."""
    from dataclasses import asdict

    from tourney.cli.output import print_json, progress_bar, say
    from tourney.store import Store
    from tourney.verify import verify

    with Store(Saves.find(saves).database, create=False) as store, progress_bar() as bar:
        task = bar.add_task("games", total=store.value("SELECT count(*) FROM games"))
        verdict = verify(store, lambda: bar.advance(task))
    if as_json:
        print_json(asdict(verdict))
    else:
        for problem in verdict.problems:
            say(problem)
        say(f"{counted(verdict.proved, 'game')} proved by replay.")
        if verdict.not_checkable:
            why = "played in the real game, or under rules that have changed"
            say(f"{counted(verdict.not_checkable, 'game')} not checkable: {why}.")
        if not verdict.problems:
            say("Every rating and total agrees with the games.")
    if verdict.problems:
        raise TourneyError(f"{counted(len(verdict.problems), 'problem')} found")
