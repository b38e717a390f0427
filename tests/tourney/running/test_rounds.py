"""Swiss, knockouts, finals and late entries, from the command to the stored games."""

import json
import os

import pytest

from tests.support import people
from tests.support.commands import FOUR, command, contents, python, seated
from tests.support.llm_games import define
from tests.support.model_server import Server
from tests.support.reports import reported
from tourney.api import Arena
from tourney.planning.experiment import Experiment, make_plan
from tourney.planning.player_files import add_player
from tourney.results.publishing.rerun import experiment_file
from tourney.results.verify import verify
from tourney.running import starting
from tourney.running.later_stages import final_work
from tourney.running.runner import RunOptions
from tourney.store import Store, games, tournaments
from tourney.util.errors import TourneyError
from tourney.util.saves import Saves

FIVE = [*FOUR, "fewest-lowest"]
HAT = ("run", "chefshat", "-o", "matches=1", "--seed", 1, "--games", 4, *seated(FIVE))
SWISS = (*HAT, "--design", "swiss", "--rounds", 3)
KNOCKOUT = (*HAT, "--design", "knockout")
RACE = ("run", "spire", "-o", "acts=1", "--seed", 1, "--games", 1, *seated(["random"] * 3))
LATE = ("enter", 1, "-p", "most-highest", "--rounds", 2, "--games", 4)
FINAL = ("final", 1, "--games", 4)
KILLING = """
import itertools, os, signal
from tourney.cli.commands import execute
from tourney.running.runner import Runner
from tourney.store import results, rounds

def killing(*arguments, function={function}, calls=itertools.count(1)):
    if next(calls) == {call}:
        os.kill(os.getpid(), signal.SIGKILL)
    return function(*arguments)

{function} = killing
execute({line})
"""
in_threads = pytest.mark.usefixtures("no_processes")


def seeds(store, tournament=1):
    sql = "SELECT seed FROM games WHERE tournament_id = ? ORDER BY number"
    return [row["seed"] for row in store.rows(sql, [tournament])]


def ranking(document):
    return [row["player"] for row in document["standings"]]


@pytest.mark.extended
@pytest.mark.parametrize("line", [SWISS, KNOCKOUT, (*RACE, "--design", "knockout")])
def test_any_number_of_workers_gives_the_same(capsys, tmp_path, line):
    outcomes = []
    for workers in (1, 3):
        own = ("--workers", workers, "--saves", tmp_path / str(workers), "--json")
        outcomes.append((command(capsys, *line, *own).json, contents(Saves(own[3]))))
    assert outcomes[0] == outcomes[1]


@pytest.mark.extended
@pytest.mark.skipif(os.name != "posix", reason="it needs SIGKILL")
@pytest.mark.parametrize(
    ("line", "function", "call", "drawn", "done"),
    [
        (SWISS, "results._Writer.add", 7, 2, range(4, 7)),
        (SWISS, "rounds.save", 3, 1, [4]),
        (SWISS, "Runner._begin_round", 2, 2, [4]),
        (KNOCKOUT, "results._Writer.add", 7, 1, range(7)),
        (KNOCKOUT, "rounds.save", 3, 1, [8]),
    ],
    ids=["within a round", "before a draw is stored", "after it", "knockout", "before its final"],
)
def test_after_kill_9_it_ends_as_an_unbroken_one(
    capsys, saves, store, tmp_path, no_processes, line, function, call, drawn, done
):
    script = KILLING.format(
        function=function, call=call, line=list(map(str, (*line, "--workers", 1)))
    )
    assert python("-c", script).returncode == -9
    stored = tournaments.get(store, 1)
    assert stored.done in done and len(stored.design.rounds) == drawn
    whole = command(capsys, *line, "--json", "--saves", tmp_path / "whole").json
    assert command(capsys, "resume", 1, "--json").json == whole
    assert contents(saves) == contents(Saves(tmp_path / "whole"))


@in_threads
@pytest.mark.parametrize("first", [SWISS, KNOCKOUT, HAT])
def test_a_late_entry_and_a_final_are_stages_of_one_tournament(capsys, store, first):
    before = command(capsys, *first, "--json").json
    old = seeds(store)
    entered = command(capsys, *LATE, "--json").json
    assert set(ranking(entered)) == {*FIVE, "most-highest"}
    after = command(capsys, *FINAL, "--top", 4, "--json").json
    assert (after["tournament"], after["games"]) == (1, before["games"] + 12)
    assert [each["kind"] for each in after["stages"]][1:] == ["late", "final"]
    finalists = [each["player"] for each in after["stages"][-1]["finalists"]]
    assert set(finalists) == set(ranking(entered)[:4]) == set(ranking(after)[:4])
    assert [e["rank"] for e in after["standings"][:4]] == [
        each["place"] for each in after["stages"][-1]["finalists"]
    ]
    for row in (each for each in after["standings"] if each["low"] is not None):
        assert row["low"] <= row["mean"] <= row["high"]
        assert row["strength_low"] < row["strength"] < row["strength_high"]
    assert set(seeds(store)[len(old) :]).isdisjoint(old) and not verify(store).problems


