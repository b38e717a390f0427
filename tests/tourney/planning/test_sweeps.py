"""`extends` and `grid`."""

import json

import pytest

from rulesets.errors import InputError
from tests.support.commands import command
from tests.support.model_server import Server
from tourney.planning.experiment import Experiment, casual_game, make_plan
from tourney.planning.experiment_files import read_experiment
from tourney.planning.player_files import remove_player, saved_definitions, saved_roster

BASE = """
[players.gpt]
kind = "llm"
model = "big"
base_url = "http://127.0.0.1:9/v1"
input_price = 1
output_price = 2
"""
SHORT = ("--games", 1, "--seed", 1, "-o", "matches=1")


def write(saves, text, base=BASE):
    saves.folder.mkdir(parents=True, exist_ok=True)
    saves.players_file.write_text(base + text)


def tables(saves):
    return {each.name: each.table for each in saved_definitions(saves)}


def entered(saves, ruleset, *names):
    plan = make_plan(Experiment(ruleset, names), saves)
    return {each.name: each for each in plan.entrants if each.name != "random"}


def test_a_table_changes_what_it_extends_key_by_key(saves):
    write(
        saves,
        """extra_body = { seed = 1, top_p = 0.5 }
        memory = 3
        spire.temperature = 0.1
        [players.plain]
        extends = "hot"
        agent = "naive"
        temperature = ""
        [players.hot]
        Extends = "GPT"
        temperature = 1
        extra_body.seed = 2
        """,
    )
    hot, plain = entered(saves, "chefshat", "hot", "plain").values()
    assert (hot.settings["memory"], hot.settings["extra_body"]) == (3, {"seed": 2, "top_p": 0.5})
    assert entered(saves, "spire", "hot")["hot"].settings["temperature"] == 1
    assert not {"memory", "temperature"} & set(plain.settings) and plain.settings["model"] == "big"


def test_a_key_stays_with_its_server_and_prices_with_their_model(saves):
    write(
        saves,
        """api_key_env = "MY_KEY"
        headers_env.x-gate = "MY_GATE"
        [players]
        away = { extends = "gpt", base_url = "http://127.0.0.1:7/v1" }
        partly = { extends = "gpt", spire.base_url = "http://127.0.0.1:7/v1" }
        near = { extends = "gpt", base_url = "http://127.0.0.1:9/v2", model = "dear" }
        """,
    )
    bound = {"api_key_env", "headers_env", "input_price"}
    kept = [bound & set(tables(saves)[name]) for name in ("away", "partly", "near")]
    assert kept == [{"input_price"}, {"input_price"}, {"api_key_env", "headers_env"}]


@pytest.mark.parametrize(
    ("table", "names"),
    [
        (
            'grid = { model = ["meta/llama3:8b", "big"], temperature = [0.0, 0.7] }',
            "s-llama3-8b-temp0 s-llama3-8b-temp0.7 s-big-temp0 s-big-temp0.7",
        ),
        (
            'grid = { agent = ["monolithic", "memory", "notes"], memory = [5, 20] }',
            "s-monolithic s-memory-memory5 s-memory-memory20 s-notes",
        ),
        ('memory = 3\ngrid.agent = ["combat", "memory", "global"]', "s-combat s-memory"),
        ('grid.spire.agent = ["notes", "combat"]', "s-notes s-combat"),
        ('grid.chefshat.agent = ["naive", "global"]', "s-naive"),
        ('grid.model = ["a/m", "b/m"]', "s-a-m s-b-m"),
        ("grid.shuffle = [true, false]", "s-shuffle s-no-shuffle"),
        ('grid.reasoning_effort = ["", "high"]', "s-default s-high"),
        ("grid.extra_body.seed = [1, 2]", "s-seed1 s-seed2"),
    ],
)
def test_a_sweeps_name_stands_for_its_members(saves, table, names):
    write(saves, f'[players.s]\nextends = "gpt"\n{table}')
    members = entered(saves, "spire", "S")
    assert list(members) == names.split()
    assert len({each.fingerprint for each in members.values()}) == len(members)


def test_long_names_are_cut_and_stay_apart(saves):
    model = "an-uncommonly-long-name-for-any-model-instruct-"
    write(saves, f'[players.s]\nextends="gpt"\ngrid={{model=["{model}1","{model}2"],retries=[0]}}')
    first, second = entered(saves, "spire", "s")
    assert first != second and len(first) <= 40 and "-retries0-" in first


def test_a_grid_over_bases_keeps_each_ones_prices_and_any_kind_can_have_one(saves):
    write(
        saves,
        """[players]
        mini = { extends = "gpt", model = "small", input_price = 0.1, output_price = 0.2 }
        both.grid.extends = ["gpt", "mini"]
        deep = { kind = "builtin", player = "search", grid.nodes = [100, 200] }
        """,
    )
    members = entered(saves, "chefshat", "both", "deep")
    assert list(members) == ["both-gpt", "both-mini", "deep-nodes100", "deep-nodes200"]
    assert [members[name].settings["input_price"] for name in ("both-gpt", "both-mini")] == [1, 0.1]


