import json
import random

import pytest

from tests.reference import spire_runs, spire_spoiling
from tests.reference.shared import read_lines, shared_path, write_lines
from tourney.games.spire.histories.history import CHARACTER_IDS

FILE = "spire/real/runs.jsonl.gz"
SAMPLES = "spire/real/samples"


def sample(name):
    return json.loads((shared_path(SAMPLES) / f"{name}.run").read_bytes())


def run(capsys, file):
    return spire_runs.main([str(file)]), capsys.readouterr().out.splitlines()


@pytest.mark.parametrize(
    "name",
    [
        *[f"IRONCLAD-{id}" for id in ("A0004", "A0020", "A0044", "B0392", "B0399", "B0439")],
        *("THE_SILENT-A0005", "THE_SILENT-B0395", "DEFECT-A0010", "DEFECT-B0396"),
        *("WATCHER-A0023", "WATCHER-B0405"),
    ],
)
def test_a_file_as_the_game_wrote_it_follows(capsys, name):
    status, lines = run(capsys, shared_path(SAMPLES) / f"{name}.run")
    assert (status, lines[-1]) == (0, "followed 1 of 1")


def test_every_line_counts(capsys, tmp_path):
    good = sample("IRONCLAD-A0004")
    spoiled = good | {"gold_per_floor": [111, *good["gold_per_floor"][1:]]}
    # Saying where a run differs excuses nothing.
    spoiled["_first_mismatch"] = {"floor": 1, "check": "gold: fight gold"}
    texts = [*map(json.dumps, (good, spoiled, good | {"character_chosen": "SNECKO"}, [])), '{"cut']
    (tmp_path / "runs.jsonl").write_text("\n".join(texts), encoding="utf-8")
    status, lines = run(capsys, tmp_path / "runs.jsonl")
    assert (status, lines[-1]) == (1, "followed 1 of 5")
    assert lines[0] == "run 2: floor 1, gold: the file has 111, and the seed gives 110"
    assert lines[1] == "run 3: the game has no character 'SNECKO'"


@pytest.mark.extended
def test_the_node_of_the_second_boss_is_checked():
    runs = [each for each in read_lines(shared_path(FILE)) if each["_id"] == "F1342"]
    assert runs[0]["path_taken"][-2:] == ["BOSS", "BOSS"] and spire_spoiling.follows(runs[0])
    for node in "M?":
        runs[0]["path_taken"][-1] = node
        assert not spire_spoiling.follows(runs[0])


def test_a_file_without_runs_proves_nothing(capsys, tmp_path):
    with pytest.raises(SystemExit, match="2"):
        run(capsys, write_lines(tmp_path / "none.jsonl.gz", []))


@pytest.mark.extended
@pytest.mark.parametrize("kind", spire_spoiling.SPOILS)
def test_a_spoiled_run_does_not_follow(kind):
    runs = [sample(f"IRONCLAD-{name}") for name in ("A0004", "A0020", "A0044")]
    copies = [spire_spoiling.spoiled(each, kind, random.Random(0), last=True) for each in runs]
    assert not spire_spoiling.follows(next(each for each in copies if each is not None))


@pytest.mark.parametrize(
    "character",
    [
        pytest.param(id, marks=pytest.mark.extended if id == "IRONCLAD" else pytest.mark.slow)
        for id in CHARACTER_IDS
    ],
)
@pytest.mark.parametrize(("group", "share"), [(spire_runs.PLAIN, 0.98), (spire_runs.ASSUMED, 0.95)])
def test_nearly_all_real_runs_follow(character, group, share):
    runs = [each for each in read_lines(shared_path(FILE)) if spire_runs.group_of(each) == group]
    runs = [each for each in runs if each["character_chosen"] == character]
    assert len(runs) > 50 and sum(map(spire_spoiling.follows, runs)) >= share * len(runs)


@pytest.mark.extended
@pytest.mark.parametrize(
    ("name", "field", "other"),
    [
        ("A0031", "lesson_learned_per_floor", "Vigilance"),
        ("A0033", "potions_obtained_alchemize", "Weak Potion"),
    ],
)
def test_what_a_card_is_logged_to_have_given_is_checked(name, field, other):
    (record,) = [each for each in read_lines(shared_path(FILE)) if each["_id"] == name]
    assert spire_spoiling.follows(record)
    next(filter(None, record[field]))[0] = other
    assert not spire_spoiling.follows(record)