@in_threads
@pytest.mark.extended
def test_the_tournaments_seed_does_not_lead_to_a_later_stages(capsys, saves, tmp_path):
    finals = []
    for folder in (saves.folder, tmp_path / "twin"):
        for line in (KNOCKOUT, FINAL):
            assert command(capsys, *line, "--saves", folder).status == 0
        with Store(Saves(folder).database) as store:
            finals.append(seeds(store))
    assert finals[0][:-4] == finals[1][:-4] and finals[0][-1] != finals[1][-1]


@in_threads
@pytest.mark.extended
@pytest.mark.parametrize("first", [SWISS, HAT, (*RACE, "--design", "swiss", "--rounds", 3)])
def test_the_reports_file_plays_all_the_stages_again(capsys, store, tmp_path, first):
    late = (
        LATE if "chefshat" in first else ("enter", 1, "-p", "baseline", "--rounds", 2, "--games", 1)
    )
    for line in (first, late, (*FINAL, "--design", "knockout")):
        assert (outcome := command(capsys, *line)).status == 0, outcome.err
    (tmp_path / "again.toml").write_text(experiment_file(store, tournaments.get(store, 1)))
    assert command(capsys, "run", tmp_path / "again.toml").status == 0
    assert games.results_digest(store, 1) == games.results_digest(store, 2)


@in_threads
def test_a_late_entry_comes_before_a_final_that_has_not_begun(capsys, saves, store):
    asked = Experiment(
        "chefshat", FIVE, 4, 1, {"matches": 1}, stages=[{"kind": "final", "games": 4}]
    )
    tournaments.create(store, make_plan(asked, saves))
    stages = command(capsys, *LATE, "--json").json["stages"]
    assert [each["kind"] for each in stages] == ["round robin", "late", "final"]
    assert tournaments.get(store, 1).finished


@in_threads
def test_a_stage_is_refused_if_another_was_added_meanwhile(capsys, store):
    command(capsys, *KNOCKOUT)
    stale = starting.prepare(store, final_work(store, tournaments.get(store, 1), {}), RunOptions())
    command(capsys, *FINAL)
    with pytest.raises(TourneyError, match="changed meanwhile"):
        starting.start(store, *stale)


@in_threads
@pytest.mark.extended
def test_another_database_takes_it_in_and_later_its_new_stages(capsys, saves, tmp_path):
    other = ("--saves", tmp_path / "other")
    board = ("leaderboard", "--tournament", 1, "--json")
    for line in (SWISS, LATE, FINAL):
        command(capsys, *line)
        assert command(capsys, "import", saves.database, *other, "--json").json["imported"]
        ours, theirs = (command(capsys, *board, *where).json for where in ((), other))
        assert (ranking(ours), ours["stages"]) == (ranking(theirs), theirs["stages"])
    assert command(capsys, "verify", *other).status == 0


@in_threads
@pytest.mark.parametrize(
    ("damage", "problem"),
    [
        (
            "UPDATE rounds SET seating = (SELECT seating FROM rounds WHERE number = 1)",
            "other players",
        ),
        ("DELETE FROM rounds WHERE number = 3", "is in no round"),
        ("UPDATE rounds SET seating = '{\"tables\": [[0, 1, 2, 9]]}'", "do not fit"),
    ],
)
def test_verify_and_import_notice_rounds_that_were_changed(
    capsys, store, tmp_path, damage, problem
):
    command(capsys, *SWISS)
    with store.writing() as connection:
        connection.execute(damage)
    assert problem in verify(store).problems[0]
    taken = command(capsys, "import", store.path, "--saves", tmp_path / "other", "--json")
    assert json.loads(taken.out)["imported"] == 0


@in_threads
def test_a_dry_run_counts_the_games_of_what_it_would_add(capsys, saves, store):
    assert command(capsys, *KNOCKOUT, "--dry-run", "--json").json["games"] == 12
    assert "Knockout: 5 → 4 players" in command(capsys, *KNOCKOUT, "--dry-run").out
    command(capsys, *KNOCKOUT)
    before = tournaments.get(store, 1)
    assert command(capsys, *LATE, "--dry-run", "--json").json["games"] == 8
    assert command(capsys, *FINAL, "--dry-run", "--json").json["games"] == 4
    assert tournaments.get(store, 1) == before


