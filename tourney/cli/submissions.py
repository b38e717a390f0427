"""A competition on the command line: its flags, its check, its authors' pages and its kit."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tourney.cli.options import RULESET_HELP, SavesOption
from tourney.util.saves import Saves

if TYPE_CHECKING:
    from collections.abc import Callable

    from tourney.cli.invocation import Invocation
    from tourney.planning.experiment import Experiment
    from tourney.results.review.reviewing import Progress
    from tourney.running.starting import Work
    from tourney.store import Store

cli = typer.Typer()

SubmissionsOption = Annotated[
    Path | None,
    typer.Option(
        "--submissions", metavar="DIR", help="Enter each file or folder in it, in a sandbox."
    ),
]
NoSandboxOption = Annotated[
    bool,
    typer.Option("--no-sandbox", help="Let the submissions use all your files and your network."),
]
MoveSecondsOption = Annotated[
    float | None,
    typer.Option(metavar="S", help="The submissions' time limit for a move. Default: 5."),
]
StartSecondsOption = Annotated[
    float | None,
    typer.Option(metavar="S", help="The submissions' time limit for starting. Default: 30."),
]
MemoryOption = Annotated[
    int | None, typer.Option(metavar="MB", help="Each submission's memory. Default: 1,024.")
]


@cli.command()
def starter(
    ruleset: Annotated[str, typer.Argument(metavar="RULESET", help=RULESET_HELP)],
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to write it in.")],
    language: Annotated[str, typer.Option(metavar="python|javascript")] = "python",
    saves: SavesOption = None,
) -> None:
    """Write a starter kit for a competition's authors.

    It is a bot that already plays, with a README that says how to test it.
    """
    from players.files.user_files import full_path
    from tourney.cli.output import say
    from tourney.planning.submissions.starter_kit import write_starter_kit

    for file in write_starter_kit(ruleset, language, full_path(folder)):
        say(str(file))


def check_entries(
    how: "Invocation",
    read: "Experiment",
    make: "Callable[[Store, Experiment], Work]",
    dry_run: bool,
) -> "Experiment":
    """Try any entries that were read. The rejections are printed even if the work is refused."""
    from tourney.cli.output import remark, stage_bar
    from tourney.planning.submissions.entering import try_submissions
    from tourney.store import Store

    try:
        if read.entries and dry_run:
            remark("No entry has been run, so more may be rejected when they are.")
        elif read.entries:
            with Store(how.saves.database, create=False) as store:
                make(store, read)  # a wrong flag is refused before the wait
            with stage_bar() as show:
                read = try_submissions(read, how.workers, lambda *n: show("entries checked", *n))
    finally:
        for each in read.rejected:
            remark(f"Rejected {each.player}: {each.full_reason}")
    return read


def write_authors_pages(
    saves: Saves, tournament: int, title: str, given: Path | None, workers: int | None
) -> None:
    """By default they are not beside the report, so that they are not published with it."""
    from players.files.user_files import full_path
    from tourney.cli.output import remark, stage_bar
    from tourney.results.publishing.authors import authors_pages, review_for_authors
    from tourney.results.publishing.files import replacing
    from tourney.store import Store
    from tourney.util.errors import trying_to
    from tourney.util.text import counted

    folder = full_path(given) if given else saves.folder / "authors" / f"tournament-{tournament}"

    def write(store: Store) -> None:
        written = 0
        for name, page in authors_pages(store, tournament, title):
            with replacing(folder / name, saves, (".html",)) as stream:
                stream.write(page)
            written += 1
        remark(f"Wrote {counted(written, 'page')}, each for one entry's author alone, in {folder}")

    @cache
    def announce(entries: int) -> None:
        games = counted(entries, "worst game")
        remark(f"Judging {games} for the authors' pages. Ctrl+C writes them with what is done.")

    with trying_to(f"write the authors' pages in {folder}; name another folder with --authors"):
        folder.mkdir(parents=True, exist_ok=True)
    with Store(saves.database, create=False) as store:
        store.write_to_a_copy_if_unwritable()
        try:
            with stage_bar() as show:

                def hear(progress: "Progress") -> None:
                    announce(progress.total)
                    show("entries judged", progress.done, progress.total)

                review_for_authors(store, tournament, hear, workers)
        except KeyboardInterrupt:
            # Hundreds of entries take minutes to judge, and their faults need no judge.
            remark("Not every entry has been judged. To go on, give the same command again.")
            write(store)
            raise
        write(store)
