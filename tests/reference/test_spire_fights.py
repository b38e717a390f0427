import copy
import gzip
import json
from itertools import islice

import pytest

from tests.reference import spire_fights
from tests.reference.shared import shared_path, write_lines

FILE = "spire/oracle/fights.jsonl.gz"
OTHERS_FILE = "spire/characters/oracle/fights.jsonl.gz"
FOLLOWED = {"silent": 589, "defect": 560, "watcher": 603}


def sample_of(file, step):
    with gzip.open(shared_path(file), "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in islice(lines, 0, None, step)]


@pytest.fixture(scope="module")
def sample():
    return sample_of(FILE, 20)


@pytest.fixture(scope="module")
def others():
    return sample_of(OTHERS_FILE, 40)


def run(capsys, file, *filters):
    status = spire_fights.main([str(file), *filters])
    return status, capsys.readouterr().out.splitlines()


def test_the_engine_follows_a_sample_of_the_recorded_fights(capsys, tmp_path, sample):
    file = write_lines(tmp_path / "sample.gz", sample)
    assert run(capsys, file) == (0, ["followed 234 of 234"])
    assert run(capsys, file, "--id", sample[3]["id"]) == (0, ["followed 1 of 1"])


@pytest.mark.slow
def test_the_engine_follows_every_recorded_fight(capsys):
    assert run(capsys, shared_path(FILE)) == (0, ["followed 4680 of 4680"])


@pytest.mark.parametrize("character", FOLLOWED)
def test_it_follows_a_sample_of_each_other_characters_fights(capsys, tmp_path, others, character):
    count = sum(record["character"].lower() == character for record in others)
    file = write_lines(tmp_path / "sample.gz", others)
    assert run(capsys, file, "--character", character) == (0, [f"followed {count} of {count}"])


@pytest.mark.slow
@pytest.mark.parametrize(("character", "count"), FOLLOWED.items())
def test_it_follows_every_fight_of_the_other_characters(capsys, character, count):
    followed = run(capsys, shared_path(OTHERS_FILE), "--character", character)
    assert followed == (0, [f"followed {count} of {count}"])


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("stance", "Divinity"),
        ("orbs", ["Dark 77"]),
        ("tally", {"discarded": 9}),
        ("counters", {"Nightmare": ["Shiv"]}),
        ("discard", ["Steam Barrier|block=1"]),
        ("m0.base", [77, 1]),
    ],
)
def test_a_change_to_one_of_their_own_keys_is_noticed(capsys, tmp_path, others, key, value):
    theirs = [record for record in others if record["character"] == "Silent"]
    altered = copy.deepcopy(next(record for record in theirs if "free" not in record["steps"][0]))
    altered["steps"][0]["set"][key] = value
    status, lines = run(capsys, write_lines(tmp_path / "altered.gz", [altered]))
    assert status == 1 and "step 1" in lines[0] and f": {key}: " in lines[0]


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("hp", 1),
        ("energy", 17),
        ("powers", {"Thorns": 1}),
        ("exhaust", ["Bash+"]),
        ("draw", ["Wound"]),
        ("m0.block", 77),
        ("m0.intent", [77, 1]),
        ("playable", [9]),
        ("result", "win"),
    ],
)
def test_an_altered_record_is_not_followed(capsys, tmp_path, sample, key, value):
    original = next(record for record in sample if "free" not in record["steps"][0])
    altered = copy.deepcopy(original)
    altered["steps"][0]["set"][key] = value
    status, lines = run(capsys, write_lines(tmp_path / "altered.gz", [altered, original, {}]))
    assert (status, lines[-1]) == (1, "followed 1 of 3")
    assert "step 1" in lines[0] and f": {key}: " in lines[0]
