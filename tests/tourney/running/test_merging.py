"""`tourney import OTHER.db`: each game is checked, stored once and rated once."""

import os
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from players.entrant import Definition
from tests.releases.samples import SAMPLES, rows_in
from tests.support import people
from tests.support.bots import python_bot
from tests.support.commands import FOUR, command, run, seated
from tests.support.model_server import Server
from tests.support.raced import add_run
from tests.support.suites import suite_file, use_quick_design
from tourney.api import Arena
from tourney.planning.experiment import Experiment, make_plan
from tourney.planning.player_files import add_player
from tourney.results.bench import files
from tourney.results.verify import verify
from tourney.store import Store, games, tournaments
from tourney.store.merging import Merger
from tourney.util.saves import Saves

pytestmark = pytest.mark.usefixtures("no_processes")

HAT = ("run", "chefshat", "-o", "matches=1")
ONE_MATCH = {"options": {"matches": 1}}


@pytest.fixture
def bob(tmp_path):
    """A colleague's saves."""
    return Saves(tmp_path / "bob")


def bring(capsys, source, *flags):
    """The numbers of games that were imported and skipped."""
    found = command(capsys, "import", source.database, "--json", *flags).json
    return found["imported"], found["skipped"]


def alter(saves, script, *values):
    with closing(sqlite3.connect(saves.database)) as connection, connection:
        connection.execute(script, values)


def board(saves):
    return Arena(saves.folder).leaderboard("chefshat", {"matches": 1})


def play_as_a_person(saves, seed):
    plan = make_plan(Experiment("chefshat", ["human:Ann"], 1, seed, **ONE_MATCH), saves)
    with Store(saves.database) as store:
        people.play(store, tournaments.create(store, plan))


def test_nothing_is_rated_twice_whichever_way_the_games_travel(capsys, saves, bob, store):
    run(saves, games=2, **ONE_MATCH)
    run(bob, games=3, **ONE_MATCH)
    content, listed = bob.database.read_bytes(), sorted(bob.folder.iterdir())
    assert bring(capsys, bob) == (3, 0)
    assert (bob.database.read_bytes(), sorted(bob.folder.iterdir())) == (content, listed)
    # Both played the first two games, which are one result.
    ours = board(saves)
    assert ours == board(bob)
    assert bring(capsys, bob) == (0, 3) and bring(capsys, saves) == (0, 5)
    assert bring(capsys, saves, "--saves", bob.folder) == (2, 3)
    assert bring(capsys, bob) == (0, 5)
    assert board(saves) == ours and not verify(store).problems


@pytest.mark.extended
def test_the_copy_that_a_killed_import_left_is_removed_by_the_next(bob, tmp_path):
    run(bob, games=1, **ONE_MATCH)

    def copy_of_a_process(ending):
        script = (
            "import os, pathlib, sys; from tourney.store.other_database import opened_copy\n"
            f"with opened_copy(pathlib.Path(sys.argv[1])) as copy: print(copy.path); {ending}"
        )
        words = [sys.executable, "-uc", script, bob.database]
        printed = subprocess.check_output(words, env=os.environ | {"TMPDIR": str(tmp_path)})
        return Path(os.fsdecode(printed).strip())

    left = copy_of_a_process("os._exit(0)")
    assert left.exists()
    assert not copy_of_a_process("pass").exists()
    assert not left.exists()


def test_a_tournament_that_has_grown_grows_here_too(capsys, saves, bob, store):
    theirs = ("--saves", bob.folder)
    command(capsys, *HAT, *seated([*FOUR, "fewest-lowest"]), "--tables", 2, "--games", 1, *theirs)
    bring(capsys, bob)
    command(capsys, "resume", 1, "--games", 3, *theirs)
    assert bring(capsys, bob) == (4, 2)
    (only,) = tournaments.listed(store)
    assert only.finished and only.source == "bob" and board(saves) == board(bob)
    assert "was imported" in command(capsys, "resume", 1, "--games", 9).err
    assert not verify(store).problems


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda each: each.stem)
def test_every_release_is_taken_whole(capsys, store, sample):
    content, ((total,),) = sample.read_bytes(), rows_in(sample, "SELECT count(*) FROM games")
    found = command(capsys, "import", sample, "--json").json
    assert (found["imported"], found["skipped_games"]) == (total, [])
    ((rated,),) = rows_in(sample, "SELECT count(*) FROM games WHERE unrated_because IS NULL")
    assert found["rated"] == rated and sample.read_bytes() == content
    assert not verify(store).problems and not tournaments.unfinished(store)
    assert command(capsys, "import", sample, "--json").json["imported"] == 0
    for each in tournaments.listed(store):
        assert command(capsys, "leaderboard", "--tournament", each.id).status == 0


