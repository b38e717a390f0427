"""The real game's plays and whole runs of the Watcher are followed, and spoiled ones are not."""

import copy

import pytest

from tests.reference import spire_plays
from tests.reference.following import Difference
from tests.reference.shared import read_lines, shared_path, write_lines
from tests.reference.spire_watcher import follow_run, main, whole_runs

PLAYS = "spire/characters/oracle/watcher_plays.jsonl.gz"
RUNS = "spire/characters/oracle/watcher_runs.jsonl.gz"


@pytest.fixture(scope="module")
def sittings():
    return read_lines(shared_path(RUNS))


@pytest.mark.extended
def test_every_recorded_play_follows(capsys):
    assert spire_plays.main([str(shared_path(PLAYS))]) == 0
    assert capsys.readouterr().out == "followed 1532 of 1532\n"


@pytest.mark.extended
@pytest.mark.parametrize("key", ["hp", "block", "energy", "hand_size", "m0.hp", "m0.block"])
def test_a_spoiled_play_fails(key):
    play = read_lines(shared_path(PLAYS))[0]
    play["after"][key] += 1
    with pytest.raises(Difference, match=key):
        spire_plays.follow(play)


@pytest.mark.slow
def test_every_run_follows_from_its_seed(capsys):
    assert main([str(shared_path(RUNS))]) == 0
    assert capsys.readouterr().out.splitlines()[-4:] == [
        "played 3959 of 3998 actions, with 151 fights",
        "matched: fight 2395, holdings 535, deck 162",
        "unmatched: 16",
        "followed 9 of 9",
    ]


@pytest.mark.extended
def test_a_run_with_foreign_influence_follows_to_her_death(sittings):
    (run,) = whole_runs([each for each in sittings if each["run"].startswith("1E115G52GEFFA")])
    followed = follow_run(*run)
    assert (followed.records, followed.stop, len(followed.missed)) == (233, "", 1)


@pytest.mark.extended
def test_with_a_wrong_seed_no_run_gets_past_its_first_floor(sittings):
    for seed, ascension, records, reloads in whole_runs(sittings):
        followed = follow_run(seed + 1, ascension, records, reloads)
        assert followed.stop and records[followed.records]["floor"] <= 1


@pytest.mark.extended
@pytest.mark.parametrize(
    "spoil",
    [
        lambda post: post["rng"].update(ai=post["rng"]["ai"] + 1),
        lambda post: post["rng"].update(card=post["rng"]["card"] + 1),
        lambda post: post["player"].update(stance="Calm"),
        lambda post: post["player"]["powers"].append({"id": "Mantra", "amt": 1}),
        lambda post: post["piles"]["draw_ordered"].reverse(),
        lambda post: post["enemies"][-1].update(hp=post["enemies"][-1]["hp"] + 1),
        lambda post: post["enemies"][-1]["intent"].update(move_id=9),
        lambda post: post["enemies"].reverse(),
    ],
)
def test_a_spoiled_snapshot_goes_unmatched(sittings, spoil):
    sitting = sittings[0]
    records = copy.deepcopy(sitting["records"][:12])
    assert not follow_run(sitting["seed"], 0, records, []).missed
    spoil(records[4]["post"])
    assert [part.record for part, _ in follow_run(sitting["seed"], 0, records, []).missed] == [4]


@pytest.mark.extended
def test_a_card_that_was_not_in_hand_stops_the_run(sittings, tmp_path, capsys):
    sitting = sittings[0] | {"records": copy.deepcopy(sittings[0]["records"][:12])}
    sitting["records"][4]["action"]["card_id"] = "Scrawl"
    assert main([str(write_lines(tmp_path / "spoiled.jsonl.gz", [sitting]))]) == 1
    assert "stopped at floor 1, record 4: cannot" in capsys.readouterr().out
