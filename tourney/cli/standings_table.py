"""Standings, their head-to-head matrix and a player's page, as the command line prints them."""

from tourney import standings_text
from tourney.cli.blocks import print_blocks
from tourney.cli.output import print_json, print_table, say
from tourney.profile import profile
from tourney.standings import Standing, Standings
from tourney.store import Store
from tourney.studies.study import Block, Heading


def print_standings(standings: Standings, as_json: bool) -> None:
    if as_json:
        print_json(standings.to_json())
        return
    say(standings_text.heading(standings))
    if not standings.rows:
        return
    print_table(*standings_text.table(standings))
    details = standings_text.calls_and_faults(standings)
    if details.rows:
        say("")
        print_table(*details)
    for note in standings_text.notes(standings):
        say(note)


def print_head_to_head(standings: Standings, as_json: bool) -> None:
    if as_json:
        print_json(standings.to_json() | {"head_to_head": standings.pairs_json()})
        return
    say(standings_text.heading(standings))
    if standings.rows:
        print_blocks([standings_text.matrix(standings), standings_text.MATRIX_LEGEND])


def print_player(store: Store, standings: Standings, row: Standing, as_json: bool) -> None:
    page = profile(store, standings, row)
    if as_json:
        print_json(page.to_json())
        return
    for line in (f"{row.label} · {standings.title} · {standings.pool.title}", *page.facts(), ""):
        say(line)
    rivals = page.rivals()
    blocks: list[Block] = [Heading("Head to head"), rivals] if rivals.rows else []
    for figure in page.figures:
        blocks += [Heading(figure.title), figure.chart, figure.caption]
    print_blocks(blocks)
