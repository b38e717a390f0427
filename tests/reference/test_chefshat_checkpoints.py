import pytest

from tests.reference import chefshat_checkpoints
from tests.reference.shared import read_lines, shared_path, write_lines


@pytest.fixture
def folder():
    return shared_path("chefshat/checkpoints")


def run(capsys, expected, folder):
    status = chefshat_checkpoints.main([str(expected), str(folder / "games.jsonl.gz")])
    return status, capsys.readouterr().out.splitlines()


def test_the_checkpoint_player_follows_every_recorded_decision(capsys, folder):
    assert run(capsys, folder / "expected.jsonl.gz", folder) == (0, ["followed 1200 of 1200"])


def test_altered_decisions_fail_and_are_counted(capsys, folder, tmp_path):
    original = read_lines(folder / "expected.jsonl.gz")[0]
    (best, score), (second, _), _ = original["top3"]
    changes = {
        "state": {"state": original["state"][::-1]},
        "legal actions": {"legal": original["legal"][1:]},
        "blocked actions": {"blocked": [2]},
        "action": {"action": second},
        "score": {"top3": [[best, score * 1.01]]},
        "cannot be followed": {"source": ["no such game", 0, 0]},
        "cannot read": {"checkpoint": "missing.hd5"},
    }
    (tmp_path / original["checkpoint"]).symlink_to(folder / original["checkpoint"])
    records = [*(original | change for change in changes.values()), original]
    status, lines = run(capsys, write_lines(tmp_path / "expected.jsonl.gz", records), folder)
    assert (status, lines.pop()) == (1, "followed 1 of 8")
    for named, line in zip(changes, lines, strict=True):
        assert f": {named}" in line
