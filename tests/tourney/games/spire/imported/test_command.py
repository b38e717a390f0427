"""`tourney import`: what it takes, what it skips, and what it says."""

import json
import shutil

import pytest

from tests.support.commands import command, printed_command, stored_games
from tests.support.run_files import ENDED, run_file, write_runs
from tourney.running.importing import MOST_BYTES
from tourney.store import games, imported_runs, pools


def short(seed=1, **fields):
    return run_file(seed, floors=3, **fields)


def imported(capsys, *paths, name="Ann"):
    return command(capsys, "import", *paths, "--name", name, "--json").json


def counts(found):
    return found["imported"], found["skipped"]


def test_a_folder_becomes_the_persons_runs_in_the_order_played(capsys, tmp_path, store):
    runs = [short(-7, timestamp=ENDED + 9), short(2), run_file(3, ascension=15, floors=2)]
    folder = write_runs(tmp_path / "runs", *runs)
    (folder / "notes.txt").write_text("not a run")
    (folder / "IRONCLAD" / "._1650000002.run").write_bytes(b"\0\5")
    assert counts(imported(capsys, folder)) == (3, 0)
    stored = list(games.in_rated_order(store))
    assert [(each.seed, each.seats[0].score) for each in stored] == [(2, 3), (3, 2), (-7, 3)]
    assert {(each.seats[0].name, each.seats[0].is_person) for each in stored} == {("Ann", True)}
    assert stored[0].finished_at == "2022-04-15T05:20:02+00:00"
    assert pools.get(store, stored[1].pool_id).options == {
        "ascension": 15,
        "acts": 4,
        "luck": "game",
        "character": "ironclad",
    }


def test_the_file_is_kept_without_what_identifies_a_person(capsys, tmp_path, store):
    run = short(added_later={"by": "a mod"})
    imported(capsys, write_runs(tmp_path, run))
    del run["play_id"], run["local_time"]
    assert imported_runs.content(store, 1) == run


def test_importing_again_adds_nothing_however_the_file_was_saved(capsys, tmp_path, saves):
    folder = write_runs(tmp_path / "runs", short(1), short(2))
    copy = shutil.copytree(folder, tmp_path / "copy")
    assert counts(imported(capsys, folder, copy, folder)) == (2, 2)
    saved = tmp_path / "saved.json"
    text = json.dumps(short(1, play_id="0", playtime=180.0), indent=2, sort_keys=True)
    saved.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert counts(imported(capsys, saved, copy, name=" ann ")) == (0, 3)
    other = imported(capsys, saved, name="Bob")
    assert other["skipped_files"][0]["reason"] == "already imported for Ann"
    assert stored_games(saves) == 2


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"is_daily": True}, "a daily climb"),
        ({"is_trial": True}, "a custom run"),
        ({"daily_mods": ["Draft"]}, "a custom run"),
        ({"is_endless": True, "floor_reached": 300}, "an endless run"),
        ({"character_chosen": "THE_SNECKO"}, "played with a mod that adds content"),
        ({"relics": ["mod:Hat"]}, "played with a mod that adds content"),
        ({"build_version": "2020-07-30"}, "too old: from before version 2.2"),
        ({"floor_reached": 9}, "damaged or unreadable"),
        ({"seed_played": "ten"}, "damaged or unreadable"),
        ({"master_deck": ["Bash+x"]}, "damaged or unreadable"),
    ],
)
def test_other_kinds_of_run_are_skipped_with_the_reason(capsys, tmp_path, fields, reason):
    found = imported(capsys, write_runs(tmp_path, short(1, **fields), short(2)))
    assert counts(found) == (1, 1)
    assert found["skipped_files"][0]["reason"] == reason


def test_no_bad_file_stops_the_rest(capsys, tmp_path):
    folder, whole = write_runs(tmp_path / "runs", short()), json.dumps(short(2)).encode()
    bad = [b"", whole[:200], b"\xff\xfe\0", b"[]", b"[" * 10**5, b" " * (MOST_BYTES + 1), b"{}"]
    for number, content in enumerate(bad):
        (folder / f"{number}.run").write_bytes(content)
    done = command(capsys, "import", folder, "--name", "Ann")
    assert done.out.startswith("Imported 1 run of Ann, and skipped 7 files.")
    assert f"7  damaged or unreadable\n           {folder / '0.run'}: it is empty\n" in done.out
    assert "2.run: line 1: it is not UTF-8" in done.out
    assert "and 3 more, which --verbose lists" in done.out
    again = command(capsys, "import", folder, "--name", "Ann", "--verbose")
    assert "5.run: it is larger than 5,000,000 bytes" in again.out
    assert (done.status, again.status) == (0, 0)


@pytest.mark.parametrize("path", [None, "missing", "."])
def test_without_runs_it_says_where_the_game_keeps_them(capsys, tmp_path, saves, path):
    done = command(capsys, "import", *([tmp_path / path] if path else []))
    assert done.status == 2
    assert all(system in done.err for system in ("Windows", "macOS", "Linux"))
    assert not saves.database.exists()


def test_a_bad_name_is_refused_before_anything_is_made(capsys, tmp_path, saves):
    done = command(capsys, "import", write_runs(tmp_path / "runs", short()), "--name", " ")
    assert (done.status, saves.database.exists()) == (2, False)


def test_ctrl_c_keeps_what_is_stored_and_the_same_command_goes_on(capsys, tmp_path, monkeypatch):
    folder, add = write_runs(tmp_path / "runs", *map(short, (1, 2, 3))), imported_runs.add

    def add_one(store, *arguments):
        if games.game_count(store):
            raise KeyboardInterrupt
        return add(store, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(imported_runs, "add", add_one)
        stopped = command(capsys, "import", folder, "--name", "Ann", "--json")
    assert (stopped.status, counts(json.loads(stopped.out))) == (130, (1, 0))
    assert counts(command(capsys, *printed_command(stopped)).json) == (2, 1)


def test_a_chosen_seed_is_kept_but_not_rated(capsys, tmp_path):
    folder = write_runs(tmp_path, short(), short(chose_seed=True, timestamp=ENDED + 99))
    done = command(capsys, "import", folder, "--name", "Ann")
    assert "1 run kept but not rated: the person chose the seed." in done.out
    assert command(capsys, "leaderboard", "--json").json["games"] == 1


def test_a_run_that_its_seed_does_not_give_is_kept_but_never_raced(capsys, tmp_path, store):
    folder = write_runs(tmp_path, short(1), short(2, seed_played="99"))
    done = command(capsys, "import", folder, "--name", "Ann")
    assert "1 run kept but never raced" in done.out
    assert "game 2: floor " in done.out
    assert imported_runs.get(store, 1).unraced_because is None
    replay = command(capsys, "replay", 2).out
    assert "never raced: its rooms do not follow from its seed (floor " in replay
    assert "Floor 3: " in replay
    assert "2 imported runs · 1 never raced" in command(capsys, "leaderboard", "-p", "Ann").out
