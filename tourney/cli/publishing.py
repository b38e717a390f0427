"""`tourney export` and `tourney report`."""

import sys
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from io import TextIOWrapper
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final, TextIO

import typer

from rulesets.errors import InputError, pick
from tourney.cli.options import (
    LuckOption,
    RulesOption,
    SavesOption,
    StartOption,
    TournamentOption,
    UntilOption,
    WorkersOption,
)
from tourney.cli.scopes import RealOption, RulesVersionOption, chosen_scope
from tourney.util.saves import Saves

if TYPE_CHECKING:
    from tourney.results.publishing.trajectories import Trajectories
    from tourney.store import Store
    from tourney.store.pools import Scope

cli = typer.Typer()

_TABLES: Final = ("standings", "head-to-head")
_STORED: Final = ("games", "matches", "moves", "calls", "reviews")
_STARTS: Final = "starts"
_TRAJECTORIES: Final = "trajectories"
_ALL: Final = (*_TABLES, *_STORED, _TRAJECTORIES, _STARTS)
# The files that each format may replace. Its first ending also chooses it.
_ENDINGS: Final = {
    "csv": (".csv", ".txt"),
    "jsonl": (".jsonl", ".ndjson", ".json", ".txt"),
    "markdown": (".md", ".markdown", ".txt"),
    "latex": (".tex", ".txt"),
}
_FORMATS: Final = {endings[0]: format_ for format_, endings in _ENDINGS.items()}
FORMAT_NAMES: Final = "|".join(_FORMATS.values())
_PAGE_ENDINGS: Final = (".html", ".htm")

FiguresOption = Annotated[
    Path | None,
    typer.Option("--figures", metavar="FOLDER", help="Also write each plot there, as SVG and PDF."),
]


