import json
import re

import pytest

from players.llm.calls import Call, Message
from rulesets.plugins import load_part
from tests.support.commands import command, printed_command
from tests.support.large_fields import NAMES
from tests.tourney.results.review.stocking import decisions, mistakes, tournament
from tourney.results.review.reviewing import review
from tourney.store import calls, games, reviews
from tourney.tui.shell.preferences import Preferences


@pytest.fixture
def selection(judged, saves, store):
    return tournament(saves, store)


def measured(store, selection):
    """The costliest first."""
    found = [each for each in mistakes(store, selection) if each.step]
    return sorted(found, key=lambda each: (-each.loss, -each.game, -each.step))


def flat(text):
    return " ".join(text.split())


def test_json_counts_steps_as_the_replay_does(capsys, store, selection):
    found = command(capsys, "review", "--tournament", 1, "--top", 4, "--json").json
    keys = "game", "step", "player", "action", "loss"
    assert [tuple(each[key] for key in keys) for each in found["worst"]] == [
        (each.game, each.step + 1, each.player, f"play {each.card}", each.loss)
        for each in measured(store, selection)[:4]
    ]
    worst = found["worst"][0]
    assert worst["best"] == f"play {int(worst['action'][5:]) - worst['loss']}"
    line = f"{worst['step']}  {worst['player']}: {worst['action']}\n"
    assert line in command(capsys, "replay", worst["game"]).out
    assert [(each["step"], each["opinion"]) for each in found["opinions"]] == [(1, True)] * 2
    own = [each for each in decisions(store, selection) if each.step and each.card != 20]
    assert sum(each["decisions"] for each in found["players"]) == len(own)
    assert all(each["mean_loss"] > 0 for each in found["players"])


