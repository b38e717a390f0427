"""Commands that read the database, and never create it."""

from functools import cache
from pathlib import Path
from typing import Annotated, Final

import typer

from rulesets.errors import InputError
from tourney.cli.options import (
    ByStartOption,
    JsonOption,
    RulesOption,
    SavesOption,
    TournamentOption,
)
from tourney.cli.scopes import RealOption, RulesetArgument, RulesVersionOption, chosen_scope
from tourney.util.errors import TourneyError
from tourney.util.saves import Saves
from tourney.util.text import counted

cli = typer.Typer()

# Imported runs can bring a pool for every Ascension.
_OTHER_POOLS: Final = 5
# Of a large race, in its line of the list.
_BEST_RUNS: Final = 3


@cli.command()
def leaderboard(
    ruleset: RulesetArgument = None,
    options: RulesOption = None,
    tournament: TournamentOption = None,
    real: RealOption = False,
    rules_version: RulesVersionOption = None,
    head_to_head: Annotated[
        bool, typer.Option("--head-to-head", help="Show how each pair did where both played.")
    ] = False,
    players: Annotated[
        list[str] | None,
        typer.Option(
            "-p",
            "--player",
            metavar="NAME",
            help="Show one player's page, or several head to head.",
        ),
    ] = None,
    top: Annotated[
        int | None, typer.Option("--top", metavar="N", min=1, help="Show the first N players.")
    ] = None,
    by_start: ByStartOption = False,
    as_json: JsonOption = False,
    saves: SavesOption = None,
) -> None:
    """Show the ratings, or one tournament's standings."""
    from tourney.cli.output import remark
    from tourney.cli.standings_table import print_head_to_head, print_player, print_with_starts
    from tourney.results.standings.tables import standings_of
    from tourney.store import Store, pools

    if top and (players or as_json):
        raise InputError("--top shortens the printed table, so it goes with neither -p nor --json")
    with Store(Saves.find(saves).database, create=False) as store:
        scope = chosen_scope(store, ruleset, options, tournament, real, rules_version)
        table = standings_of(store, scope)
        chosen = list({row.player_id: row for row in map(table.find, players or ())}.values())
        if len(chosen) == 1:
            print_player(store, table, chosen[0], as_json)
        elif head_to_head or chosen:
            print_head_to_head(table, chosen, top, as_json)
        else:
            print_with_starts(store, table, as_json, by_start, top)
        if tournament is not None:
            return
        played = pools.played(store)
        if not played:
            remark("No game has been rated yet. Play one, or see tourney run --help.")
        others = [] if as_json else [each for each in played if each != table.pool]
        for other in others[:_OTHER_POOLS]:
            remark(f"Also rated: {other.title}")
        if len(others) > _OTHER_POOLS:
            remark(f"The app's leaderboard shows these and {len(others) - _OTHER_POOLS} more.")


@cli.command()
def games(
    tournament: TournamentOption = None,
    player: Annotated[
        str | None,
        typer.Option("-p", "--player", metavar="NAME", help="Only those that it played."),
    ] = None,
    result: Annotated[
        str,
        typer.Option(
            "--result",
            metavar="RESULT",
            show_default=False,
            help="drawn, run-won, with-faults or unrated. With -p, also first-place, not-first or"
            " last-place.",
        ),
    ] = "any-result",
    as_json: JsonOption = False,
    saves: SavesOption = None,
) -> None:
    """List the stored games, in the order rated."""
    from tourney.cli.output import print_json_list, say
    from tourney.store import Store, pools, tournaments
    from tourney.store.game_list import ids_named, search

    with Store(Saves.find(saves).database, create=False) as store:
        stored = search(store, tournament, player, result)
        hides_seed = cache(lambda held_in: tournaments.hides_seed(store, held_in))
        seeds_of = cache(lambda pool_id: pools.get(store, pool_id).seed_format)
        if as_json:
            print_json_list(
                game.to_json(seeds_of(game.pool_id), hides_seed(game.tournament_id))
                for game in stored
            )
            return
        named = [] if player is None else ids_named(store, player)
        say("  game  tournament         game seed  seats and scores")
        for game in stored:
            shown = game.few_seats(_BEST_RUNS, named)
            seats = ", ".join(
                f"{seat.name} {seat.score_text}" + " (imported)" * bool(seat.imported_from)
                for seat in shown
            )
            if more := len(game.seats) - len(shown):
                seats += f", and {more:,} more"
            unrated = f"  (unrated: {game.unrated_because})" if game.unrated_because else ""
            held_in = "-" if game.casual else game.tournament_id
            is_hidden = hides_seed(game.tournament_id)
            seed = "hidden" if is_hidden else seeds_of(game.pool_id).text(game.seed)
            say(f"{game.id:6}  {held_in:>10}  {seed:>16}  {seats}{unrated}")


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
            [str(t.id), state, f"{t.done:,}/{t.total:,}", t.pool.title, t.players_text]
            for t, state in listed
        ],
    )


@cli.command()
def verify(
    out: Annotated[
        Path | None,
        typer.Option(
            "--out",
            metavar="FILE",
            help="Write the real game's runs that differ from ours to a .jsonl.gz, to send in.",
        ),
    ] = None,
    as_json: JsonOption = False,
    saves: SavesOption = None,
) -> None:
    """Replay every game from its seed, and recompute every rating."""
    from tourney.cli.output import print_json, progress_bar, remark, say
    from tourney.results.publishing.transcripts import write_differing_runs
    from tourney.results.verify import verify
    from tourney.store import Store, pools
    from tourney.store.games import game_count

    folder = Saves.find(saves)
    with Store(folder.database, create=False) as store:
        with progress_bar() as bar:
            task = bar.add_task("games", total=game_count(store))
            found = verify(store, lambda: bar.advance(task))
        missing = {pool.missing.reason for pool in pools.by_id(store).values() if pool.missing}
        written = out and write_differing_runs(store, found.real_runs, out, folder)
    if as_json:
        real_runs = [{"game": id} | check.to_json() for id, check in found.real_runs.items()]
        print_json(vars(found) | {"real_runs": real_runs})
    else:
        for problem in found.problems:
            say(problem)
        for id, check in found.real_runs.items():
            first, *rest = check.lines()
            say(f"Game {id}, in the real game: {first}")
            for line in rest:
                say(f"  {line}")
        say(f"{counted(found.proved, 'game')} proved by replay.")
        if found.not_checkable:
            why = "played in the real game, or under rules that have changed"
            why += "".join(f"; or {reason}" for reason in sorted(missing))
            say(f"{counted(found.not_checkable, 'game')} not checkable: {why}.")
        if not found.problems:
            say("Every rating and total agrees with the games.")
    if out:
        done = f"Wrote {counted(written, 'run')} to {out}." if written else None
        remark(done or f"No run of the real game differs from ours, so {out} was not written.")
    elif any(check.is_our_fault for check in found.real_runs.values()):
        remark("To report a difference, send us the file of: tourney verify --out runs.jsonl.gz")
    if found.problems:
        raise TourneyError(f"{counted(len(found.problems), 'problem')} found")
