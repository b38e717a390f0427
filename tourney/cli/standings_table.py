"""Standings as the command line prints them."""

from rulesets import get_ruleset
from tourney.cli.output import print_json, print_table, say
from tourney.standings import Standing, Standings
from tourney.text import counted, money


def print_standings(standings: Standings, as_json: bool) -> None:
    if as_json:
        print_json(standings.to_json())
        return
    scope = "Leaderboard" if standings.tournament is None else f"Tournament {standings.tournament}"
    say(f"{scope} · {standings.pool.title} · {counted(standings.games, 'game')}")
    if not standings.rows:
        return
    score = get_ruleset(standings.pool.ruleset).score_name
    headings = [">#", "player", ">games", f">{score}", ">95% interval", ">wins", ">μ", ">σ"]
    print_table([*headings, ">μ-3σ", ">faults"], map(_cells, standings.rows))
    if standings.tournament is None:
        say(f"By TrueSkill's μ-3σ, which depends on the order of games. Mean {score} does not.")
    _print_calls_and_faults([row for row in standings.rows if row.spend.calls or row.faults])


def _print_calls_and_faults(rows: list[Standing]) -> None:
    if not rows:
        return
    say("")
    headings = ["player", ">calls", ">tokens", ">cost", ">replaced", "faults"]
    print_table(headings, map(_call_cells, rows))
    for row in rows:
        if row.flagged:
            share = f"{row.replaced_share:.0%} of its moves were replaced by random ones"
            say(f"! {row.label}: {share}, so its result says little about its play.")


def _call_cells(row: Standing) -> list[str]:
    return [
        row.label,
        f"{row.spend.calls:,}",
        "unknown" if row.spend.tokens is None else f"{row.spend.tokens:,}",
        money(row.spend.cost),
        f"{row.replaced:,}",
        ", ".join(f"{count:,} {kind}" for kind, count in row.faults_by_kind.items()) or "none",
    ]


def _cells(row: Standing) -> list[str]:
    return [
        str(row.rank),
        row.label,
        f"{row.games:,}",
        f"{row.mean:.2f}",
        "-" if row.low is None else f"{row.low:.2f} to {row.high:.2f}",
        f"{row.win_rate:.0%}",
        f"{row.rating.mu:.1f}",
        f"{row.rating.sigma:.2f}",
        f"{row.rating.conservative:.1f}",
        f"{'! ' if row.flagged else ''}{row.faults:,}",
    ]
