import json
from itertools import count

import pytest

from rulesets.errors import InputError
from rulesets.spire.ruleset import RULESET
from tests.support.commands import command
from tourney.core.start import open_game
from tourney.results.starts import files
from tourney.results.starts.reading import read_starts
from tourney.store import Store

NOB = {"name": "Nób", "position": {"encounter": "Gremlin Nob", "hp": 30}}
GOOD = {"format": 1, "ruleset": "spire", "until": "fight", "starts": [NOB]}


def read(tmp_path, content):
    file = tmp_path / "hard.json"
    file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return files.read(file, count(7).__next__)


@pytest.mark.parametrize(
    ("text", "luck"),
    [
        ("deaths of random in tournament 2", "--same-luck"),
        ("deaths of random in tournament 2", "--fresh-luck"),
        ("game 9 step 5 of random", "--fresh-luck"),
        ("game 2 step 9", "--same-luck"),
        ("game 2 step 9", "--fresh-luck"),
        ("losses of random in tournament 1", "--fresh-luck"),
    ],
)
def test_an_exported_file_gives_the_starts_that_were_named(played, tmp_path, capsys, text, luck):
    file = tmp_path / "out.json"
    flags = ["--start", text, luck, "--out", file, "--saves", played.folder]
    done = command(capsys, "export", "starts", *flags)
    assert done.status == 0, done.err
    with Store(played.database, create=False) as store:
        named = read_starts(store, [text], fresh_luck=luck == "--fresh-luck", seed=3)
        from_file = read_starts(store, [str(file)], seed=3)
    assert [s._replace(source="", rivals=()) for s in from_file] == [
        s._replace(source="", origin=None) for s in named
    ]
    assert len(from_file[0].rivals) == (0 if named[0].ruleset == "spire" else 3)


def test_a_file_as_windows_saves_it_is_the_same_file(tmp_path):
    text = json.dumps(GOOD, indent=2, ensure_ascii=False)
    (start,) = read(tmp_path, text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert [start] == read(tmp_path, GOOD)
    assert (start.name, start.seed, start.until, start.source) == ("Nób", 7, "fight", "hard.json")
    assert open_game(start).view(0).hp == 30


def test_a_position_brings_its_own_options(tmp_path):
    position = {"encounter": "Cultist", "ascension": 20}
    (start,) = read(tmp_path, GOOD | {"options": {"acts": 1}, "starts": [{"position": position}]})
    assert start.options == {
        "ascension": 20,
        "acts": 1,
        "luck": "independent",
        "character": "ironclad",
    }


def test_fresh_luck_turns_a_files_actions_into_their_position(tmp_path, store):
    starts = [{"seed": 1, "actions": ["choose 1"]}]
    (same,) = read(tmp_path, GOOD | {"rules_version": RULESET.version, "starts": starts})
    (fresh,) = read_starts(store, ["hard.json"], fresh_luck=True, folder=tmp_path)
    assert (fresh.actions, fresh.seed == 1) == ((), False)
    assert open_game(fresh).view(0) == open_game(same).view(0)


def test_a_position_of_other_rules_gets_todays_numbers(tmp_path):
    view = open_game(read(tmp_path, GOOD)[0]._replace(position={"encounter": "Jaw Worm"})).view(0)
    position = json.loads(json.dumps(RULESET.position_of(view)))
    position["fight"]["monsters"][0]["damage"] += 1
    older = GOOD | {"starts": [{"position": position}]}
    with pytest.raises(InputError, match="start 1"):
        read(tmp_path, older)
    (start,) = read(tmp_path, older | {"rules_version": 0})
    assert open_game(start).view(0).fight == view.fight


def test_whole_numbers_may_be_written_with_a_point(tmp_path):
    clean = GOOD | {"starts": [NOB | {"seed": 2**53 - 1}]}
    with_points = json.loads(json.dumps(clean), parse_int=float)
    (start,) = read(tmp_path, with_points)
    assert (start.seed, json.dumps(start.position)) == (2**53 - 1, json.dumps(NOB["position"]))


def with_start(**keys):
    return GOOD | {"starts": [NOB, keys]}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"format": 1\n"starts": []}', "line 2, column 1: it is not JSON"),
        (b'{"format": 1,\n}', "it is not JSON: .*comma"),
        (b"\r\n", "it is empty"),
        (b"```json\n{}\n```", "remove the lines of ```"),
        (b'{"format": 1} // mine', "JSON has no comments"),
        ("{“format”: 1}".encode(), "use straight double quotes"),
        ('{"format":\u00a01}'.encode(), "use plain spaces"),
        (b'{"format": None}', "write true, false and null"),
        (with_start(position={"encounter": "nob", "hp": 30.5}), "hp must be a whole number"),
        (with_start(seed=float(2**53)), "seed must be"),
        (b'{"format": 1, "sta', "it is not JSON: Unterminated string$"),
        (json.dumps(GOOD).encode("utf-16"), "not UTF-8 text; save it as UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"format": 1, "format": 1}', "'format' is given twice"),
        ([], "it must be an object"),
        (GOOD | {"format": 2, "suite": 1}, "format 2, which needs a later release"),
        (GOOD | {"start": []}, "unknown key 'start'; the nearest is 'starts'"),
        (GOOD | {"starts": [{}] * 20_001}, "from 1 to 20,000 starts, not 20,001"),
        (GOOD | {"until": "match"}, "unknown end 'match'"),
        (GOOD | {"options": {"Ascension": 5}}, "has ascension 0, but the options 5"),
        (with_start(), "start 2: give a position or a seed"),
        (with_start(name="x", position={"encounter": "Zzz"}), r"start 2 \(x\): unknown encounter"),
        (with_start(seed=1, seat=1), "start 2: seat must be at most 0"),
        (with_start(seed=1, actions=["choose 1"]), "start 2: .*rules_version.*--fresh-luck"),
        (
            with_start(seed=1, actions=["end"]) | {"rules_version": RULESET.version},
            "start 2: action 1: ",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_is_refused_with_its_name_the_start_and_the_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=rf"hard\.json.*{cause}"):
        read(tmp_path, content)
