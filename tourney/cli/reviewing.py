"""`tourney review`."""

from contextlib import suppress
from typing import Annotated

import typer

from rulesets.errors import InputError
from tourney.cli.options import JsonOption, SavesOption, WorkersOption

cli = typer.Typer()


@cli.command()
def review(
    game_id: Annotated[
        int | None, typer.Argument(metavar="GAME", help="Its id in tourney games.")
    ] = None,
    tournament: Annotated[
        int | None, typer.Option("--tournament", metavar="ID", help="Review this tournament.")
    ] = None,
    players: Annotated[
        list[str] | None,
        typer.Option("-p", "--player", metavar="NAME", help="Only this player's decisions."),
    ] = None,
    sample: Annotated[
        int | None,
        typer.Option("--games", metavar="N", min=1, help="Only N of its games, drawn at random."),
    ] = None,
    top: Annotated[
        int, typer.Option("--top", metavar="N", min=0, help="How many decisions to list.")
    ] = 10,
    workers: WorkersOption = None,
    as_json: JsonOption = False,
    saves: SavesOption = None,
) -> None:
    """Find the decisions that cost the most, and the better moves."""
    from tourney.cli import review_text
    from tourney.cli.invocation import Invocation
    from tourney.cli.output import print_json
    from tourney.results.replay import run_comparison
    from tourney.results.replay.seeds import reveal
    from tourney.results.review import choosing
    from tourney.results.review.account import account
    from tourney.store import Store, games
    from tourney.tui.shell.preferences import Preferences

    if (game_id is None) == (tournament is None):
        raise InputError("give either a GAME, as tourney games lists them, or --tournament ID")
    if sample and tournament is None:
        raise InputError("--games takes a sample of a tournament; give it with --tournament ID")
    invocation = Invocation(saves, workers, as_json=as_json)
    viewer = Preferences.load(invocation.saves).name
    with Store(invocation.saves.database, create=False) as store:
        game = None if game_id is None else games.get(store, game_id)
        if game:
            selection = choosing.of_game(store, game, players or ())
            reveal(store, game, viewer)
        else:
            selection = choosing.of_tournament(store, tournament or 0, players or (), sample)
        is_finished = False
        with suppress(KeyboardInterrupt):  # what has been found is still worth showing
            review_text.review_to_the_end(store, selection, workers)
            is_finished = True
        found = account(store, selection, top)
        for entry in (*found.worst, *found.opinions):
            reveal(store, entry.game, viewer)
        runs = run_comparison.of_players(store, game, selection.players) if game else {}
        if as_json:
            print_json(found.to_json() | {"runs": [each.data for each in runs.values()]})
        else:
            folder = invocation.saves.folder if saves else None
            review_text.print_title(store, found, game)
            review_text.print_account(store, found, game, folder)
            if game and runs:
                review_text.print_runs(game, runs)
            elif not game:
                review_text.print_race(store, tournament or 0)
    if not is_finished:
        words = [str(game_id)] if game else ["--tournament", str(tournament)]
        words += [word for name in players or () for word in ("-p", name)]
        words += ["--games", str(sample)] * bool(sample) + ["--top", str(top)]
        invocation.remark_on_stop("review", *words)
        raise KeyboardInterrupt
