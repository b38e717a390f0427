"""Result files between two saves folders: what is believed of them, and what is refused."""

import json

import pytest

from rulesets.errors import InputError
from tests.support.challenges import RUN, TABLE, begin, played, resign
from tests.support.commands import command
from tests.support.people import play
from tourney.core.schedule import fixtures
from tourney.core.updates import LegId
from tourney.planning.experiment import make_plan
from tourney.results.challenges import result_files
from tourney.results.challenges.attempts import attempts_shown, friends_at, joined_by, matches_shown
from tourney.results.challenges.codes import code_of
from tourney.results.verify import verify
from tourney.running.rivals import rivals_in
from tourney.store import fair_play, games

pytestmark = pytest.mark.extended


@pytest.fixture
def file(tmp_path):
    return tmp_path / "bo.tourney"


def sent(theirs, file, wanted, **how):
    result_files.write(theirs, attempt := played(theirs, wanted, **{"name": "Bo"} | how), file)
    return attempt


def edit(file, **changes):
    file.write_text(json.dumps(json.loads(file.read_text()) | changes))


@pytest.mark.parametrize("wanted", [RUN, TABLE], ids=["run", "table"])
def test_a_friends_game_arrives_as_it_was_played_and_moves_no_rating(store, theirs, file, wanted):
    original = sent(theirs, file, wanted)
    arrived, is_new = result_files.add(store, result_files.read(file))
    assert is_new and arrived.person.name == "Bo (friend)"
    assert arrived.challenge.is_same_game(wanted) and arrived.outcome == original.outcome
    assert games.legs(store, arrived.game.id)[0] == games.legs(theirs, original.game.id)[0]
    assert not store.rows("SELECT * FROM ratings")
    assert (verify(store).proved, verify(store).problems) == (1, [])
    assert result_files.add(store, result_files.read(file)) == (arrived, False)
    assert result_files.add(theirs, result_files.read(file)) == (original, False)


def test_a_friend_is_a_rival_whose_end_is_hidden_until_ones_own(saves, store, theirs, file):
    original = sent(theirs, file, RUN, name="Ada")
    result_files.add(store, result_files.read(file))
    assert [outcome for _, outcome in attempts_shown(store, RUN)] == [""]
    fixture = next(fixtures(make_plan(RUN.for_person("Ada"), saves)))
    friend, bot = rivals_in(store, LegId(99, 1, 0), fixture)
    assert (friend.name, bot.name) == ("Ada (friend)", "random")
    assert friend.frames[-1].chapter == original.person.score > 0

    own = played(store, RUN, respond=resign)
    assert own.game.unrated_because is None
    assert [outcome for _, outcome in attempts_shown(store, RUN)] == [original.outcome, own.outcome]
    shown = joined_by(store, own.game, friends_at(store, RUN))
    assert [seat.name for seat in shown.seats] == ["Ada", "random", "Ada (friend)"]
    assert (own.person.rank, shown.seats[0].rank) == (2, 3)
    assert matches_shown(store, shown)[2] == games.matches(theirs, original.game.id)[0]
    assert not friends_at(store, RUN._replace(seed=4))

    play(store, begin(store, RUN, "Cy"), answers=0)
    assert [outcome for _, outcome in attempts_shown(store, RUN)] == ["", own.outcome]


def test_a_table_with_other_rivals_is_another_challenge(store, theirs, file):
    sent(theirs, file, TABLE, respond=resign)
    result_files.add(store, result_files.read(file))
    assert friends_at(store, TABLE) and not friends_at(store, TABLE._replace(seat=0))


def test_a_file_cannot_have_the_rivals_play_badly(theirs, file):
    sent(theirs, file, TABLE._replace(rivals=("random",) * 3))
    edit(file, challenge=code_of(TABLE))
    with pytest.raises(InputError, match="is not what that rival plays"):
        result_files.read(file)


def test_damaged_and_hostile_files_get_one_line_and_store_nothing(capsys, saves, theirs, file):
    sent(theirs, file, RUN)
    sound = json.loads(file.read_text())
    actions = sound["actions"]
    changes = [
        ({"actions": actions[:-1]}, "stop before the end"),
        ({"actions": [*actions, "resign"]}, "over before its action"),
        ({"actions": ["choose 99", *actions]}, "action 1 is not a legal move"),
        ({"actions": [{"a": 1}]}, "action 1 is not a legal move"),
        ({"actions": ["end"] * 10_001}, "more than 10,000 actions"),
        ({"actions": "x" * 100_000}, "must be a list"),
        ({"challenge": code_of(RUN._replace(seed=4))}, "action"),
        ({"challenge": "../bot.py"}, "no challenge code"),
        ({"score": 51}, "unknown key 'score'"),
        ({"rivals": ["gpt"]}, "unknown key 'rivals'"),
        ({"name": "a\x1b[2J"}, "control character"),
        ({"name": "x" * 41}, "longer than 40"),
        ({"format": 2, "more": 1}, "later release"),
    ]
    texts = [(json.dumps(sound | change), cause) for change, cause in changes]
    texts += [("", "is empty"), (file.read_text()[:200], "not JSON"), ("[" * 10**5, "too deeply")]
    texts += [("[]", "must be an object"), (" " * 1_000_001, "larger than 1,000,000")]
    for text, cause in texts:
        file.write_text(text)
        for verb in ("import", "play"):
            status, _, error = command(capsys, verb, file)
            assert status == 2 and cause in error and file.name in error
            assert error.count("\n") == 1 and len(error) < 400 + len(str(file))
    assert not saves.database.exists()


@pytest.mark.parametrize("name", ["[b]x[/]", "../../x.safetensors", "random", "y" * 40])
def test_a_name_stays_a_name(store, theirs, file, name):
    sent(theirs, file, RUN, respond=resign)
    edit(file, name=name)
    arrived, _ = result_files.add(store, result_files.read(file))
    assert arrived.person.name == f"{name[:31]} (friend)" and arrived.person.is_person
    assert not {"/", "["} & set(result_files.file_name(arrived))


def test_the_commands_send_a_result_there_and_back(capsys, store, theirs, tmp_path):
    there = ["--saves", theirs.path.parent]
    assert "no finished game" in command(capsys, "share").err
    own = played(store, RUN)
    fair_play.add_hint(store, own.game.tournament_id, 1)
    line = command(capsys, "share", "--out", tmp_path / "ada.json").out
    news = f"Spire (acts 1): {own.outcome}, with hints or undo."
    assert line == f"{news} Your turn: tourney play {code_of(RUN)}\n"
    arrival = command(capsys, "import", tmp_path / "ada.json", *there).out
    assert f"tourney play {code_of(RUN)}" in arrival and "floor" not in arrival
    played(theirs, RUN, "Bo", resign)
    command(capsys, "share", "--out", tmp_path / "bo.tourney", *there)
    answer = command(capsys, "import", tmp_path / "bo.tourney").out
    assert f"Ada: {own.outcome}" in answer and "Bo (friend): gave up on floor 0" in answer
    assert command(capsys, "import", tmp_path / "bo.tourney", "--json").json["skipped"] == 1
    assert command(capsys, "share", "--json").json["game"] == own.game.id
    assert command(capsys, "replay", 2).status == 0
    assert command(capsys, "import", theirs.path, "--json").json["imported"] == 2
    assert command(capsys, "verify").status == 0
