"""What the commands print and write for a large field."""

import re
import sys

import pytest

from tests.support.commands import command, seated
from tests.support.large_fields import NAMES, ordered_races
from tests.support.reports import reported
from tests.tourney.results.scripted import Game, scripted
from tourney.core.record import Fault
from tourney.results.standings.profile import profile
from tourney.results.standings.tables import tournament_standings


def listed(outcome):
    """The players that begin a numbered row."""
    assert outcome.status == 0, outcome.err
    return re.findall(r"^ *\d+ +(p\d\d)", outcome.out, re.MULTILINE)


def test_a_terminal_gets_the_top_of_the_board_and_a_pipe_all(saves, store, capsys, monkeypatch):
    ordered_races(saves, store)
    assert listed(command(capsys, "leaderboard")) == NAMES
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    shown = command(capsys, "leaderboard")
    assert listed(shown) == NAMES[:10] and "the first 10 of 60 players" in shown.out
    assert listed(command(capsys, "leaderboard", "--top", 12)) == NAMES[:12]
    assert len(command(capsys, "leaderboard", "--json").json["standings"]) == 60
    assert command(capsys, "leaderboard", "--top", 3, "--json").status == 2


def test_head_to_head_is_of_the_first_players_or_of_those_named(saves, store, capsys):
    ordered_races(saves, store)
    assert listed(command(capsys, "leaderboard", "--head-to-head")) == NAMES[:10]
    two = ["leaderboard", "-p", "p57", "-p", "P03", "-p", "p57"]
    rows = [line.split() for line in command(capsys, *two).out.splitlines()[1:4]]
    assert rows == [["#", "player", "3", "57"], ["3", "p03", "·", "100%"], ["57", "p57", "0%", "·"]]
    pairs = command(capsys, *two, "--json").json["head_to_head"]
    assert [(each["player"], each["lead"]) for each in pairs] == [("p03", 54), ("p57", -54)]


def test_leaders_that_never_met_get_no_empty_matrix(saves, store, capsys):
    tables = [NAMES[at::15] for at in range(15)]
    scripted(saves, store, [Game(0, each, (3, 2, 1, 0)) for each in tables])
    apart = command(capsys, "leaderboard", "-p", "p01", "-p", "p02")
    assert "No two of these have met" in apart.out and not listed(apart)
    seconds = [NAMES[at : at + 4] for at in range(15, 27)]
    scripted(saves, store, [Game(1, each, (2, 2, 2, 2)) for each in seconds])
    assert "No two of the first 10 players have met" in command(capsys, "leaderboard").out


def test_many_faulty_players_share_one_line(saves, store, capsys):
    faults = tuple(Fault(step, "illegal", "", True) for step in range(3))
    tables = [Game(0, NAMES[at::15], (3, 2, 1, 0), faults) for at in range(15)]
    scripted(saves, store, tables)
    [line] = [each for each in command(capsys, "leaderboard").out.splitlines() if each[:1] == "!"]
    assert line.startswith("! 15 players") and line.endswith("and 12 more.")


def test_a_players_page_has_its_neighbours_and_nearest_rivals(saves, store):
    standings = tournament_standings(store, ordered_races(saves, store))
    page = profile(store, standings, standings.find("p30"))
    assert [row[1] for row in page.neighbours().rows] == NAMES[26:33]
    rivals, caption = page.rivals()
    assert [row[0] for row in rivals.rows] == NAMES[17:29] + NAMES[30:42]
    assert caption.startswith("Of 59 rivals")
    placings = next(each.chart for each in page.figures if each.title == "Placings")
    assert placings.counts == {
        "1st": 0,
        "2nd–3rd": 0,
        "4th–10th": 0,
        "11th–25th": 0,
        "26th–50th": 2,
    }


def test_the_list_of_games_names_the_best_runs_and_the_player_asked_for(saves, store, capsys):
    ordered_races(saves, store, races=1)
    line = command(capsys, "games", "-p", "p41").out.splitlines()[1]
    assert line.endswith("  p01 60, p02 59, p03 58, p41 20, and 56 more")
    assert len(command(capsys, "games", "--json").json[0]["seats"]) == 60


@pytest.mark.extended
def test_the_report_lists_everyone_and_names_sixteen_in_its_matrix_and_plot(saves, capsys):
    for name in NAMES:
        command(capsys, "players", "add", name, "kind=builtin", "player=random")
    command(capsys, "run", "spire", *seated(NAMES), "--games", 1, "--seed", 1, "--workers", 1)
    page = reported(capsys, saves)
    assert all(f"{name} 1 " in page.text for name in NAMES)
    assert page.source.count('<td class="pair"') == 16 * 16
    means, field, *_ = page.plot_texts()
    assert means & set(NAMES) == set(NAMES[:16]) and "place in the standings" in field
    shown = command(capsys, "replay", 1, "-p", "p44")
    assert len(listed(shown)) == 11 and "49 more runs are left out" in shown.out
