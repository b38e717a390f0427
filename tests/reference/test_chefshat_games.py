import copy

import pytest

from tests.reference import chefshat_games
from tests.reference.shared import read_lines, shared_path, write_lines


@pytest.fixture(scope="module")
def original():
    return read_lines(shared_path("chefshat/checkpoints/games.jsonl.gz"))[0]


def run(capsys, file):
    status = chefshat_games.main([str(file)])
    return status, capsys.readouterr().out.splitlines()


@pytest.mark.parametrize(
    ("file", "count"), [("gym2-games.jsonl.gz", 300), ("checkpoints/games.jsonl.gz", 18)]
)
def test_the_engine_follows_every_recorded_game(capsys, file, count):
    assert run(capsys, shared_path(f"chefshat/{file}")) == (0, [f"followed {count} of {count}"])


def swap_ends(items):
    items[0], items[-1] = items[-1], items[0]


def set_turn(match, field, value):
    match["turns"][3][field] = value


# By what the report must name. Each takes a game and its second match.
ALTERATIONS = {
    "seat to move": lambda game, match: set_turn(match, 0, (match["turns"][3][0] + 1) % 4),
    "legal actions": lambda game, match: match["turns"][3][1].insert(0, 2),
    "not among the legal": lambda game, match: set_turn(match, 2, 197),
    "forced": lambda game, match: set_turn(match, 3, 1),
    "blocked actions": lambda game, match: set_turn(match, 4, [5]),
    "deck": lambda game, match: match["hands"][0].__setitem__(0, 12),
    "has an exchange": lambda game, match: match.update(exchange=None),
    "seats by role": lambda game, match: swap_ends(match["exchange"]["roles"]),
    "cards given": lambda game, match: match["exchange"]["gave"][2].append(9),
    "hands after": lambda game, match: swap_ends(match["exchange"]["hands_after"][0]),
    "match is over": lambda game, match: match["turns"].pop(),
    "phase": lambda game, match: match["turns"].append(match["turns"][-1]),
    "pizzas": lambda game, match: match["pizzas"].pop(2),
    "order": lambda game, match: swap_ends(match["order"]),
    "points": lambda game, match: swap_ends(match["points"]),
    "totals": lambda game, match: swap_ends(game["totals"]),
    "cannot be followed": lambda game, match: match.pop("turns"),
}


@pytest.mark.parametrize("named", ALTERATIONS)
def test_an_altered_record_fails_and_is_counted(capsys, tmp_path, original, named):
    altered = copy.deepcopy(original)
    ALTERATIONS[named](altered, altered["matches"][1])
    file = write_lines(tmp_path / "games.jsonl.gz", [altered, original])
    status, (difference, count) = run(capsys, file)
    assert (status, count) == (1, "followed 1 of 2")
    assert difference.startswith("line 1: ")
    assert named in difference


@pytest.mark.parametrize("content", [None, b"", b"not gzip"])
def test_a_file_without_games_is_an_error_and_not_a_pass(capsys, tmp_path, content):
    file = tmp_path / "games.jsonl.gz"
    if content is not None:
        file.write_bytes(content)
    with pytest.raises(SystemExit) as raised:
        run(capsys, file)
    assert raised.value.code == 2
    assert str(file) in capsys.readouterr().err