@pytest.mark.parametrize(
    ("table", "named"),
    [
        ('extends = "gtp"', "unknown player to extend 'gtp'; the nearest is 'gpt'"),
        ('extends = "s"', "cannot extend itself: 's' extends 's'"),
        ('extends = "t"\n[players.t]\nextends = "s"', "'s' extends 't' extends 's'"),
        ('extends = ["gpt"]', "use grid.extends"),
        ('extends = "t"\n[players.t]\ngrid.memory = [1]', "'t' is a sweep"),
        ("grid = 3", "grid must be a table"),
        ("grid.memory = 3", "grid.memory must be a list"),
        ("grid.memory = [3, 3]", "same value twice"),
        ("memory = 1\ngrid.memory = [3]", "both set and in the grid"),
        (f"grid = {{ a = {[*range(999)]}, b = {[*range(999)]} }}", "998,001 .* the most is 500"),
        ('extends = "gpt"\ngrid.temperatur = [0]', "the nearest is 'temperature'"),
        ('extends = "gpt"\nagent = "naive"\ngrid.memory = [3, 4]', "has no memory"),
        ("grid.memory = [3]\n[players.s-memory3]", "has the name of another player"),
        (
            'extends = "gpt"\ngrid.model = ["sk-proj-0123456789abcdefghij"]',
            "^[^0]*hold a key[^0]*$",
        ),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_table_is_named_and_spoils_no_other(saves, table, named):
    write(saves, f"[players.s]\n{table}")
    assert list(entered(saves, "chefshat", "gpt")) == ["gpt"]
    with pytest.raises(InputError) as caught:
        entered(saves, "chefshat", "s")
    caught.value.args = (str(caught.value).replace(str(saves.players_file), ""),)
    assert caught.match(named)


def test_a_sweep_is_no_single_player_and_keeps_its_base_and_members(saves):
    write(saves, '[players.s]\nextends = "gpt"\ngrid.memory = [1, 2]')
    with pytest.raises(InputError, match=r"it is a sweep.*'s-memory1'"):
        saved_roster(saves, "chefshat").entrant("s")
    for name, reason in (("gpt", "'s' extends 'gpt'"), ("s-memory1", "is of the sweep 's'")):
        with pytest.raises(InputError, match=reason):
            remove_player(saves, name)
    remove_player(saves, "s")
    assert list(tables(saves)) == ["gpt"]


def test_a_sweep_must_fit_at_a_persons_table(saves):
    write(saves, '[players.s]\nextends = "gpt"\ngrid.memory = [1, 2, 3, 4]')
    with pytest.raises(InputError, match="seats 3 opponents, not 4"):
        make_plan(casual_game("chefshat", None, ["s"], {}), saves)


def test_an_experiment_extends_a_saved_player_whose_paths_stay_its_own(saves, tmp_path):
    write(saves, 'spire.prompts = "terse"')
    for folder, text in ((saves.folder / "terse", "Win."), (tmp_path / "lab/kind", "Please win.")):
        folder.mkdir(parents=True)
        (folder / "general.jinja").write_text(text)
    file = tmp_path / "lab/sweep.toml"
    file.write_text(
        """ruleset = "spire"
        entrants = ["gpt", "s"]
        players.gpt = { extends = "gpt", retries = 0 }
        players.s = { extends = "gpt", grid.spire.prompts = ["", "kind"] }
        """
    )
    entrants = make_plan(read_experiment(file), saves).entrants
    told = {each.name: each.settings["templates"]["general"][:6] for each in entrants}
    assert told == {"gpt": "Win.", "s-default": "Decide", "s-kind": "Please"}
    assert {each.settings["retries"] for each in entrants} == {0}


@pytest.mark.extended
def test_one_estimate_and_one_limit_cover_a_sweep_which_resumes_as_it_began(capsys, saves):
    def estimate(name):
        outcome = command(capsys, "run", "chefshat", "-p", name, *SHORT, "--dry-run", "--json")
        return json.loads(outcome.out)["cost"][1]

    with Server() as first, Server() as moved:
        write(saves, "", BASE.replace("http://127.0.0.1:9/v1", first.url))
        added = command(capsys, "players", "add", "s", "extends=gpt", "grid.temperature=0,0.5,1")
        assert "It stands for s-temp0, s-temp0.5, s-temp1." in added.out
        assert "a sweep of 3 players" in command(capsys, "players").out
        assert estimate("s") == pytest.approx(3 * estimate("s-temp0"), rel=0.15)
        assert command(capsys, "players", "check", "s").out.count("move: ") == 3
        first.requests.clear()
        assert command(capsys, "run", "chefshat", "-p", "s", *SHORT, "--max-calls", 5).status == 1
        assert len(first.requests) == 5
        text = saves.players_file.read_text()
        saves.players_file.write_text(text.replace(first.url, moved.url))
        assert command(capsys, "resume", "--max-calls", 6).status == 1
        assert len(moved.requests) == 1
        saves.players_file.write_text(text.replace('"big"', '"other"'))
        assert command(capsys, "resume", "--max-calls", 999).status == 0
    asked = {(each.body["model"], each.body["temperature"]) for each in first.requests}
    assert asked == {("big", 0), ("big", 0.5), ("big", 1)}