@cli.command()
def export(
    what: Annotated[str, typer.Argument(metavar="WHAT", help=", ".join(_ALL) + ".")],
    ruleset: Annotated[
        str | None,
        typer.Argument(
            metavar="RULESET",
            help="Default: everything stored, or the standings under the rules played last.",
        ),
    ] = None,
    options: RulesOption = None,
    tournament: TournamentOption = None,
    real: RealOption = False,
    rules_version: RulesVersionOption = None,
    format_: Annotated[
        str | None,
        typer.Option(
            "--format",
            metavar=FORMAT_NAMES,
            help="Default: by the file's ending, or else csv, or jsonl for trajectories.",
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option("--out", metavar="FILE", help="Default: stdout.")
    ] = None,
    players: Annotated[
        list[str] | None,
        typer.Option("-p", "--player", metavar="PLAYER", help="Only this player's trajectories."),
    ] = None,
    agent: Annotated[
        str | None,
        typer.Option(
            "--as",
            metavar="AGENT",
            help="Give anyone's trajectories in the prompts of this agent or LLM player.",
        ),
    ] = None,
    only_messages: Annotated[
        bool,
        typer.Option("--only-messages", help="Trajectories with no other key, and no bad answer."),
    ] = False,
    start: StartOption = None,
    until: UntilOption = None,
    fresh_luck: LuckOption = None,
    saves: SavesOption = None,
) -> None:
    """Write standings, games, reviews and more for other programs."""
    from tourney.cli.output import remark
    from tourney.results.publishing.export import (
        stored_records,
        write_losses,
        write_stored,
        write_table,
    )
    from tourney.results.standings.tables import standings_of
    from tourney.store import Store, pools

    what = pick("thing to export", what, _ALL)
    names_a_pool = bool(ruleset or options or real) or rules_version is not None
    if what != _TRAJECTORIES and (players or agent is not None or only_messages):
        raise InputError("-p, --as and --only-messages are for exporting trajectories")
    if what == _STARTS:
        if names_a_pool or format_ or (tournament is None) == (not start):
            raise InputError("starts are exported as JSON, and chosen by --start or --tournament")
        _export_starts(
            start or [f"starts of tournament {tournament}"], until, fresh_luck, out, saves
        )
        return
    if start or until is not None or fresh_luck is not None:
        raise InputError("--start, --until and the choice of luck are for exporting starts")
    format_ = chosen_format(format_, out, "jsonl" if what == _TRAJECTORIES else "csv")
    if what == _TRAJECTORIES and format_ != "jsonl":
        raise InputError(f"trajectories go to jsonl, not to {format_}")
    is_typeset = format_ not in ("csv", "jsonl")
    if what in _STORED and what != "reviews" and is_typeset:
        raise InputError(
            f"{format_} is for {', '.join(_TABLES)} and reviews; {what} go to csv or jsonl"
        )
    folder = Saves.find(saves)
    with Store(folder.database, create=False) as store:
        scope = chosen_scope(store, ruleset, options, tournament, real, rules_version)
        is_narrowed = names_a_pool or tournament is not None
        is_narrowed |= agent is not None  # an agent plays one game
        within = scope if is_narrowed else None
        remarks: Iterable[str] = ()
        with writing(out, folder, format_) as stream:
            if what in _TABLES:
                write_table(stream, standings_of(store, scope), what, format_)
            elif is_typeset:
                write_losses(stream, store, scope, format_)
            elif what == _TRAJECTORIES:
                found = _trajectories(folder, store, within, players or [], agent)
                write_stored(stream, store, found.records(only_messages), format_)
                remarks = found.remarks()
            else:
                write_stored(stream, store, stored_records(store, within, what), format_)
        for line in remarks:
            remark(line)
        if what == "reviews":
            remark("This holds only what has been reviewed; see tourney review --help.")
        if what in ("moves", "reviews", _TRAJECTORIES):
            for pool in [scope.pool] if is_narrowed else pools.by_id(store).values():
                if pool.missing:
                    remark(f"Left out: {pool.title}")
        if (ruleset or agent) and not options and tournament is None:
            for other in pools.played(store):
                if other.ruleset == scope.pool.ruleset and other != scope.pool:
                    remark(f"Left out: {other.title}")


def _trajectories(
    folder: Saves, store: "Store", scope: "Scope | None", players: list[str], agent: str | None
) -> "Trajectories":
    from tourney.planning.agents import agent_entrant
    from tourney.planning.player_files import note_key_variables
    from tourney.results.publishing.trajectories import Trajectories

    note_key_variables(folder)
    asked = agent_entrant(folder, scope.pool.ruleset, agent) if scope and agent else None
    return Trajectories(store, scope, players, asked)


def _export_starts(
    texts: list[str],
    until: str | None,
    fresh_luck: bool | None,
    out: Path | None,
    saves: Path | None,
) -> None:
    from tourney.cli.output import remark
    from tourney.results.publishing.files import replacing
    from tourney.results.replay.seeds import refuse_hidden_starts, reveal_starts
    from tourney.results.starts.exporting import position_file
    from tourney.results.starts.outcomes import description
    from tourney.results.starts.reading import read_starts
    from tourney.store import Store

    _print_in_utf8()
    folder = Saves.find(saves)
    with Store(folder.database, create=False) as store:
        found = read_starts(store, texts, until=until, fresh_luck=fresh_luck)
        refuse_hidden_starts(store, found)
        text = position_file(store, found)
        with replacing(out, folder, (".json",)) if out else nullcontext(sys.stdout) as stream:
            reveal_starts(store, found)
            stream.write(text)
    for line in description(found):
        remark(line)


@cli.command()
def report(
    tournament: Annotated[
        int | None, typer.Option("--tournament", metavar="ID", help="Default: the latest.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            "--out",
            metavar="FILE",
            help="Default: reports/tournament-ID.html in the saves folder.",
        ),
    ] = None,
    title: Annotated[
        str, typer.Option("--title", metavar="TEXT", help="Default: the game and the kind of play.")
    ] = "",
    figures: FiguresOption = None,
    review: Annotated[
        bool, typer.Option("--review", help="First review the games that have not been.")
    ] = False,
    authors: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER",
            help="For a competition's private pages. Default: authors/tournament-ID in the saves"
            " folder.",
        ),
    ] = None,
    workers: WorkersOption = None,
    saves: SavesOption = None,
) -> None:
    """Write a tournament's report as one HTML page.

    It has the results, and all that it takes to run the tournament again. For a competition, it
    also writes a private page for each author.
    """
    from tourney.cli.output import remark, say
    from tourney.cli.review_text import review_to_the_end
    from tourney.cli.submissions import write_authors_pages
    from tourney.planning.player_files import note_key_variables
    from tourney.results.publishing.figure_files import write_figures
    from tourney.results.publishing.files import replacing
    from tourney.results.publishing.report import report
    from tourney.results.review import choosing
    from tourney.store import Store, totals, tournaments

    if out is not None and out.suffix.lower() not in _PAGE_ENDINGS:
        raise InputError(f"a report is an HTML page; end {out} in {' or '.join(_PAGE_ENDINGS)}")
    folder = Saves.find(saves)
    with Store(folder.database, create=False) as store:
        if tournament is None:
            played = totals.tournaments_played(store)
            if not played:
                raise InputError(f"{store.path} holds no tournament; see tourney run --help")
            tournament = int(played[0]["id"])
        is_competition = tournaments.get(store, tournament).is_competition
        if authors and not is_competition:
            raise InputError(f"tournament {tournament} has no submissions, and so no authors")
        if review:
            review_to_the_end(store, choosing.of_tournament(store, tournament), workers)
        note_key_variables(folder)
        page, plots = report(store, tournament, title.strip())
    if out is None:
        out = folder.folder / "reports" / f"tournament-{tournament}.html"
        out.parent.mkdir(exist_ok=True)
    with replacing(out, folder, _PAGE_ENDINGS) as stream:
        stream.write(page)
    if figures:
        remark(write_figures(plots, figures))
    say(str(out))
    if is_competition:
        write_authors_pages(folder, tournament, title.strip(), authors, workers)


def writing(out: Path | None, saves: Saves, format_: str) -> AbstractContextManager[TextIO]:
    from tourney.results.publishing.files import replacing

    _print_in_utf8()
    return replacing(out, saves, _ENDINGS[format_]) if out else nullcontext(sys.stdout)


def _print_in_utf8() -> None:
    """A redirected export is a file like any other, whatever the system's own encoding."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")


def chosen_format(given: str | None, out: Path | None, default: str) -> str:
    if given is not None:
        return pick("format", given, _FORMATS.values())
    if out is None:
        return default
    if out.suffix.lower() not in _FORMATS:
        raise InputError(f"end {out} in one of {', '.join(_FORMATS)}, or give a --format")
    return _FORMATS[out.suffix.lower()]
