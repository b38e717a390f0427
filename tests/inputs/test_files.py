"""Files and names as people save and type them give the clean result, or say what to change."""

import sys

import pytest

from players.roster import Roster
from tests.support.bots import entrant, play, program
from tests.support.commands import command, contents
from tests.support.keras_files import write_keras
from tests.support.llm_games import control
from tests.support.scenes import BOTS, stored
from tests.tourney.games.spire.synergy.judging import LABELS, matrix
from tourney.planning.experiment import make_plan
from tourney.planning.experiment_files import read_experiment
from tourney.planning.player_files import add_player, saved_definitions
from tourney.util.saves import Saves

PLAYERS = """\
[players."Zoë 名"]
kind = "python"
path = "mes bots/nouveau.py"
class = "Bot"
"""
EXPERIMENT = f'ruleset = "chefshat"\nentrants = ["Zoë 名"]\nseed = 1\n\n{PLAYERS}'
PATH = '"mes bots/nouveau.py"'


@pytest.fixture
def experiment(tmp_path):
    folder = tmp_path / "Мои опыты"
    (folder / "mes bots").mkdir(parents=True)
    (folder / "mes bots" / "nouveau.py").write_text("class Bot: ...", encoding="utf-8-sig")
    (folder / "été.toml").write_text(EXPERIMENT, encoding="utf-8")
    return folder / "été.toml"


@pytest.mark.parametrize("newline", ["\r\n", "\r"])
@pytest.mark.parametrize("path", [r"'mes bots\nouveau.py'", r'".\\mes bots\\nouveau.py"'])
def test_a_file_from_windows_gives_the_same_player(saves, experiment, path, newline):
    clean = make_plan(read_experiment(experiment), saves).entrants[0]
    experiment.write_text(EXPERIMENT.replace(PATH, path), encoding="utf-8-sig", newline=newline)
    assert make_plan(read_experiment(experiment), saves).entrants[0].identity == clean.identity


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (PATH, r'"mes bots\nouveau.py"', ["'Zoë 名'", "control character", "single quotes"]),
        (PATH, r'"C:\Users\Zoë\bot.py"', ["line 7", "single quotes"]),
        (PATH, r"'C:\Users\Zoë\bot.py'", [r"C:\Users\Zoë\bot.py"]),
        (PATH, '"~nobody here/bot.py"', ["cannot read", "~nobody here"]),
        (PATH, '"mes bots"', ["cannot read", "mes bots"]),
        ('players."Zoë 名"', "players.Zoë", ["line 5", "accents in quotes"]),
        ('"Bot"', "“Bot”", ["line 8", "straight quotes"]),
        ("seed = 1", "seed\u00a0= 1", ["line 3", "no-break"]),
        ("seed = 1", "```toml\nseed = 1", ["line 3", "remove the lines of ```"]),
    ],
)
def test_a_slip_is_named_with_its_place(capsys, experiment, old, new, words):
    experiment.write_text(EXPERIMENT.replace(old, new), encoding="utf-8")
    status, _, said = command(capsys, "run", experiment)
    assert status == 2 and [word for word in ["été.toml", *words] if word not in said] == []


@pytest.mark.parametrize(("encoding", "line"), [("utf-16", 1), ("cp1252", 2)])
def test_any_file_in_another_encoding_is_named_with_the_line(
    capsys, saves, tmp_path, encoding, line
):
    labels, saved = tmp_path / "labels.csv", tmp_path / "prompts" / "retry.jinja"
    labels.write_text(matrix(LABELS), encoding="utf-8")
    judge = ["synergy", "run", "--judge", "simulator", "--labels"]
    llm = ["kind=llm", "agent=naive", "control=first", f"prompts={saved.parent}"]
    for file, arguments in (
        (saved, ["run", saved]),
        (saved, ["players", "add", "llm", *llm]),
        (saved, [*judge, saved]),
        (saved, [*judge, labels, "--hold-out", saved]),
        (saves.players_file, ["players"]),
    ):
        file.parent.mkdir(exist_ok=True)
        file.write_text("# Players\n# Zoë\n", encoding=encoding)
        status, _, said = command(capsys, *arguments)
        assert status == 2 and f"{file}, line {line}: it is not UTF-8 text" in said


