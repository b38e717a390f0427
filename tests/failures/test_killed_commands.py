"""kill -9 inside starts, benches, reviews and imports, each followed by a resume or a repeat."""

import os
import random
import shutil
import sys
from typing import NamedTuple

import pytest

from tests.failures.counts import outcome
from tests.failures.doomed import (
    assert_dies,
    die,
    kills,
    reply,
    results_stored,
    resume,
    rows_written,
)
from tests.support.challenges import challenge, played
from tests.support.commands import FOUR, command, run
from tests.support.model_server import Server
from tests.support.raced import add_run
from tests.support.run_files import run_file, write_runs
from tests.support.suites import use_quick_design
from tourney.cli.commands import execute
from tourney.planning.experiment import Experiment
from tourney.planning.player_files import add_player
from tourney.results.challenges import result_files
from tourney.running.starting import new_work
from tourney.store import Store, tournaments
from tourney.util.saves import Saves

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="SIGKILL")

KILLS = 6


class Work(NamedTuple):
    words: list  # the command, which is repeated unless it has stored its tournament
    tournament: int | None = None
    is_costly: bool = False  # its games are then stored as they end, in any order

    def __call__(self, saves):
        with Store(saves.database) as store:
            is_begun = store.value("SELECT 1 FROM tournaments WHERE id = ?", [self.tournament])
        if is_begun:
            resume(saves, self.tournament)
        else:
            assert execute(in_folder(saves, *self.words, "--workers", 1)) == 0


def in_folder(saves, *words):
    return [*map(str, words), "--saves", str(saves.folder)]


def tables(saves, games=3):
    run(saves, games=games, options={"matches": 2})


def runs(saves, games=3):
    run(saves, Experiment("spire", ["random", "baseline"], games, 1, {"acts": 1}))


def started_fights(saves):
    runs(saves)
    start = ["--start", "fights of baseline in tournament 1"]
    return Work(["run", *start, "-p", "random", "-p", "baseline", "--seed", 2], 2)


def started_matches(saves):
    tables(saves, games=6)
    start = ["--start", "matches of random in tournament 1", "--fresh-luck", "--games", 8]
    return Work(["run", *start, "-p", "most-lowest", "-p", "random", "--seed", 2], 2)


def a_person_and_a_model_at_starts(saves):
    runs(saves)
    start = ["6 fights of baseline in tournament 1"]
    with Store(saves.database) as store:
        (part,) = new_work(store, Experiment("", ["human", "climber"], seed=2, start=start)).parts
        return Work([], tournaments.create(store, part.plan), is_costly=True)


def a_comparison_at_starts(saves):
    runs(saves)
    start = ["--start", "deaths of random in tournament 1"]
    return Work(["compare", "baseline", "random", *start, "--seed", 2], 2)


def the_fight_lab(saves):
    trial = ["--encounter", "act 1 easy", "--add", "Inflame", "-p", "baseline", "--games", 40]
    return Work(["fight", *trial, "--seed", 2], 1)


def a_bench_of_bots(saves):
    return Work(["bench", "chefshat", "-p", "larger-value", "-p", "random", "--games", 12], 1)


def a_bench_of_a_model(saves):
    return Work(["bench", "spire", "-p", "climber", "--games", 6, "--yes"], 1, is_costly=True)


def a_review_of_tables(saves):
    tables(saves)
    return Work(["review", "--tournament", 1, "-p", "random"])


def a_review_of_runs(saves):
    runs(saves, games=2)
    return Work(["review", "--tournament", 1, "-p", "random"])


def histories(saves, count):
    made = [run_file(seed, ascension=seed % 2, floors=3) for seed in range(1, count + 1)]
    return write_runs(saves.folder.parent / "runs", *made)


def an_import_of_runs(saves):
    return Work(["import", histories(saves, 16), "--name", "Ann"])


def a_race_against_imported_runs(saves):
    with Store(saves.database) as store:
        for day in range(1, 17):
            add_run(store, f"A{day}", day)
    return Work(["run", "spire", "-p", "random", "--against", "Ann", "--seed", 2], 2)


