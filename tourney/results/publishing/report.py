"""One tournament as one HTML page, which needs no other file and no network."""

import platform
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib import metadata
from typing import Any, Final, NamedTuple

import jinja2
from rich.text import Text

from players.llm.calls import Call, Message
from players.secrets.redaction import hide_secrets
from rulesets.errors import InputError
from tourney.core.schedule import PairedComparison
from tourney.display.charts import Figure, as_ansi
from tourney.results.bench.overview import Overview, read_overview
from tourney.results.comparison import read_comparison
from tourney.results.findings import findings_of
from tourney.results.publishing import bench_plots, plots, rerun
from tourney.results.review import wording as review_wording
from tourney.results.review.account import Account, account_if_any
from tourney.results.stages import wording as stage_wording
from tourney.results.standings import wording
from tourney.results.standings.head_to_head import HeadToHead
from tourney.results.standings.notes import notes
from tourney.results.standings.profile import profile
from tourney.results.standings.tables import Standing, Standings, tournament_standings
from tourney.results.starts.outcomes import description
from tourney.stats.field_size import is_large
from tourney.stats.intervals import FEWEST_SEEDS
from tourney.store import Store, games, pools, starts, tournaments
from tourney.store.reviews import Selection
from tourney.store.tournaments import Tournament
from tourney.util.text import counted, ordinal, printable, thinking_time

# Those whose figures are plotted side by side. More could not be told apart.
PLOTTED_PLAYERS: Final = len(plots.COLOURS)
_WORST_DECISIONS: Final = 10
# Of a large field, those in the matrix and in the plot of means.
_NAMED_PLAYERS: Final = 16


class Report(NamedTuple):
    page: str
    plots: Sequence[plots.Plot]


def report(store: Store, tournament_id: int, title: str = "") -> Report:
    with store.reading():
        tournament = tournaments.get(store, tournament_id)
        tournament.pool.require_game()
        if not tournament.done:
            raise InputError(f"tournament {tournament_id} has no finished game to report")
        standings = tournament_standings(store, tournament_id).for_publishing()
        pool = tournament.pool
        is_ours = not (pool.is_real or tournament.is_import or tournament.is_bench)
        can_repeat = is_ours and not tournament.hides_seed
        experiment = rerun.experiment_file(store, tournament) if can_repeat else ""
        unrated = sum(tournaments.unrated_games(store, tournament_id).values())
        is_comparison = isinstance(tournament.design, PairedComparison)
        entered = {each.entrant.identity: each for each in rerun.contestants(store, tournament)}
        stored_starts = starts.in_schedule(store, tournament)
        own, across = _overviews(store, tournament)
        drawn = bench_plots.of_columns(own.columns) if own.columns else _plots(store, standings)
        review = account_if_any(store, Selection(standings.scope), _WORST_DECISIONS)
        if review and tournament.is_competition and not review.is_whole:
            review = None  # the ends of the worst games, judged for the authors, are no fair sample
        page = template("report.html.jinja").render(
            given_title=title,
            across=across,
            tournament=tournament,
            rules=pool.rules,
            options=pool.options_text,
            standings=standings,
            compared=_named(standings),
            any_met=standings.any_met(_named(standings)),
            comparison=read_comparison(store, tournament) if is_comparison else None,
            findings=findings_of(store, standings),
            table=wording.table(standings),
            notes=notes(standings) + description(stored_starts, tournament.design),
            calls_and_faults=wording.calls_and_faults(standings),
            matrix_legend=wording.MATRIX_LEGEND,
            plots=drawn,
            review=review,
            of_models=_of_models(store, standings, review),
            transcript=_transcript,
            review_wording=review_wording,
            stages=standings.stages,
            stage_wording=stage_wording,
            plotted=PLOTTED_PLAYERS,
            fewest_seeds=FEWEST_SEEDS,
            unrated=unrated,
            other_games=pools.rated_games(store, pool) - (tournament.done - unrated),
            bench=rerun.of_bench(store, tournament),
            experiment=experiment,
            download=_download("toml", experiment),
            starts_name=rerun.STARTS_FILE,
            starts_download=_download("json", rerun.starts_file(store, tournament)),
            real_seeds=",".join(map(pool.seed_format.text, tournament.real_seeds)),
            contestants=list(entered.values()),
            digest=games.results_digest(store, tournament_id),
            versions={"tourney": metadata.version("tourney"), "Python": platform.python_version()},
        )
    return Report(page, drawn)


def _overviews(store: Store, tournament: Tournament) -> tuple[Overview, Overview | None]:
    """Of a bench alone, and of its entrants on all suites, if they have played another."""
    if not tournament.is_bench:
        return Overview(()), None
    own = read_overview(store, [tournament.id])
    across = read_overview(store, (), [row.player for each in own.columns for row in each.rows])
    has_others = own.columns and len({each.suite.digest for each in across.columns}) > 1
    return own, across if has_others else None


def _of_models(store: Store, standings: Standings, review: Account | None) -> Account | None:
    """Beside a weak bot, no decision of a model would be among the costliest."""
    models = [row.player_id for row in standings.rows if row.spend.calls]
    if review is None or not 0 < len(models) < len(standings.rows):
        return None
    return account_if_any(store, review.selection._replace(players=models), _WORST_DECISIONS)


def _transcript(calls: Sequence[Call]) -> Iterator[tuple[str, str]]:
    """Each turn once, with who took it."""
    shown: Sequence[Message] = ()
    for call in calls:
        for at, (role, content) in enumerate(call.messages):
            is_new = call.messages[: at + 1] != shown[: at + 1]
            if is_new and (role != "assistant" or at + 1 == len(call.messages)):
                yield role, hide_secrets(content)
        shown = call.messages
        if call.reasoning:
            yield "reasoning", hide_secrets(call.reasoning)
        yield "reply", hide_secrets(call.reply or call.error or "")


def _download(kind: str, text: str) -> str:
    return f"data:application/{kind};base64,{b64encode(text.encode()).decode()}"


def _named(standings: Standings) -> list[Standing]:
    return standings.rows[: _NAMED_PLAYERS if standings.is_large else None]


def _plots(store: Store, standings: Standings) -> list[plots.Plot]:
    rows = standings.rows[:PLOTTED_PLAYERS]
    colours = {row.label: colour for row, colour in zip(rows, plots.COLOURS, strict=False)}
    by_title: dict[str, dict[str, Figure]] = defaultdict(dict)
    for row in rows:
        for figure in profile(store, standings, row).figures:
            by_title[figure.title][row.label] = figure
    with plots.styled():
        field = [plots.whole_field(standings)] if standings.is_large else []
        beside = [plots.side_by_side(each, colours) for each in by_title.values()]
        return [plots.means(standings, _named(standings)), *field, *beside]


def template(name: str) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("tourney.results.publishing", "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_printable,
    )
    environment.globals |= {"counted": counted, "cell": wording.cell, "tint": _tint}
    environment.globals["is_large"] = is_large
    environment.globals |= {"ordinal": ordinal, "thinking_time": thinking_time}
    environment.globals["as_text"] = lambda chart: Text.from_ansi(as_ansi(chart, 72)).plain
    return environment.get_template(name)


def _printable(value: Any) -> Any:
    """What a macro gives is markup already, and must keep its type."""
    return printable(value) if type(value) is str else value


def _tint(met: HeadToHead) -> str:
    colour = "0 114 178" if met.share > 0.5 else "230 159 0"
    return f"rgb({colour} / {abs(met.share - 0.5) * 0.8:.2f})"
