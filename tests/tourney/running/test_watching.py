"""Following, pausing and cancelling a tournament from outside the runner."""

import json
import sys
from concurrent.futures import wait
from functools import partial
from queue import SimpleQueue
from time import monotonic

import psutil
import pytest

from players.llm.calls import Call, Message
from rulesets.errors import InputError
from tests.support.background import create, running
from tests.support.bots import still_running
from tests.support.commands import (
    FOUR,
    PATIENCE,
    command,
    contents,
    launch,
    run,
    seated,
    stored_games,
    wait_until,
)
from tourney.core.record import pack_log, unpack_log
from tourney.core.referee import play_legs
from tourney.core.schedule import fixtures
from tourney.core.updates import LegId, Question
from tourney.planning.experiment import Experiment
from tourney.running import control, spectating
from tourney.running.runner import StoppedElsewhereError
from tourney.running.spectating import Feed
from tourney.running.status_files import LegStatus, StatusFiles
from tourney.store import calls, locks, tournaments
from tourney.store.fair_play import is_reserved
from tourney.util.saves import Saves
from tourney.util.workers import WorkerPool

RANDOM_RUNS = {"entrants": ["random", "random"], "games": 3, "seed": 5}


def in_play(store, tournament):
    return spectating.watched_legs(store, tournament, latest=0)


@pytest.mark.extended
def test_a_workers_game_is_followed_from_outside_until_its_process_is_paused(store, capsys):
    names = ("search", *FOUR[:3])
    with launch("run", "chefshat", *seated(names), "--workers", 1, "-o", "matches=100") as process:
        try:
            wait_until(lambda: locks.is_running(store, 1))
            tournament = tournaments.get(store, 1)
            wait_until(lambda: in_play(store, tournament))
            [table] = in_play(store, tournament)
            assert (table.leg, table.names) == ((1, 1, 0), names)
            feed = Feed(store, tournament, table)
            first, over = feed.fetch()
            assert not over
            wait_until(lambda: feed.fetch()[0] != first)
            children = psutil.Process(process.pid).children()
            assert command(capsys, "pause", 1) == (0, "Paused. To go on: tourney resume 1\n", "")
            output, errors = process.communicate()
        finally:
            process.kill()
    assert (process.returncode, output) == (1, "")
    assert errors.splitlines()[1:] == [
        "Stopped. To go on: tourney resume 1 --workers 1",
        "tourney: tournament 1 was paused from another process",
    ]
    wait_until(lambda: not still_running(children))
    assert not in_play(store, tournament)
    assert command(capsys, "tournaments", "--json").json[0]["state"] == "resumable"
    assert "is not running" in command(capsys, "pause", 1).err


@pytest.mark.parametrize(
    ("ruleset", "entrants", "options"),
    [("chefshat", FOUR, {"matches": 2}), ("spire", ["random"], {})],
)
def test_a_feed_ends_on_the_log_of_the_game_itself(store, saves, ruleset, entrants, options):
    tournament, plan = create(store, saves, ruleset, entrants, options=options, seed=3)
    fixture = next(fixtures(plan))
    [record], _ = play_legs(fixture.legs)
    actions = tuple(record.actions.splitlines())
    status = LegStatus(LegId(1, 1, 0), fixture.seed, tuple(entrants), False, 0.0)
    status_files = StatusFiles(locks.status_folder(store, 1), tournament.seed)
    with locks.holding(store, 1), status_files.in_use():
        status_files.write(status)
        feed = Feed(store, tournament, *in_play(store, tournament))
        seen = []
        for count in (len(actions) - 1, 2, len(actions)):  # a resume begins the leg again
            status_files.write(status._replace(actions=actions[:count]))
            log, over = feed.fetch()
            seen.append((unpack_log(pack_log(log)), over))
    assert seen[0] == seen[1] and not seen[0][1]
    assert seen[2] == (unpack_log(record.log), True) != seen[0]


def test_watching_changes_nothing_that_is_stored(store, saves, tmp_path):
    short = {"games": 40, "seed": 1, "options": {"matches": 1}}
    plain = Saves(tmp_path / "plain")
    run(plain, **short)
    tournament, plan = create(store, saves, **short)

    def watch():
        for table in spectating.watched_legs(store, tournament, latest=1):
            Feed(store, tournament, table).fetch()
        return wait([finished], 0.05).done

    with running(saves, tournament, plan) as finished:
        wait_until(watch)
        assert finished.result()
    assert contents(saves) == contents(plain)


