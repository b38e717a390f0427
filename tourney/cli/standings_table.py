"""Standings as the command line prints them."""

from rulesets import get_ruleset
from tourney.cli.output import print_json, print_table, say
from tourney.standings import Standing, Standings
from tourney.text import counted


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
        f"{row.faults:,}",
    ]
