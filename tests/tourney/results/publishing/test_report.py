import re
import shutil
from types import SimpleNamespace

import pytest

from players.entrant import Definition
from tests.support.commands import FOUR, command
from tests.support.keras_files import write_keras
from tests.support.llm_games import control
from tests.support.reports import reported
from tests.support.scenes import AWKWARD, SHORT, play, stored
from tests.tourney.games.spire.realgame.sessions import sit
from tests.tourney.results.scripted import Game, scripted
from tourney.core.schedule import fixtures
from tourney.planning.experiment import Experiment, make_plan
from tourney.planning.experiment_files import read_experiment
from tourney.planning.player_files import saved_definitions
from tourney.results.publishing import plots
from tourney.running import starting
from tourney.running.runner import RunOptions
from tourney.store import Store, tournaments
from tourney.util.saves import Saves

HOSTILE = ("<script>\uffff</script>", '"><img src=//x> $\\frac$', "_名 &amp; \u202e", "{{ 7*7 }}")


@pytest.fixture
def no_plots(monkeypatch):
    blank = SimpleNamespace(title="", caption="", source="data:,")
    for drawing in ("means", "side_by_side"):
        monkeypatch.setattr(plots, drawing, lambda *_: blank)


def test_the_page_holds_its_plots_and_needs_nothing_else(played, capsys, tmp_path):
    page = reported(capsys, played, "--tournament", 1, "--out", tmp_path / "page.html")
    assert all(each.startswith(("#", "data:")) for each in page.addresses)
    assert not re.search(r"url\(|@import", page.source)
    board = command(capsys, "leaderboard", "--tournament", 1, "--json", "--saves", played.folder)
    for row in board.json["standings"]:
        assert f"{row['player']} 8 {row['mean']:.2f} ?" in page.text
        assert f"{row['player']} builtin {row['fingerprint']}" in page.text
    assert "20 games at each table would give one" in page.text
    assert re.search(r"Tournament seed</dt><dd>1<", page.source)
    assert "TrueSkill depends on the order of the games" in page.text
    means, rating, history, placings, discards = page.plot_texts()
    assert {"mean points", "larger-value"} <= means and "rated games" in history
    assert "rating" in rating and "μ" in history
    assert "4th" in placings and "tenth of the match" in discards
    assert str(played.folder) not in page.source


def test_the_page_does_not_name_the_home_folder(no_plots, saves, capsys, tmp_path, monkeypatch):
    (home := tmp_path / "account-name").mkdir()
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(home))
    write_keras(home / "actor.hd5")
    command(capsys, "players", "add", "mine", "kind=checkpoint", f"path={home / 'actor.hd5'}")
    definitions = saved_definitions(saves)
    hold(saves, Experiment("chefshat", ["mine"], 1, None, SHORT, definitions=definitions))
    page = reported(capsys, saves)
    assert "~/actor.hd5" in page.text and "account-name" not in page.source


def test_a_race_has_the_spires_plots(played, capsys, tmp_path):
    page = reported(capsys, played, "--out", tmp_path / "page.html")
    assert "Spire race" in page.text and AWKWARD in page.text
    *_, floors, _, hp = page.plot_texts()
    assert "% of runs" in floors and "HP" in hp


def test_names_stay_text_in_the_page_and_its_plots(saves, store, capsys):
    scripted(saves, store, [Game(1, HOSTILE, (3, 2, 1, 0))])
    page = reported(capsys, saves)
    assert "script" not in page.tags and "//x" not in page.addresses
    assert "\u202e" not in page.source and "Unfinished: these are 1 of 1,000 games" in page.text
    assert all(name.replace("\u202e", "�") in page.text for name in HOSTILE)
    assert all({"{{ 7*7 }}", "_名 &amp; �"} <= each for each in page.plot_texts())


def hold(saves, experiment):
    """In this process where it can be, as a worker takes long to start."""
    plan = make_plan(experiment, saves)
    with Store(saves.database) as store:
        tournament = tournaments.create(store, plan)
        if plan.design.may_end_early:
            assert starting.play(store, [(tournament, plan)], RunOptions(1))
        else:
            play(store, tournament, fixtures(plan))