def an_import_of_results(saves):
    files = [saves.folder.parent / f"{seed}.tourney" for seed in range(12)]
    with Store(saves.folder.parent / "friend" / "tourney.db") as store:
        for seed, file in enumerate(files):
            wanted = challenge("chefshat", seed // 2, ("random",) * 3, matches=1)
            result_files.write(store, played(store, wanted, f"Friend {seed % 2}"), file)
    return Work(["import", *files])


def an_import_of_a_database(saves):
    """With a person, a model, reviews, starts, imported runs and a race against those."""
    theirs = Saves(saves.folder.parent / "colleague")
    shutil.copytree(saves.folder, theirs.folder)
    tables(theirs, games=6)
    Work(["review", 2, "-p", "random"])(theirs)
    Work(["run", "--start", "3 matches of random in tournament 1", "-p", "random"])(theirs)
    Work(["import", histories(theirs, 4), "--name", "Ann"])(theirs)
    Work(["run", "spire", "-p", "random", "--against", "Ann"])(theirs)
    seated = ["human:Bo", "llm", *FOUR[:3]]
    with Store(theirs.database) as store:
        (part,) = new_work(store, Experiment("chefshat", seated, 1, 2, {"matches": 1})).parts
        tournament = tournaments.create(store, part.plan)
    resume(theirs, tournament)
    return Work(["import", theirs.folder])


CASES = [
    started_fights,
    started_matches,
    a_person_and_a_model_at_starts,
    a_comparison_at_starts,
    the_fight_lab,
    a_bench_of_bots,
    a_bench_of_a_model,
    a_review_of_tables,
    a_review_of_runs,
    an_import_of_runs,
    a_race_against_imported_runs,
    an_import_of_results,
    an_import_of_a_database,
]


def every_table(saves):
    """Without what the clock decides."""
    with Store(saves.database) as store:
        return {
            table: [
                {
                    column: value
                    for column, value in row.items()
                    if not column.endswith(("_at", "seconds", "waited"))
                }
                for row in store.rows(f"SELECT * FROM {table}")
            ]
            for each in store.rows("SELECT name FROM sqlite_master WHERE type = 'table'")
            for table in [each["name"]]
        }


@pytest.mark.slow
@pytest.mark.parametrize("prepare", CASES)
def test_work_that_is_killed_again_and_again_stores_what_unbroken_work_does(
    prepare, saves, tmp_path, capsys, record_property
):
    unbroken, left = Saves(tmp_path / "unbroken"), []
    with Server(then=reply) as server:
        add_player(saves, "llm", server.player(concurrency=2))
        add_player(saves, "climber", server.player(agent="memory", concurrency=2))
        work = prepare(saves)
        before = rows_written(saves)
        shutil.copytree(saves.folder, unbroken.folder)
        work(unbroken)
        requests, end = len(server.requests), rows_written(unbroken)
        # The last kill comes as the last result is being stored.
        marks = [
            *sorted(random.Random(prepare.__name__).sample(range(before, end), KILLS - 1)),
            end,
        ]
        for _ in kills(work, saves, marks, results_stored(unbroken)):
            assert command(capsys, "verify").status == 0
            left.append(rows_written(saves))
        work(saves)
    record_property("rows before, after each kill, and at the end", [before, *left, end])
    assert len(set(left)) >= KILLS // 2, "the kills were not spread over the work"
    view = outcome if work.is_costly else every_table
    assert view(saves) == view(unbroken)
    # Only the calls that were in flight are paid for twice.
    assert len(server.requests) <= 2 * requests + 2 * KILLS
    assert command(capsys, "verify").status == 0


def make_suite(file, at_flush=os.fsync):
    with pytest.MonkeyPatch.context() as patch:
        use_quick_design(patch)
        patch.setattr(os, "fsync", at_flush)
        words = ["make-suite", "chefshat", "--size", "20", "--seed", "1", "--name", "own"]
        assert execute([*words, "--out", str(file)]) == 0


@pytest.mark.slow
def test_a_kill_as_a_suite_is_written_leaves_no_file_in_the_way_of_a_repeat(tmp_path):
    file, unbroken = tmp_path / "own.json", tmp_path / "unbroken.json"
    assert_dies(make_suite, file, die)
    make_suite(file)
    make_suite(unbroken)
    assert file.read_bytes() == unbroken.read_bytes()
