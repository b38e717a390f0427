"""A player is refused for a character that it has not declared, however the work is started."""

import json

import pytest

from players.entrant import Definition
from players.roster import Roster
from players.trained.shipped import shipped_file
from rulesets.errors import InputError
from rulesets.spire import RULESET
from tests.support.bots import entrant, program, python_bot
from tests.support.commands import command
from tourney.api import Arena
from tourney.games.spire.realgame.session import plan_runs
from tourney.planning.experiment import Experiment, make_plan
from tourney.planning.player_check import try_player

FOUR = ["ironclad", "silent", "defect", "watcher"]
SILENT = {"character": "silent"}
BOT = """
    class Bot:
        {}
        def choose(self, view, actions):
            assert view.character == "silent"
            return actions[0]
"""
REFUSAL = "player 'champion' plays only character=ironclad, not silent; choose another player"


def characters_of(saves, name, **tables):
    definitions = [Definition(key, table) for key, table in tables.items()]
    played = []
    for character in FOUR:
        options = {"character": character}
        try:
            make_plan(Experiment("spire", [name], options=options, definitions=definitions), saves)
        except InputError as error:
            assert "plays only character=" in str(error)
        else:
            played.append(character)
    return played


def test_who_plays_which_characters(saves, tmp_path):
    tables = {
        "model": {"kind": "llm", "model": "m", "base_url": "http://127.0.0.1:9/v1"},
        "net": {"kind": "checkpoint", "path": str(shipped_file("spire", "champion"))},
        "bot": python_bot(tmp_path, BOT.format(""), characters=["Silent", "ironclad"]),
        "able": {"kind": "hybrid", "default": "search", "shop": "model"},
        "mixed": {"kind": "hybrid", "default": "able", "fight": "bot"},
    }
    expected = dict.fromkeys(["random", "baseline", "search", "human", "model", "able"], FOUR)
    expected |= {"champion": FOUR[:1], "net": FOUR[:1], "bot": FOUR[:2], "mixed": FOUR[:2]}
    assert {name: characters_of(saves, name, **tables) for name in expected} == expected


@pytest.mark.parametrize("write", [python_bot, program])
def test_declaring_in_the_table_keeps_a_bots_identity(tmp_path, write):
    table = write(tmp_path, BOT.format(""))
    plain, declared = (entrant(each, "spire") for each in (table, table | {"characters": "all"}))
    assert (plain.support, declared.support) == ({}, {"character": FOUR})
    assert plain.identity == declared.identity
    assert entrant(table | {"characters": "all"}, "chefshat").identity == plain.identity


@pytest.mark.parametrize(
    ("line", "keys", "expected"),
    [
        ("", {}, ["ironclad"]),
        ("characters = 'all'", {}, FOUR),
        ("characters: tuple = ('watcher', 'silent')", {}, ["silent", "watcher"]),
        ("characters = 'all'", {"Characters": "ironclad, defect"}, ["ironclad", "defect"]),
    ],
)
def test_a_class_may_declare_and_its_table_overrides_it(saves, tmp_path, line, keys, expected):
    assert (
        characters_of(saves, "bot", bot=python_bot(tmp_path, BOT.format(line), **keys)) == expected
    )


@pytest.mark.parametrize(
    ("given", "cause"), [(["silnet"], "silent"), ([], 'must be "all" or a list'), (3, "a list")]
)
def test_a_bad_declaration_is_named(tmp_path, given, cause):
    with pytest.raises(InputError, match=cause):
        entrant(python_bot(tmp_path, BOT.format(""), characters=given), "spire")


def test_the_refusal_names_the_part_and_says_how_to_declare(saves, tmp_path):
    definitions = [
        Definition("bot", python_bot(tmp_path, BOT.format(""))),
        Definition("mixed", {"kind": "hybrid", "default": "baseline", "fight": "bot"}),
    ]
    with pytest.raises(InputError) as refusal:
        make_plan(Experiment("spire", ["mixed"], options=SILENT, definitions=definitions), saves)
    assert str(refusal.value) == (
        "player 'mixed' uses 'bot', which plays only character=ironclad, not silent; if it can,"
        ' put characters = ["ironclad", "silent"] in its table in players.toml'
    )


@pytest.mark.extended
def test_every_way_of_starting_refuses_and_stores_nothing(saves, tmp_path, capsys):
    position = tmp_path / "position.json"
    view = RULESET.new_game(RULESET.settle_options(SILENT), 1).view(0)
    start = {"format": 1, "ruleset": "spire", "starts": [{"position": RULESET.position_of(view)}]}
    position.write_text(json.dumps(start))
    silent = ["-o", "character=silent"]
    for words in (
        ["run", "spire", "-p", "champion", *silent],
        ["run", "spire", "-p", "baseline", "--against", "champion", *silent],
        ["run", "spire", "-p", "champion", "--start", position],
        ["compare", "spire", "baseline", "champion", *silent],
    ):
        outcome = command(capsys, *words)
        assert outcome.status == 2 and REFUSAL in " ".join(outcome.err.split()), words
    with pytest.raises(InputError, match=REFUSAL):
        plan_runs(saves, ["champion"], (), SILENT)
    assert command(capsys, "tournaments", "--json").json == []


def test_a_policy_refuses_another_characters_options_view_and_game(saves):
    arena = Arena(saves.folder)
    with pytest.raises(InputError, match=REFUSAL):
        arena.policy("spire", "champion", options=SILENT)
    policy, game = (
        arena.policy("spire", "champion"),
        RULESET.new_game(RULESET.settle_options(SILENT), 1),
    )
    with pytest.raises(InputError, match=REFUSAL):
        policy(game.view(0), game.legal_actions())
    with pytest.raises(InputError, match=REFUSAL):
        policy.play_out(game)


@pytest.mark.extended
def test_a_bot_is_checked_with_a_character_that_it_plays(tmp_path):
    table = python_bot(tmp_path, BOT.format("characters = ['silent']"))
    trial = try_player(Roster("spire").prepare(Definition("bot", table)), "spire")
    assert trial.decisions > 1 and not trial.faults