MINE = Definition('my "bot"', {"kind": "builtin", "player": "most-highest"})
SIX = [MINE.name, "fewest-lowest", *FOUR]
DESIGNS = {
    "round robin": Experiment("chefshat", SIX[:3], 3, None, SHORT, "rotate", [MINE]),
    "capped": Experiment("chefshat", SIX, 1, None, SHORT, definitions=[MINE], tables=3),
    "gauntlet": Experiment("chefshat", SIX[:1], 1, None, SHORT, definitions=[MINE], against=FOUR),
    "comparison": Experiment(
        "chefshat", FOUR[:2], options=SHORT, against=FOUR[2:], compare=True, max_games=24
    ),
    "race": Experiment("spire", ["random", "random"], 2, None, {"acts": 1, "ascension": 3}),
}


@pytest.mark.parametrize(
    "design",
    [pytest.param(each, marks=[pytest.mark.slow] * (each == "comparison")) for each in DESIGNS],
)
def test_its_experiment_file_gives_the_same_games_elsewhere(no_plots, tmp_path, capsys, design):
    here, there = Saves(tmp_path / "here"), Saves(tmp_path / "there")
    hold(here, DESIGNS[design])
    page = reported(capsys, here)
    file = tmp_path / "experiment.toml"
    file.write_bytes(*page.files("application/toml"))
    assert file.read_text(encoding="utf-8") == page.part("experiment")
    hold(there, read_experiment(file))
    assert reported(capsys, there).part("digest") == page.part("digest")
    for what in (["games"], ["leaderboard", "--tournament", 1]):
        one, other = (command(capsys, *what, "--json", "--saves", s.folder) for s in (here, there))
        assert one.json == other.json
    assert ("sequential test" in page.text) == (design == "comparison")


def test_the_commands_on_the_page_repeat_a_tournament_with_a_checkpoint(
    no_plots, saves, store, tmp_path, capsys, monkeypatch
):
    weights = write_keras(tmp_path / "net.hd5", {199: 1})
    stored(saves, store, [str(weights)], games=2)
    page = reported(capsys, saves)
    assert str(tmp_path) not in page.source
    stored(saves, store, [str(weights)], games=2, seed=2)
    assert reported(capsys, saves).part("digest") != page.part("digest")
    assert "also rest on 2 games outside this tournament" in reported(capsys, saves).text

    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    monkeypatch.chdir(elsewhere)
    shutil.move(weights, elsewhere)
    assert reported(capsys, saves, "--tournament", 1).part("digest") == page.part("digest")
    (elsewhere / "experiment.toml").write_text(page.part("experiment"), encoding="utf-8")
    assert command(capsys, "run", "experiment.toml", "--workers", 1, "--saves", "s").status == 0
    assert reported(capsys, Saves(elsewhere / "s")).part("digest") == page.part("digest")


def test_it_names_a_keys_variable_and_never_a_key(no_plots, saves, store, capsys, monkeypatch):
    keys = ("a-key-of-no-known-shape", "sk-" + "x" * 20)
    monkeypatch.setenv("MY_KEY", keys[0])
    stored(
        saves,
        store,
        ["llm"],
        games=1,
        definitions=[Definition("llm", control(api_key_env="MY_KEY"))],
    )
    with store.writing() as connection:
        connection.execute(
            "UPDATE tournaments SET definitions ="
            " json_set(definitions, '$[0].table.command', json_array('bot', '--key', ?))",
            keys[1:],
        )
    page = reported(capsys, saves)
    (file,) = page.files("application/toml")
    assert b'api_key_env = "MY_KEY"' in file and b'"--key", "<key>"' in file
    assert not any(key in page.source or key.encode() in file for key in keys)


def test_runs_of_the_real_game_have_no_experiment_file(no_plots, saves, capsys):
    sit(saves)
    page = reported(capsys, saves)
    assert "through tourney live, on the game seeds A." in page.text
    assert not page.files("application/toml")


def test_with_nothing_to_report_it_says_so(saves, capsys):
    outcome = command(capsys, "report")
    assert outcome.status == 2 and "holds no tournament" in outcome.err
    assert not saves.folder.exists()
    with Store(saves.database) as store:
        stored(saves, store, played=0)
    assert "has no finished game" in command(capsys, "report", "--tournament", 1).err