@pytest.mark.parametrize(
    ("change", "values", "detail"),
    [
        ("seats SET score = score + 1", (), "its scores are not what its actions give"),
        ("legs SET actions = 'pass'", (), "action"),
        ("seats SET seconds = 'long'", (), "seats.seconds"),
        ("seats SET decisions = 1 << 60", (), "seats.decisions"),
        ("legs SET log = ?", [b"\x78\x01 no"], "its log is not"),
    ],
)
def test_a_game_that_fails_a_check_is_skipped(capsys, bob, store, change, values, detail):
    run(bob, games=2, **ONE_MATCH)
    alter(bob, f"UPDATE {change} WHERE game_id = 1", *values)
    said = command(capsys, "import", bob.folder).out
    assert "Imported 1 game, and skipped 1." in said and "game 1: " in said and detail in said
    assert not verify(store).problems and not tournaments.unfinished(store)


@pytest.mark.extended
def test_a_log_that_unpacks_without_end_is_skipped(capsys, bob):
    run(bob, games=1, **ONE_MATCH)
    alter(bob, "UPDATE legs SET log = ?", zlib.compress(bytes(120_000_000), 1))
    assert "legs.log" in command(capsys, "import", bob.database).out


def test_ratings_and_totals_are_worked_out_here_and_its_triggers_never_run(capsys, saves, bob):
    run(bob, games=2, **ONE_MATCH)
    true = board(bob)
    alter(bob, "UPDATE ratings SET mu = 99")
    alter(bob, "UPDATE totals SET score = 99")
    alter(bob, "CREATE VIEW mine AS SELECT * FROM games")
    alter(bob, "CREATE TRIGGER t AFTER INSERT ON games BEGIN DELETE FROM seats; END")
    assert bring(capsys, bob) == (2, 0) and board(saves) == true


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ("PRAGMA user_version = 99", "from a newer release"),
        ("PRAGMA application_id = 1", "not a database of tourney's"),
        (None, "not a database"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused(capsys, saves, bob, change, reason):
    Store(bob.database).close()
    if change:
        alter(bob, change)
    else:
        bob.database.write_text("some words, " * 99)
    refused = command(capsys, "import", bob.database)
    assert refused.status == 2 and reason in refused.err and str(bob.database) in refused.err
    assert not saves.database.exists()


def test_people_who_share_a_name_stay_apart(capsys, saves, bob, store):
    play_as_a_person(saves, 1)
    play_as_a_person(bob, 1)
    assert bring(capsys, bob) == (1, 0)
    play_as_a_person(bob, 2)
    assert bring(capsys, bob, "--name", "other") == (1, 1)
    played = {row["player"]: row["games"] for row in board(saves)}
    assert played == {"Ann": 1, "Ann (bob)": 2, "random": 3} and not verify(store).problems


def test_imported_runs_come_with_the_races_against_them(capsys, bob, store):
    add_run(store, "1")
    with Store(bob.database) as theirs:
        add_run(theirs, "2", day=2)
        add_run(theirs, "1")
    line = ("run", "spire", "-p", "random", "--against", "Ann", "--saves", bob.folder)
    assert command(capsys, *line).status == 0
    assert bring(capsys, bob) == (3, 1) and bring(capsys, bob) == (0, 4)
    raced = {(e.seats[-1].name, e.seats[-1].imported_from) for e in games.with_ids(store, [3, 4])}
    assert raced == {("Ann", 1), ("Ann (bob)", 2)} and not verify(store).problems


def test_a_colleagues_bot_takes_part_only_by_its_stored_runs(capsys, bob, store, tmp_path):
    sign = tmp_path / "it ran"
    table = python_bot(
        tmp_path,
        "from pathlib import Path\nfrom players import Player\n"
        f"Path({str(sign)!r}).touch()\n"
        "class Bot(Player):\n    def choose(self, view, actions):\n        return actions[-1]\n",
    )
    defined = [Definition("bot", table)]
    run(bob, Experiment("spire", ["bot"], 1, 1, {"acts": 1}, definitions=defined))
    sign.unlink()
    assert bring(capsys, bob) == (1, 0)
    gauntlet = ("run", "spire", "-p", "random", "--against-tournament", 1)
    assert command(capsys, *gauntlet, "--json").json["games"] == 1
    version = f"bot #{tournaments.get(store, 1).entrants[0][1]}"
    for line in [
        (*gauntlet, "--games", 2),
        ("resume", 2, "--games", 2),
        ("run", "spire", "-p", version),
    ]:
        assert "came from another database" in command(capsys, *line).err
    assert not sign.exists() and not verify(store).problems


@pytest.mark.extended
def test_a_colleagues_bench_is_reused_with_its_calls(capsys, saves, bob, tmp_path, monkeypatch):
    use_quick_design(monkeypatch)
    line = ("bench", suite_file(tmp_path), "--games", 2, "--json", "-p", "llm")
    with Server() as server:
        add_player(bob, "llm", server.player(concurrency=1))
        command(capsys, *line, "--saves", bob.folder)
        theirs = command(capsys, *line, "--saves", bob.folder).json
        made = len(server.requests)
        assert bring(capsys, bob) == (4, 0)
        assert command(capsys, "leaderboard", "--tournament", 2, "--json").json == theirs
        assert Arena().calls() == Arena(bob.folder).calls()
        add_player(saves, "llm", server.player(temperature=0.123))
        assert command(capsys, *line, "--dry-run").json["reused"] == 0
        saves.players_file.unlink()
        add_player(saves, "llm", server.player())
        assert command(capsys, *line).json["standings"] == theirs["standings"]
        assert len(server.requests) == made
    with Store(saves.database) as store:
        assert not verify(store).problems
    alter(bob, "UPDATE starts SET seed = seed + 1 WHERE number = 9")
    elsewhere = command(capsys, "import", bob.database, "--saves", tmp_path / "third")
    assert "its suite is not the one that its digest names" in elsewhere.out


@pytest.mark.extended
@pytest.mark.parametrize("name", ["spire", "chefshat"])
def test_a_shipped_suite_is_known_by_its_digest_once_stored(capsys, bob, name):
    command(capsys, "bench", name, "-p", "random", "--games", 1, "--saves", bob.folder)
    assert bring(capsys, bob) == (1, 0)
    assert Arena().result(1).bench["digest"] == files.read(files.find(name)).digest


@pytest.mark.extended
def test_reviews_come_too(capsys, bob):
    run(bob, games=1, **ONE_MATCH)
    bring(capsys, bob)
    theirs = Arena(bob.folder, workers=1)
    theirs.review(game=1, players=["random"])
    assert bring(capsys, bob) == (0, 1)
    assert Arena().moves() == theirs.moves() and Arena().reviews() == theirs.reviews()
    assert any(row["loss"] is not None for row in Arena().moves())


def test_ctrl_c_loses_nothing(capsys, saves, bob, store, monkeypatch):
    run(bob, games=3, **ONE_MATCH)
    with monkeypatch.context() as patch:
        add = Merger.add

        def add_until_stopped(merger, tournament, game):
            if game.id == 2:
                raise KeyboardInterrupt
            return add(merger, tournament, game)

        patch.setattr(Merger, "add", add_until_stopped)
        stopped = command(capsys, "import", bob.database)
    assert stopped.status == 130 and "To go on: tourney import" in stopped.err
    assert not verify(store).problems and bring(capsys, bob) == (2, 1)
    assert board(saves) == board(bob) and tournaments.get(store, 1).finished
