"""Standings, their head-to-head matrix and a player's page, as the command line prints them."""

import sys
from collections.abc import Sequence

from rulesets.errors import InputError
from tourney.cli.bench_text import print_bench
from tourney.cli.output import print_blocks, print_json, print_table, say
from tourney.cli.stages_text import print_stages
from tourney.display.blocks import Block, Heading
from tourney.results.findings import Findings, findings_of
from tourney.results.standings import wording
from tourney.results.standings.notes import notes, on_groups
from tourney.results.standings.profile import profile
from tourney.results.standings.tables import FEW, Standing, Standings
from tourney.results.starts.outcomes import ByStart
from tourney.store import Store, games, tournaments
from tourney.util.text import some_of


def print_standings(standings: Standings, top: int | None = None) -> None:
    """Without `top`, a pipe gets every row, but a large board must not scroll its best away."""
    say(wording.heading(standings))
    if not standings.rows:
        return
    rows = standings.rows[: top or (FEW if standings.is_large and sys.stdout.isatty() else None)]
    print_table(*wording.table(standings, rows))
    _say_if_cut(standings, rows, "-p NAME for one player")
    details = wording.calls_and_faults(standings, rows)
    if details.rows:
        say("")
        print_table(*details)
    for note in notes(standings):
        say(note)
    print_stages(standings)


def _say_if_cut(standings: Standings, rows: Sequence[Standing], choosing: str) -> None:
    if len(rows) < len(standings.rows):
        which = "" if standings.tournament is None else f" --tournament {standings.tournament}"
        say(
            f"These are the first {len(rows):,} of {len(standings.rows):,} players."
            f" tourney leaderboard{which} takes --top N for more, and {choosing}."
        )


def print_with_starts(
    store: Store, standings: Standings, as_json: bool, by_start: bool, top: int | None = None
) -> None:
    """Standings, with what they are of if their games began at starts or raced imported runs."""
    tournament = standings.tournament
    if tournament and tournaments.get(store, tournament).is_bench and not by_start:
        print_bench(store, tournament, as_json)
        return
    findings = findings_of(store, standings)
    own = findings.json if findings else {}
    if not standings.pool.has_starts:
        if by_start:
            raise InputError("--by-start is for a tournament whose games began at starts")
        if as_json:
            print_json(standings.to_json() | own)
            return
        print_standings(standings, top)
        if findings:
            print_beside_person(store, findings, standings)
        return
    results = ByStart(store, standings)
    if as_json:
        print_json(standings.to_json() | {"starts": results.to_json()} | own)
    elif findings and not by_start:
        _print_findings(findings, standings)
    else:
        print_standings(standings, top)
        print_starts(results, by_start)


def print_beside_person(store: Store, findings: Findings, standings: Standings) -> None:
    say("")
    print_blocks([Heading(findings.title), *findings.answer, *findings.blocks])
    (game,) = games.latest_of(store, standings.tournament or 0, 1)
    say("To see where the runs of one game parted, and what it cost:")
    say(standings.command(["review", str(game.id)]))


def _print_findings(findings: Findings, standings: Standings) -> None:
    for line in (f"{standings.title} · {findings.title}", *findings.answer, ""):
        say(line)
    print_blocks(findings.blocks)


def print_starts(results: ByStart, by_start: bool) -> None:
    for line in results.description:
        say(line)
    if by_start:
        say("")
        print_table(*results.table())
        say(results.legend)


def print_head_to_head(
    standings: Standings, chosen: Sequence[Standing], top: int | None, as_json: bool
) -> None:
    """Of the chosen players, or else of the first."""
    chosen = sorted(chosen, key=standings.place_of)
    if as_json:
        print_json(standings.to_json() | {"head_to_head": list(standings.pairs_json(chosen))})
        return
    say(wording.heading(standings))
    if standings.rows:
        rows = chosen or standings.rows[: top or (FEW if standings.is_large else None)]
        if len(rows) == len(standings.rows) or standings.any_met(rows):
            print_blocks([wording.matrix(standings, rows), wording.MATRIX_LEGEND])
        else:
            say(f"No two of these have met: {some_of([row.label for row in rows], most=FEW)}.")
        if not chosen:
            _say_if_cut(standings, rows, "-p A -p B for chosen players")
        for note in on_groups(standings):
            say(note)


def print_player(store: Store, standings: Standings, row: Standing, as_json: bool) -> None:
    page = profile(store, standings, row)
    if as_json:
        print_json(page.to_json())
        return
    for line in (f"{row.label} · {standings.title} · {standings.pool.title}", *page.facts(), ""):
        say(line)
    neighbours, (rivals, left_out) = page.neighbours(), page.rivals()
    blocks: list[Block] = [Heading("Around it"), neighbours] if neighbours else []
    if rivals.rows:
        blocks += [Heading("Head to head"), rivals]
    if left_out:
        blocks.append(f"{left_out} Add -p RIVAL for any other.")
    if losses := page.losses():
        blocks += [Heading("Loss by context"), *losses]
    for figure in page.figures:
        blocks += [Heading(figure.title), figure.chart, figure.caption]
    print_blocks(blocks)