def test_the_files_that_macos_adds_on_a_foreign_disk_are_passed_over(tmp_path):
    for name in ("._1-0.leg", "1-0.leg", "2-0.leg"):
        (tmp_path / name).touch()
    StatusFiles(tmp_path).remove_games({1})
    assert sorted(each.name for each in tmp_path.iterdir()) == ["._1-0.leg", "2-0.leg"]


def test_cancelling_stops_the_runner_keeps_its_games_and_is_final(store, saves, capsys):
    tournament, plan = create(store, saves, games=10**6, options={"matches": 20})
    with running(saves, tournament, plan) as ended:
        wait_until(lambda: StatusFiles(locks.status_folder(store, 1)).end_time())
        assert StatusFiles(locks.status_folder(store, 1)).end_time() > monotonic() + 600
        cancelled = command(capsys, "cancel", 1)
        with pytest.raises(StoppedElsewhereError, match="was cancelled"):
            ended.result(PATIENCE)
    kept = stored_games(saves)
    assert kept and f"with its {kept} finished game" in cancelled.out
    assert command(capsys, "tournaments", "--json").json[0]["state"] == "cancelled"
    assert command(capsys, "leaderboard", "--json").json["games"] == kept
    refusal = command(capsys, "resume", 1)
    assert refusal.status == 2 and "was cancelled, so it cannot be resumed" in refusal.err
    assert stored_games(saves) == kept


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["cancel", 7], "there is no tournament 7"),
        (["pause", 7], "there is no tournament 7"),
        (["watch", 7], "there is no tournament 7"),
        (["watch"], "no tournament is running"),
    ],
)
def test_what_is_not_there_is_named_and_nothing_is_written(saves, capsys, arguments, cause):
    outcome = command(capsys, *arguments)
    assert outcome.status == 2 and cause in outcome.err
    assert not saves.database.exists()


def test_bots_race_ahead_of_a_person_whose_seeds_stay_hidden_everywhere(store, saves, capsys):
    earlier = tournaments.get(store, run(saves, Experiment("spire", **RANDOM_RUNS)))
    with pytest.raises(InputError, match="already finished"):
        control.cancel(store, earlier.id)
    tournament, plan = create(store, saves, "spire", ["human", "random"], games=3, seed=5)
    seeds = [each.seed for each in fixtures(plan)]
    updates, submitted = SimpleQueue(), []

    def next_question():
        return next(
            each
            for each in iter(partial(updates.get, timeout=PATIENCE), None)
            if isinstance(each, Question)
        )

    def hidden():
        return [is_reserved(store, "spire", seed) for seed in seeds]

    with pytest.MonkeyPatch.context() as patch:
        submit = WorkerPool.submit
        patch.setattr(
            WorkerPool, "submit", lambda *given: submitted.extend(given[-1]) or submit(*given)
        )
        with running(saves, tournament, plan, listener=updates.put):
            question = next_question()
            wait_until(lambda: len(submitted) == 3)
            assert store.value("SELECT count(*) FROM seen_seeds") == 1
            assert hidden() == [True, True, True]
            question.resign()
            assert next_question().leg.number == 2
    assert hidden() == [False, True, True]
    last, *_, first = spectating.watched_legs(store, earlier, latest=3)
    assert (first.hidden, last.hidden) == (False, True)
    assert Feed(store, earlier, first).fetch()[1]
    with pytest.raises(InputError, match="hidden until a person has finished"):
        Feed(store, earlier, last).fetch()

    def exported(what, *keys):
        lines = command(capsys, "export", what, "--format", "jsonl").out.splitlines()
        return {tuple(json.loads(line)[key] for key in keys) for line in lines}

    call = Call("model", (Message("user", "your hand"),), "")
    for place in [(1, 1), (1, 2), (2, 1), (2, 2)]:
        calls.add(store, calls.Place(*place), 1, "", call, None)
    assert exported("calls", "tournament", "number") == {(1, 1), (2, 1)}
    assert exported("moves", "game") == {(1,), (4,)}
    control.cancel(store, tournament.id)
    assert hidden() == [False, False, False]
    assert len(exported("calls", "call")) == 4


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="a bot's daemon escapes elsewhere")
def test_cancelling_while_an_outside_bot_thinks_leaves_no_process(store, saves, thinking):
    tournament, plan = create(store, saves, entrants=["bot"], games=1)
    with running(saves, tournament, plan):
        processes = thinking()
        wait_until(lambda: in_play(store, tournament))
        control.cancel(store, tournament.id)
        wait_until(lambda: not still_running(processes))
