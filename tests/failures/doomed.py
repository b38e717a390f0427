"""Processes that take up stored work, and send themselves SIGKILL at a chosen moment."""

import multiprocessing
import os
import random
import re
import signal
import sqlite3
import tempfile
import zlib
from functools import partial
from itertools import pairwise
from threading import Timer

from tests.support.commands import PATIENCE
from tourney.cli.commands import execute
from tourney.core.updates import Question
from tourney.planning.resuming import restore_plan
from tourney.running.runner import RunOptions
from tourney.running.starting import play
from tourney.store import Store, tournaments

# Between two statements that store a result, with any row written and not committed, while SQLite
# commits, while players think, and after a commit that may have come halfway through a result.
MOMENTS = ("storing a result", "before a commit", "committing", "playing", "after a commit")
# A result is a game, a reviewed decision or an item score.
RESULT_TABLES = ("games", "review_totals", "item_scores")
INSERT = re.compile(r"\s*INSERT (?:OR \w+ )?INTO (\w+)")


def steady_choice(text, options):
    """As good as random, and the same in every process."""
    return options[zlib.crc32(text.encode()) % len(options)]


def reply(seen):
    """By the whole prompt, so that an agent which resumes with another memory plays otherwise."""
    labels = [line.partition(" ")[0] for line in seen.options]
    return steady_choice(
        str(seen.body["messages"]), ["Hmm.", *[f"Answer: {each}" for each in labels] * 3]
    )


def resume(saves, tournament=1):
    """By the command, or with a person as the app does it."""
    with Store(saves.database) as store:
        stored = tournaments.get(store, tournament)
        if stored.has_person:
            plan, person = restore_plan(stored), partial(_answer, store)
            assert play(store, [(tournament, plan)], RunOptions(1), person)
            return
    assert execute(["resume", str(tournament), "--workers", "1", "--saves", str(saves.folder)]) == 0


def _answer(store, update):
    if isinstance(update, Question):
        made = "SELECT count(*) FROM journal WHERE tournament_id = ? AND number = ? AND leg = ?"
        update.answer(steady_choice(str(store.value(made, update.leg)), update.actions))


def results_stored(saves):
    with Store(saves.database) as store:
        return store.value(
            """
            SELECT (SELECT count(*) FROM games) + (SELECT count(*) FROM item_scores)
                + (SELECT coalesce(sum(decisions), 0) FROM review_totals)
            """
        )


def rows_written(saves):
    """As the fuse counts them: results, calls, and decisions that were journalled."""
    with Store(saves.database) as store:
        return results_stored(saves) + store.value(
            """
            SELECT (SELECT count(*) FROM calls) + (SELECT count(*) FROM journal)
                + (SELECT coalesce(sum(decisions), 0) FROM seats WHERE game_id IN (
                    SELECT game_id FROM seats JOIN players ON id = player_id
                    WHERE (is_person OR kind = 'llm') AND source IS NULL
                        AND game_id NOT IN (SELECT game_id FROM imported_runs)
                        AND imported_from IS NULL
                ))
            """
        )


class Fuse:
    """Hears each statement just before SQLite runs it.

    It kills at the first `moment` after `rows` have been written. If no result comes within
    `patience` rows more, it kills before another commit.
    """

    def __init__(self, moment, rows, patience, rng, results_left):
        self.moment, self.rows, self.patience = moment, rows, patience
        self.rng, self.results_left = rng, results_left
        self.statements_left = None

    def __call__(self, statement):
        table = found[1] if (found := INSERT.match(statement)) else None
        self.results_left -= table in RESULT_TABLES
        self.rows -= table in (*RESULT_TABLES, "journal", "calls")
        if self.statements_left is None:
            # The last result too, so that there is always something to resume.
            is_due = self.rows <= 0 and self.moment == "storing a result"
            if table in RESULT_TABLES and (is_due or not self.results_left):
                self.statements_left = self.rng.randrange(1, 45)
        else:
            self.statements_left -= 1
        if self.statements_left is not None:
            if not self.statements_left or statement == "COMMIT":
                die()
        elif self.rows <= 0 and statement == "COMMIT":
            if self.moment in ("committing", "playing"):
                longest = 0.0005 if self.moment == "committing" else 0.03
                Timer(self.rng.uniform(0, longest), die).start()
                self.rows = float("inf")
            elif self.moment == "after a commit":
                self.statements_left = 1
            elif self.moment == "before a commit" or -self.rows >= self.patience:
                die()


def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)


def assert_dies(work, *arguments):
    # Loaded once, or starting would take far longer than playing.
    processes = multiprocessing.get_context("forkserver")
    processes.set_forkserver_preload([__name__, "openai", "sqlite_utils", "tourney.cli.starting"])
    doomed = processes.Process(target=work, args=arguments)
    doomed.start()
    doomed.join(PATIENCE)
    status = doomed.exitcode
    doomed.kill()
    assert status == -signal.SIGKILL


def kills(work, saves, marks, results):
    """Do `work(saves)` for each mark, kill it once that many rows are written, and then yield.

    `results` is the number that the database holds when the work is done.
    """
    for number, (mark, next_mark) in enumerate(pairwise([*marks, float("inf")]), start=1):
        # The last kill is in storing a result, and can wait for one as long as it takes.
        moment = MOMENTS[(len(marks) - number) % len(MOMENTS)]
        rows, left = max(1, mark - rows_written(saves)), results - results_stored(saves)
        fuse = Fuse(moment, rows, next_mark - mark, random.Random(mark), left)
        assert_dies(_under_a_fuse, work, saves, fuse)
        yield


def _under_a_fuse(work, saves, fuse):
    connect = sqlite3.connect

    def traced(*arguments, **keywords):
        connection = connect(*arguments, **keywords)
        connection.set_trace_callback(fuse)
        return connection

    sqlite3.connect = traced
    tempfile.tempdir = str(saves.folder.parent)  # a killed process cannot clear up
    work(saves)