def test_a_program_is_given_its_script_by_a_path_that_works_here(tmp_path):
    (tmp_path / "bots").mkdir()
    source = 'choose = lambda m: json.dumps({"id": m["id"], "action": m["actions"][0]})'
    table = program(tmp_path / "bots", source)
    typed = table | {"command": [sys.executable, "-S", r"bots\bot.py"]}
    bot = entrant(typed, file=tmp_path / "players.toml")
    assert bot.fingerprint == entrant(table).fingerprint
    assert not play(bot).seats[0].faults


def test_a_checkpoint_is_found_by_a_windows_path(tmp_path):
    (tmp_path / "nets").mkdir()
    write_keras(tmp_path / "nets" / "Zoë.hd5")
    roster = Roster("chefshat", file=tmp_path / "experiment.toml")
    assert roster.entrant(r"nets\Zoë.hd5") == roster.entrant("nets/Zoë.hd5")


def test_editing_a_players_file_from_windows_keeps_its_players(capsys, saves):
    saves.folder.mkdir()
    saves.players_file.write_text(PLAYERS, encoding="utf-8-sig", newline="\r\n")
    llm = ["kind=llm", "agent=naive", "base_url=http://127.0.0.1:9/v1"]
    assert command(capsys, "players", "add", "Ünal B.", *llm, "model=m").status == 0
    for model in ("caf\udce9", "m" * 1_000_000):
        assert command(capsys, "players", "add", "other", *llm, f"model={model}").status == 2
    assert [each.name for each in saved_definitions(saves)] == ["Zoë 名", "Ünal B."]


@pytest.mark.parametrize(
    "arguments",
    [
        "games -p {}",
        "leaderboard --json -p {}",
        "replay 1 --text -p {}",
        "players check {}",
        pytest.param("live --print-config -p {}", marks=pytest.mark.slow),
    ],
)
def test_a_name_may_be_typed_in_any_case_and_form(capsys, saves, store, arguments):
    add_player(saves, "Zoë", {"kind": "builtin", "player": "random"})
    stored(saves, store, ["Zoë", *BOTS[:3]], games=1)
    spellings = ["Zoë", "ZOË", "zoe\u0308"]
    if arguments.split()[0] not in ("players", "live"):
        spellings.append("Human:zoë")  # as a person is seated
    outcomes = [command(capsys, *arguments.format(name).split()) for name in spellings]
    assert [each.status for each in outcomes] == [0] * len(spellings)
    assert len({each.out.partition("time:")[0].partition("--player")[0] for each in outcomes}) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    [
        "run chefshat -p {bot} --against {llm} --against LARGER-value --games 1 -o matches=1",
        "compare chefshat {bot} Larger-Value --max-games 24 -o matches=1",
        "reproduce chefshat-strategies -p {llm} --matches 1",
        "reproduce spire-agents -p {bot} --by-context --seeds 1 -o acts=1",
    ],
)
def test_games_are_the_same_however_the_names_are_typed(capsys, tmp_path, arguments):
    results = []
    for bot, llm in (("Zoë", "Модель"), ("ZOE\u0308", "модель")):
        saves = Saves(tmp_path / str(len(results)))
        add_player(saves, "Zoë", {"kind": "builtin", "player": "random"})
        add_player(saves, "Модель", control(agent="heuristic"))
        words = arguments.format(bot=bot, llm=llm).split()
        outcome = command(capsys, *words, "--seed", 1, "--workers", 1, "--saves", saves.folder)
        assert outcome.status == 0, outcome.err
        results.append((contents(saves), command(capsys, "games", "--saves", saves.folder).out))
    assert results[0] == results[1]