def test_text_says_the_plain_thing_first_and_fits_80_columns(capsys, store, selection, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    status, out, _ = command(capsys, "review", "--tournament", 1)
    worst = measured(store, selection)[0]
    plain, listed, opinions = re.split("The costliest decisions|The judge's opinions", out)
    assert status == 0 and max(map(len, out.splitlines())) <= 80
    assert f"{worst.player} made it at step {worst.step + 1} of game {worst.game}." in flat(plain)
    assert f" 1. {worst.player} lost {worst.loss}.0 pips, a blunder · game {worst.game}" in listed
    assert f"played  play the {worst.card}\n            spends {worst.card}\n    better  " in listed
    assert "an opinion of" in opinions and "an opinion of" not in listed
    assert f"tourney play tricks --start 'game {worst.game} step {worst.step + 1}'" in out
    assert flat(out).count(load_part("tricks", "judge").meaning) == 1
    assert "Today's rules could not judge" in out and "opening (opinion)" in out


def test_listing_nothing_does_not_mean_that_nothing_was_found(capsys, selection):
    out = flat(command(capsys, "review", "--tournament", 1, "--top", 0).out)
    assert "pips a decision, the most" in out and "costliest" not in out


def test_a_game_that_could_not_be_judged_is_not_called_flawless(capsys, selection, monkeypatch):
    monkeypatch.setattr(load_part("tricks", "judge"), "judge", lambda view, action: view["gone"])
    out = flat(command(capsys, "review", 1).out)
    assert out.count("No move could be judged.") == 2 and "no mistake" not in out
    assert "the judge failed with KeyError('gone')" in out


def test_one_game_has_a_verdict_for_each_chosen_player(capsys, store, selection):
    worst = measured(store, selection)[0]
    seat = games.get(store, worst.game).seats[worst.seat]
    out = flat(command(capsys, "review", worst.game, "-p", f" {worst.player.upper()}").out)
    ended = "won" if seat.rank == 1 else "came 2nd of 2"
    assert f"{worst.player} {ended}. The judge finds" in out
    assert f"lost {worst.loss}.0 pips at step {worst.step + 1}." in out
    assert {"ann": "bob", "bob": "ann"}[worst.player] not in out


def test_a_models_reasoning_is_shortened_and_stays_text(capsys, store, selection):
    worst = measured(store, selection)[0]
    game = games.get(store, worst.game)
    thought = "First [/b]\x1b[2J\n 9. forged " + "ponder " * 500 + "so the high card."
    call = Call("m", (Message("user", "?"),), "Answer: [B]", thought)
    place = calls.Place(1, game.number, 0, worst.step, worst.seat)
    calls.add(store, place, game.seats[worst.seat].player_id, "", call, None)
    out = command(capsys, "review", worst.game).out
    said = re.findall(r"^    (?:said| {4}) {4}> (.*)$", out, re.MULTILINE)
    assert said[0].startswith("First [/b]\ufffd[2J 9. forged") and len(said) <= 6
    assert " ".join(said).endswith("so the high card. Answer: [B]")
    listed = command(capsys, "review", worst.game, "--json").json["worst"]
    assert listed[0]["reasoning"] == f"{thought}\n\nAnswer: [B]"


def test_a_stored_version_is_told_from_todays_player(capsys, judged, saves, store):
    tournament(saves, store)
    with store.writing() as connection:
        connection.execute("UPDATE entrants SET is_stored_version = position")
    names = {seat.name for seat in games.get(store, 1).seats}
    found = command(capsys, "review", "--tournament", 1, "--json").json
    assert any(name.startswith("bob #") for name in names)
    for listed in ("players", "worst"):
        assert {each["player"] for each in found[listed]} == names


def test_a_larger_sample_takes_in_a_smaller(capsys, judged, saves, store):
    tournament(saves, store, 20)
    reviewed = []
    for size in (3, 3, 8):
        found = command(capsys, "review", "--tournament", 1, "--games", size, "--json").json
        assert (found["games"], found["reviewed"]) == (size, size)
        reviewed.append([row["id"] for row in store.rows("SELECT game_id AS id FROM reviews")][::2])
    assert list(map(len, reviewed)) == [3, 3, 8]
    assert reviewed[2] not in (list(range(1, 9)), list(range(13, 21)))


def test_ctrl_c_shows_what_was_found_and_the_command_that_goes_on(
    capsys, store, selection, monkeypatch
):
    def interrupted(store, selection, listen, **more):
        def hear(progress):
            if reviews.coverage(store, selection).reviewed == 2:
                raise KeyboardInterrupt

        review(store, selection, hear, **more)

    with monkeypatch.context() as patch:
        patch.setattr("tourney.cli.review_text.review", interrupted)
        stopped = command(capsys, "review", "--tournament", 1, "-p", "ann", "--json")
    assert (stopped.status, json.loads(stopped.out)["reviewed"]) == (130, 2)
    found = command(capsys, *printed_command(stopped)).json
    assert (found["reviewed"], [each["player"] for each in found["players"]]) == (6, ["ann"])


def test_only_the_seeds_that_were_shown_count_as_seen(capsys, saves, store, selection):
    preferences = Preferences.load(saves)
    preferences.name = "Ada"
    preferences.save()
    found = command(capsys, "review", "--tournament", 1, "--top", 1, "--json").json
    shown = {games.get(store, each["game"]).seed for each in found["worst"] + found["opinions"]}
    assert {row["seed"] for row in store.rows("SELECT seed FROM seen_seeds")} == shown


def test_a_seed_that_a_person_has_yet_to_finish_is_not_reviewed(capsys, store, selection):
    with store.writing() as connection:
        seed = games.get(store, 1).seed
        connection.execute("INSERT INTO reserved_seeds VALUES ('tricks', ?, 1, 99)", [seed])
    status, out, err = command(capsys, "review", 1)
    assert (status, out) == (2, "") and "hidden until a person has finished" in err
    out = command(capsys, "review", "--tournament", 1, "--top", 100).out
    assert "Left out: 2 games whose seed" in out and "game 1 step" not in out


def test_a_read_only_database_is_reviewed_in_memory(capsys, saves, store, selection, monkeypatch):
    expected = measured(store, selection)[0]
    store.close()
    before = saves.database.read_bytes()
    monkeypatch.setattr("os.access", lambda path, mode: False)  # root may write to any file
    outcome = command(capsys, "review", expected.game, "--json")
    assert outcome.json["worst"][0]["loss"] == expected.loss
    assert "will not be kept" in outcome.err and saves.database.read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "give either a GAME"),
        ([1, "--tournament", 1], "give either a GAME"),
        ([0], "there is no game 0"),
        ([10**30], "the latest is 6"),
        (["--tournament", 0], "no tournament 0"),
        (["--tournament", 10**30], "no tournament"),
        ([1, "--games", 2], "--games takes a sample of a tournament"),
        ([1, "-p", "anne"], "the nearest is 'ann'"),
        (["--tournament", 1, "-p", "bobb"], "the nearest is 'bob'"),
        ([1, "--top", -1], "--top"),
    ],
)
def test_bad_input_names_its_cause(capsys, store, selection, arguments, cause):
    status, out, err = command(capsys, "review", *arguments)
    assert (status, out) == (2, "") and cause in err
    assert not store.value("SELECT count(*) FROM reviews")


def test_replay_prints_the_worst_of_each_player(capsys, store, selection):
    game = measured(store, selection)[0].game
    out = command(capsys, "replay", game, "--review").out
    steps = re.findall(r"lost .* · game \d+ step (\d+)", out)
    assert list(map(int, steps)) == [
        each.step + 1 for each in measured(store, selection) if each.game == game
    ]


@pytest.mark.extended
def test_a_large_fields_tables_have_ten_players(judged, saves, store, capsys):
    tournament(saves, store, 1, names=NAMES)
    text = command(capsys, "review", "--tournament", 1).out
    by_player = text.partition("Loss by player")[2].partition("Loss by context")[0]
    assert len(re.findall(r"p\d\d", by_player)) == 10 and "the first 10 of 60" in flat(text)
    assert len(command(capsys, "review", "--tournament", 1, "--json").json["players"]) == 60
