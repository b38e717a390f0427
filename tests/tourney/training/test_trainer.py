import errno
from pathlib import Path

import pytest

from players.trained.policy import read_checkpoint
from tests.support.commands import command
from tests.tourney.training.running import train


def weights(file):
    return {name: each.tolist() for name, each in read_checkpoint(file).weights.items()}


def test_a_run_stopped_in_the_middle_of_a_round_resumes_to_the_same_weights(
    capsys, tmp_path, monkeypatch
):
    from tourney.games.chefshat.training.course import ChefsHatCourse

    whole, broken = tmp_path / "whole.safetensors", tmp_path / "broken.safetensors"
    assert train(capsys, whole, "--steps", 2000).status == 0
    learn, rounds = ChefsHatCourse.learn, []

    def interrupted(course, lesson):
        rounds.append(learn(course, lesson))
        if len(rounds) == 4:
            raise KeyboardInterrupt
        return rounds[-1]

    monkeypatch.setattr(ChefsHatCourse, "learn", interrupted)
    stopped = train(capsys, broken, "--steps", 2000)
    assert stopped.status == 130
    assert f"tourney train resume {broken} --workers 1\n" in stopped.err
    assert read_checkpoint(broken).training["steps"] == sum(rounds[:3])
    assert weights(broken) != weights(whole)

    assert command(capsys, "train", "resume", broken, "--workers", 1).status == 0
    assert weights(broken) == weights(whole)


def test_a_disk_that_fills_up_at_the_last_save_loses_nothing(capsys, tmp_path, monkeypatch):
    file, write_bytes = tmp_path / "a.safetensors", Path.write_bytes

    def no_room_for_a_second(path, content):
        if file.name in path.name and file.exists():
            write_bytes(path, content[:100])
            raise OSError(errno.ENOSPC, "No space left on device")
        return write_bytes(path, content)

    with monkeypatch.context() as full:
        full.setattr(Path, "write_bytes", no_room_for_a_second)
        status, _, said = train(capsys, file, "--steps", 1)
    assert (
        status == 1 and f"train resume {file} --workers 1\ntourney: {file}: No space left" in said
    )
    assert read_checkpoint(file).training["steps"] == 0
    assert command(capsys, "train", "resume", file, "--workers", 1).status == 0
    assert read_checkpoint(file).training["steps"] > 0
    assert sorted(each.name for each in tmp_path.iterdir()) == ["a.safetensors", "a.training"]


def test_workers_gather_the_same_experience(capsys, tmp_path):
    runs = [
        train(capsys, tmp_path / f"{n}.safetensors", "--steps", 1, "--workers", n, "--json").json
        for n in (1, 2)
    ]
    assert runs[0]["steps"] == runs[1]["steps"]


def test_a_checkpoint_says_how_it_and_its_parent_were_trained(capsys, tmp_path):
    first, second = tmp_path / "first.safetensors", tmp_path / "second.safetensors"
    train(capsys, first, "--steps", 300)
    assert train(capsys, second, "--minutes", 0.0001, "--from", first, "--width", 99).status == 0
    training = read_checkpoint(second).training
    assert training["recipe"]["seed"] == 5
    assert training["recipe"]["started_from"] == read_checkpoint(first).training
    assert len(training["curve"]) == 1
    assert read_checkpoint(second).weights["layers.0.bias"].shape == (16,)


def test_a_finished_run_goes_on_only_with_a_larger_budget_and_is_never_overwritten(
    capsys, tmp_path
):
    file = tmp_path / "a.safetensors"
    train(capsys, file, "--steps", 100)
    before = file.read_bytes()
    assert "is taken" in train(capsys, file, "--steps", 100).err
    assert "give more --steps" in command(capsys, "train", "resume", file).err
    assert file.read_bytes() == before
    more = command(capsys, "train", "resume", file, "--steps", 900, "--workers", 1, "--json")
    assert more.json["steps"] >= 900


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-p", "nobody"], "nobody"),
        (["-p", "human"], "cannot be trained against"),
        (["--against", "baseline"], "plays spire"),
        (["-o", "variant=odd"], "odd"),
        (["--minutes", "nan"], "not a number above 0"),
        (["--from", "missing.safetensors"], "cannot read"),
        (["--out", "bot.pt"], "must end in .safetensors"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(capsys, tmp_path, arguments, cause):
    refused = train(capsys, tmp_path / "a.safetensors", *arguments)
    assert (refused.status, list(tmp_path.iterdir())) == (2, [])
    assert cause in refused.err


def test_resuming_does_not_overwrite_a_namesake_of_the_checkpoint(capsys, tmp_path):
    train(capsys, tmp_path / "a.safetensors", "--steps", 100)
    (bot := tmp_path / "a.py").write_text("my work")
    refused = command(capsys, "train", "resume", bot, "--steps", 900)
    assert (refused.status, bot.read_text()) == (2, "my work")
    assert "must end in .safetensors" in refused.err


def test_a_damaged_state_is_named(capsys, tmp_path):
    file = tmp_path / "a.safetensors"
    train(capsys, file, "--steps", 100)
    state = tmp_path / "a.training" / "state"
    state.write_bytes(state.read_bytes()[:-9])
    refused = command(capsys, "train", "resume", file, "--steps", 900)
    assert refused.status == 2
    assert "damaged" in refused.err


def test_only_the_ironclad_can_be_trained(tmp_path, capsys):
    file = tmp_path / "silent.safetensors"
    outcome = command(capsys, "train", "spire", "-o", "character=silent", "--out", file)
    assert outcome.status == 2 and "only for character=ironclad" in outcome.err
    assert not list(tmp_path.glob("silent*"))