@in_threads
@pytest.mark.extended
def test_the_estimate_covers_a_model_that_goes_all_the_way(capsys, saves):
    with Server() as server:
        define(saves, server)
        line = (*KNOCKOUT, "-p", "llm", *seated(["random"] * 2))
        low, high = command(capsys, *line, "--dry-run", "--json").json["calls"]
        assert not server.requests
        assert command(capsys, *line, "--yes").status == 0
        assert low <= len(server.requests) <= high and high > 2 * low
        calls = len(server.requests)
        assert command(capsys, *FINAL, "--top", 8, "--max-calls", calls + 3).status == 1
        assert len(server.requests) == calls + 3


@in_threads
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ((*HAT, "--design", "ladder"), "round-robin"),
        ((*HAT, "--rounds", 3), "for the design swiss"),
        ((*SWISS, "--tables", 3), "cannot have tables"),
        ((*SWISS, "--keep", 1), "keep"),
        ((*KNOCKOUT, "--against", "random"), "a field to play against"),
        (("run", "spire", "-p", "random", "--design", "swiss"), "at least two"),
        ((*FINAL, "--top", 3), "at least 4"),
        ((*FINAL, "--top", 6), "the 5 that have entered"),
        ((*FINAL, "--design", "swiss"), "knockout"),
        (("enter", 1), "at least one player"),
        (("enter", 1, "-p", "Random"), "has entered already"),
        (("resume", 1, "--games", 8), "tourney final 1"),
        (("rounds", 1, "--round", 3), "the last is 2"),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_cause(capsys, saves, store, line, cause):
    asked = Experiment("chefshat", FIVE, 4, 1, design="knockout")
    tournaments.create(store, make_plan(asked, saves))
    before = tournaments.get(store, 1)
    outcome = command(capsys, *line)
    assert outcome.status == 2 and cause in outcome.err
    assert tournaments.listed(store) == [before]


@in_threads
def test_the_bracket_shows_who_went_through(capsys):
    printed = command(capsys, *KNOCKOUT).out
    first, last = command(capsys, "rounds", 1, "--json").json["stages"][0]["rounds"]
    through = {
        seat["player"] for table in first["tables"] for seat in table if seat["went_through"]
    }
    assert through == {seat["player"] for seat in last["tables"][0]}
    assert f"{last['tables'][0][0]['player']} wins the final." in printed
    (out,) = set(FIVE) - through
    own = command(capsys, "rounds", 1, "-p", out).out
    assert "Semi-final" in own and "· Final" not in own


@in_threads
@pytest.mark.extended
def test_python_has_the_same_stages():
    arena = Arena()
    arena.run("chefshat", FIVE, games=4, options={"matches": 1}, design="swiss", rounds=2)
    arena.enter(1, ["most-highest"], rounds=2, games=4)
    best = arena.final(1, games=4).standings[0]
    assert [each["kind"] for each in arena.stages(1)] == ["swiss", "late", "final"]
    assert (best["reached"], best["rank"]) == ("final", 1)


@in_threads
@pytest.mark.extended
def test_a_report_names_no_winner_of_a_tie_and_no_margin_that_it_lacks(capsys, saves):
    add_player(saves, "twin", {"kind": "builtin", "player": "random"})
    command(capsys, *RACE, "-p", "twin", "--design", "swiss", "--rounds", 2)
    text = reported(capsys, saves).text
    assert "shares first place with" in text and "too few games to say" in text
    assert "comes first" not in text


@in_threads
@pytest.mark.extended
def test_one_report_covers_all_the_stages(capsys, tmp_path):
    for line in (KNOCKOUT, LATE, FINAL, ("report", "--out", tmp_path / "page.html")):
        assert command(capsys, *line).status == 0
    heading, best, *_ = command(capsys, "export", "standings", "--tournament", 1).out.splitlines()
    assert heading.endswith("strength_high,reached") and best.endswith("final of stage 3")
    page = (tmp_path / "page.html").read_text()
    assert all(each in page for each in ('class="bracket"', "Late entry", "Final of the top 4"))


@in_threads
@pytest.mark.extended
def test_a_person_plays_through_the_rounds_on_deals_that_no_bot_has_shown(saves, store):
    field = ["human:Ada", *FIVE, "most-highest", "random"]
    asked = Experiment("chefshat", field, 4, 1, {"matches": 1}, design="swiss", rounds=2)
    tournament = tournaments.create(store, make_plan(asked, saves))
    people.play(store, tournament, answers=3)
    assert len(tournaments.get(store, tournament).design.rounds) == 1
    people.play(store, tournament)
    assert tournaments.get(store, tournament).finished and not verify(store).problems
    assert len(set(seeds(store))) == 8 + 2 and not tournaments.unrated_games(store, tournament)
