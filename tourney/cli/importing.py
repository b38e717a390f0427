"""`tourney import`."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rulesets.errors import InputError
from tourney.cli.options import JsonOption, SavesOption, WorkersOption

if TYPE_CHECKING:
    from tourney.cli.invocation import Invocation

cli = typer.Typer()


@cli.command("import")
def import_files(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="PATH...",
            help="Run histories or their folder, friends' result files, or a tourney database.",
        ),
    ] = None,
    name: Annotated[
        str | None,
        typer.Option(
            "--name", metavar="NAME", help="The person who played them, or whose database it is."
        ),
    ] = None,
    verbose: Annotated[
        bool, typer.Option("--verbose", help="List every file or game that is skipped.")
    ] = False,
    workers: WorkersOption = None,
    as_json: JsonOption = False,
    saves: SavesOption = None,
) -> None:
    """Store your runs of the real game, or a colleague's games.

    Without a path, it says where the game keeps its runs. Importing again adds only what is new.
    """
    from players.roster import Roster
    from tourney.cli import import_text
    from tourney.cli.invocation import Invocation
    from tourney.cli.output import print_json, progress_bar, remark
    from tourney.cli.sharing import import_results
    from tourney.planning.experiment import person_called
    from tourney.results.challenges.result_files import is_result_file
    from tourney.running.importing import Tally, find_sources, import_runs, importers
    from tourney.running.merging import database_among
    from tourney.store import Store

    how = Invocation(saves, workers, as_json=as_json)
    if database := database_among(paths or []):
        _import_database(how, database, name, verbose)
        return
    if paths and any(map(is_result_file, paths)):
        if name is not None:
            raise InputError("a result file says whose it is, so leave out --name")
        import_results(how, paths)
        return
    try:
        if not paths:
            raise InputError("name the files or the folder to import, with --name for the player")
        sources = find_sources(paths)
    except InputError:
        for importer in importers().values():
            remark(importer.WHERE)
        raise
    people = {each: Roster(each).entrant(person_called(name)) for each in importers()}
    tally = Tally()
    with Store(how.saves.database) as store:
        with suppress(KeyboardInterrupt), progress_bar() as bar:
            task = bar.add_task("files", total=len(sources))
            import_runs(store, sources, people, tally, lambda: bar.advance(task), workers)
        if as_json:
            print_json(import_text.to_json(store, tally))
        else:
            import_text.print_tally(store, tally, verbose, how.saves.folder if saves else None)
    if tally.done < len(sources):
        how.remark_on_stop("import", *map(str, paths), *(["--name", name] if name else []))
        raise KeyboardInterrupt


def _import_database(how: "Invocation", file: Path, name: str | None, verbose: bool) -> None:
    from tourney.cli import merge_text
    from tourney.cli.output import print_json, progress_bar
    from tourney.running.merging import Merged, label_for, merge
    from tourney.store import Store, games
    from tourney.store.other_database import opened_copy

    label, merged, is_whole = label_for(file, name), Merged(), False
    with opened_copy(file) as theirs, Store(how.saves.database) as store:
        with suppress(KeyboardInterrupt), progress_bar() as bar:
            task = bar.add_task("games", total=games.game_count(theirs))
            merge(store, theirs, label, merged, lambda: bar.advance(task))
            is_whole = True
        if how.as_json:
            print_json(merge_text.to_json(store, merged))
        else:
            merge_text.print_merged(store, merged, verbose)
    if not is_whole:
        how.remark_on_stop("import", str(file), *(["--name", name] if name else []))
        raise KeyboardInterrupt
