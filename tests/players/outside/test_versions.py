"""A tournament plays the version of a bot that it began with, or else stops and says why."""

import shutil
import subprocess
import sys
import venv
from pathlib import Path
from textwrap import dedent

import pytest

from players.base import HaltError
from players.entrant import Definition
from players.roster import Roster
from players.trained.shipped import shipped_file
from tests.support.bots import entrant, play, printed, program, python_bot
from tests.support.commands import command, launch
from tourney.planning.experiment import Experiment, make_plan
from tourney.planning.player_files import add_player
from tourney.store import Store, tournaments

# Each bot reads the file NAME at every move, logs to moves.txt, and plays the last action if the
# file begins with "l". It carries on if the file cannot be read.
PYTHON = """
    class Bot:
        def choose(self, view, actions):
            import helper
            with open("moves.txt", "a") as log:
                print("moved", file=log)
            return actions[-helper.plays_last()]
"""
HELPER = """
    def plays_last():
        try:
            return open(NAME).read().startswith("l")
        except OSError:
            return False
"""
GYM = """
    class Bot:
        get_name = lambda self: "agent"
        get_exhanged_cards = lambda self, cards, amount: cards[-amount:]
        do_special_action = lambda self, info, name: True
        def get_action(self, observation):
            import helper
            with open("moves.txt", "a") as log:
                print("moved", file=log)
            order = range(1, 201) if helper.plays_last() else range(200, 0, -1)
            return observation[28:] * list(order)
"""
JAVASCRIPT = """
    require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
      const { type, id, actions } = JSON.parse(line);
      if (type === "start") console.log('{"protocol": 1}');
      if (type !== "choose") return;
      require("fs").appendFileSync("moves.txt", "moved\\n");
      console.log(JSON.stringify({ id, action: actions.at(require("./strategy")()) }));
    });
"""
STRATEGY = """
    module.exports = () => {
      try { return -(require("fs").readFileSync(NAME, "utf8")[0] === "l"); } catch { return 0; }
    };
"""
SHELL = r"""
    while read -r line; do
      case $line in
        '{"type":"start"'*) echo '{"protocol": 1}';;
        '{"type":"choose"'*)
          echo moved >> moves.txt
          read -r taste < NAME
          actions=${line##*\"actions\":[} && actions=${actions%%]*}
          case $taste in l*) action=${actions##*,};; *) action=${actions%%,*};; esac
          echo "{\"action\": $action, \"id\":${line##*:}";;
      esac
    done
"""
C = r"""
    #include <stdio.h>
    #include <string.h>
    char line[1 << 20], name[99];
    int main(void) {
      while (fgets(line, sizeof line, stdin)) {
        if (!strncmp(line, "{\"type\":\"start", 14)) puts("{\"protocol\": 1}");
        if (!strncmp(line, "{\"type\":\"choose", 15)) {
          FILE *log = fopen("moves.txt", "a"), *file = fopen(NAME, "r");
          int last = file && fgetc(file) == 'l';
          char *id = strrchr(line, ':'), *all = strrchr(line, '[') + 1;
          *strchr(all, ']') = 0;
          printf("{\"action\": %s, \"id\"%s", last ? strrchr(all, ',') + 1 : strtok(all, ","), id);
          fputs("moved\n", log), fclose(log), file && fclose(file);
        }
        fflush(stdout);
      }
    }
"""
KINDS = ["python", *(pytest.param(each, marks=pytest.mark.extended) for each in ("gym", "js", "c"))]
KINDS.append("sh")
SHORT = ["--games", 4, "--seed", 1, "--workers", 1, "-o", "matches=1"]


def write_bot(folder, kind, *, hides_name=False):
    """Its table, for a file in that folder."""

    def write(name, text, plain='"taste.txt"', hidden=""):
        (folder / name).write_text(dedent(text).replace("NAME", hidden if hides_name else plain))

    needs = {"js": "node", "sh": "sh", "c": "cc"}.get(kind, sys.executable)
    if not shutil.which(needs):
        pytest.skip(f"needs {needs}")
    folder.mkdir(exist_ok=True)
    write("taste.txt", "last\n")
    if kind == "js":
        write("bot.js", JAVASCRIPT)
        write("strategy.js", STRATEGY, hidden='["tas", "te.t", "xt"].join("")')
        return {"kind": "program", "command": ["node", "bot.js"]}
    if kind == "sh":
        write("bot.sh", SHELL, "taste.txt", "$(echo TASTE.TXT | tr A-Z a-z)")
        return {"kind": "program", "command": ["sh", "bot.sh"]}
    if kind == "c":
        write("bot.c", C, hidden='(sprintf(name, "%cas%ce.%cxt", line[2], line[2], line[2]), name)')
        subprocess.run(["cc", "-o", "bot", "bot.c"], cwd=folder, check=True, timeout=60)
        return {"kind": "program", "command": ["./bot"]}
    write("bot.py", GYM if kind == "gym" else PYTHON)
    write("helper.py", HELPER, hidden='"txt.etsat"[::-1]')
    return {"kind": "chefshatgym" if kind == "gym" else kind, "path": "bot.py", "class": "Bot"}


def moves(saves, tournament):
    with Store(saves.database) as store:
        assert store.value("SELECT count(*) FROM faults") == 0
        sql = "SELECT actions FROM legs JOIN games ON id = game_id WHERE tournament_id = ?"
        return store.rows(f"{sql} ORDER BY number, leg", [tournament])


def versions(store):
    return store.value("SELECT count(*) FROM players WHERE name = 'mine'")


def resume_elsewhere(tournament):
    """In a process that has never seen the bot's files."""
    with launch("resume", tournament, "--workers", 1) as process:
        _, errors = process.communicate(timeout=120)
    assert process.returncode == 0, errors


def begin(saves, store, ruleset="chefshat", games=4, **options):
    experiment = Experiment(ruleset, ["mine"], games, 1, options or {"matches": 1})
    return tournaments.create(store, make_plan(experiment, saves))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.extended
def test_editing_or_deleting_its_files_changes_no_game(tmp_path, process_cache, kind):
    folder = tmp_path / "bot"
    table = write_bot(folder, kind)
    bot = entrant(table, file=folder / "players.toml")
    first = play(bot, process_cache=process_cache, variant="gym")
    assert first.seats[0].faults == []
    assert (folder / "moves.txt").read_text() == "moved\n" * first.seats[0].decisions
    assert entrant(table, file=folder / "players.toml").fingerprint == bot.fingerprint

    (folder / "taste.txt").write_text("first\n")
    edited = entrant(table, file=folder / "players.toml")
    assert edited.fingerprint != bot.fingerprint
    other = play(edited, variant="gym")
    assert other.actions != first.actions
    assert play(bot, process_cache=process_cache, variant="gym").actions == first.actions
    logged = 2 * first.seats[0].decisions + other.seats[0].decisions
    assert (folder / "moves.txt").read_text() == "moved\n" * logged

    shutil.rmtree(folder)
    assert play(bot, variant="gym").actions == first.actions
    assert not folder.exists()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.extended
def test_a_file_that_could_not_be_foreseen_stops_the_game_and_is_named(tmp_path, kind):
    table, file = write_bot(tmp_path, kind, hides_name=True), tmp_path / "players.toml"
    with pytest.raises(HaltError, match=r"player 'bot': it read .*taste\.txt.*`files`"):
        play(entrant(table, file=file))
    listed = entrant(table | {"files": ["taste.txt"]}, file=file)
    assert play(listed, variant="gym").seats[0].faults == []


def test_its_interpreter_is_not_copied_and_a_file_that_it_removes_goes(tmp_path):
    (tmp_path / "env" / "bin").mkdir(parents=True)
    (tmp_path / "env" / "pyvenv.cfg").write_text("")
    (tmp_path / "env" / "bin" / "python").symlink_to(sys.executable)
    (tmp_path / "bot.sh").write_text("test -h env && test -e env/bin/python && rm once.txt")
    (tmp_path / "once.txt").write_text("")
    bot = entrant({"kind": "program", "command": ["sh", "bot.sh"]}, file=tmp_path / "players.toml")
    assert [Path(each).name for each in bot.settings["digests"]] == ["bot.sh", "once.txt"]
    play(bot)
    assert not (tmp_path / "once.txt").exists()


@pytest.mark.parametrize(
    "deed",
    [
        "raise SystemExit",
        "while True: pass",
        "open('new', 'w').close(); os.replace('new', name)",
        "os.remove(name)",
    ],
)
@pytest.mark.extended
def test_nothing_that_a_bot_does_next_hides_the_read_or_harms_the_file(tmp_path, deed):
    (tmp_path / "w.txt").write_text("precious")
    source = f"""
        def choose(message):
            open(name := "txt.w"[::-1]).read()
            {deed}
    """
    with pytest.raises(HaltError, match=r"w\.txt"):
        play(entrant(program(tmp_path, source, move_seconds=0.05), file=tmp_path / "players.toml"))
    assert (tmp_path / "w.txt").read_text() == "precious"


def test_a_folder_that_is_too_large_to_mirror_is_named(tmp_path):
    (tmp_path / "book").mkdir()
    for number in range(400):
        (tmp_path / "book" / str(number)).touch()
    with pytest.raises(HaltError, match=r"a file in .*book"):
        play(entrant(python_bot(tmp_path, "Bot = open('7/koob'[::-1])")))


def test_a_file_that_is_added_later_is_not_seen(tmp_path):
    table = write_bot(tmp_path, "python")
    (tmp_path / "taste.txt").unlink()
    bot = entrant(table, file=tmp_path / "players.toml")
    first = play(bot)
    (tmp_path / "taste.txt").write_text("last")
    assert play(bot).actions == first.actions


@pytest.mark.parametrize(
    "path",
    [
        "'{0}/w.txt'",
        "os.path.join('{0}', 'w.txt')",
        "net",
        "'../{0.name}/w.txt'",
        "os.environ['PLACE'] + '/w.txt'",
    ],
)
@pytest.mark.extended
def test_any_path_to_its_file_leads_to_the_copy(tmp_path, monkeypatch, path):
    monkeypatch.setenv("PLACE", str(tmp_path))
    source = f"""
        import os
        class Bot:
            def __init__(self, net):
                print(open({path.format(tmp_path)}).read())
            choose = lambda self, view, actions: actions[0]
    """
    (tmp_path / "w.txt").write_text("old")
    bot = entrant(python_bot(tmp_path, source, parameters={"net": str(tmp_path / "w.txt")}))
    (tmp_path / "w.txt").write_text("new")
    assert printed(play(bot)).strip() == "old"


@pytest.mark.extended
def test_a_bot_that_rewrites_its_weights_begins_each_game_with_the_first(tmp_path, process_cache):
    source = """
        import pathlib
        class Bot:
            choose = lambda self, view, actions: actions[0]
            def finish(self, view):
                print(weight := int(pathlib.Path("w.txt").read_text()))
                pathlib.Path("w.txt").write_text(str(weight + 1))
    """
    (tmp_path / "w.txt").write_text("1")
    bot = entrant(table := python_bot(tmp_path, source))
    assert [
        printed(play(bot, process_cache=each)).strip()
        for each in (process_cache, process_cache, None)
    ] == ["1"] * 3
    assert printed(play(entrant(table))).strip() == "2"


@pytest.mark.extended
@pytest.mark.parametrize(
    "kind",
    ["python", *(pytest.param(each, marks=pytest.mark.slow) for each in ("gym", "js", "sh", "c"))],
)
def test_a_resume_plays_the_first_version_and_the_next_tournament_rates_the_edit_apart(
    saves, store, capsys, kind
):
    add_player(saves, "mine", write_bot(saves.folder, kind))
    short = [*SHORT, "-o", "variant=gym"]
    assert command(capsys, "run", "chefshat", "-p", "mine", *short).status == 0
    stopped = begin(saves, store, matches=1, variant="gym")
    assert versions(store) == 1
    (saves.folder / "taste.txt").write_text("first\n")
    assert command(capsys, "run", "chefshat", "-p", "mine", *short).status == 0
    assert versions(store) == 2
    for file in [*saves.folder.glob("bot*"), *saves.folder.glob("*.[pj][ys]")]:
        file.unlink(missing_ok=True)
    resume_elsewhere(stopped)
    assert moves(saves, 1) == moves(saves, stopped) != moves(saves, 3)
    gauntlet = ["-p", "larger-value", "--against-tournament", 1, *short]
    assert command(capsys, "run", "chefshat", *gauntlet).status == 0
    assert versions(store) == 2 and moves(saves, 4)


@pytest.mark.extended
def test_a_hybrid_resumes_without_the_files_of_its_checkpoint_and_its_bot(saves, store, capsys):
    add_player(saves, "part", write_bot(saves.folder, "python"))
    shutil.copy(shipped_file("spire", "champion"), saves.folder / "net.safetensors")
    add_player(saves, "mine", {"kind": "hybrid", "default": "net.safetensors", "map": "part"})
    whole, stopped = (begin(saves, store, "spire", 1, acts=1) for _ in range(2))
    assert command(capsys, "resume", whole, "--workers", 1).status == 0
    for name in ("net.safetensors", "taste.txt", "helper.py", "players.toml"):
        (saves.folder / name).unlink()
    resume_elsewhere(stopped)
    assert moves(saves, whole) == moves(saves, stopped) != []


@pytest.mark.extended
@pytest.mark.parametrize("hides_name", [False, True])
def test_a_tournament_of_the_first_release_resumes_on_its_row(saves, store, hides_name):
    add_player(saves, "mine", table := write_bot(saves.folder, "python", hides_name=hides_name))
    stopped = begin(saves, store)
    definition = Definition("mine", table, saves.players_file)
    old = Roster("chefshat", counts_found_files=False).prepare(definition).fingerprint
    with store.writing() as connection:
        connection.execute("DELETE FROM bot_versions")
        connection.execute("DELETE FROM bot_files")
        connection.execute("UPDATE players SET fingerprint = ? WHERE name = 'mine'", [old])
    resume_elsewhere(stopped)
    assert (len(moves(saves, stopped)), versions(store)) == (4, 1)


@pytest.mark.extended
def test_an_installed_agent_plays_from_a_copy_of_its_package(tmp_path):
    venv.create(tmp_path / "env", symlinks=True)
    (packages,) = (tmp_path / "env").glob("[Ll]ib/**/site-packages")
    (python,) = (tmp_path / "env").glob("*/python")
    (packages / "club" / "one").mkdir(parents=True)
    files = {
        "__init__.py": "",
        "one/agent.py": "from club.one import helper\nraise ValueError(helper.WORD)",
        "one/helper.py": "WORD = open(__file__[:-9] + 'w.txt').read()",
        "one/w.txt": "old",
    }
    for name, text in files.items():
        (packages / "club" / name).write_text(text)
    table = {"kind": "chefshatgym", "python": str(python), "module": "club.one.agent", "class": "A"}
    first = entrant(table, file=tmp_path / "players.toml")
    (packages / "club" / "one" / "w.txt").write_text("new")
    assert entrant(table, file=tmp_path / "players.toml").fingerprint != first.fingerprint
    assert "ValueError: old" in play(first).seats[0].faults[0].message


def test_a_bot_can_read_its_secrets_and_the_database_gets_none(saves, tmp_path, monkeypatch):
    secrets = {".env": "A=made-up-1", "key.txt": "made-up-2", "w.json": "sk-made-up-" + "3" * 20}
    secrets["settings.ini"] = "made-up-value-4"
    monkeypatch.setenv("MY_TOKEN", secrets["settings.ini"])
    for name, text in secrets.items():
        (tmp_path / name).write_text(text)
    source = f"""
        print(*[open(name).read() for name in {list(secrets)}])
        class Bot:
            choose = lambda self, view, actions: actions[0]
    """
    add_player(saves, "mine", table := python_bot(tmp_path, source, files=[str(tmp_path / ".env")]))
    with Store(saves.database) as store:
        begin(saves, store)
    assert b"class Bot" in saves.database.read_bytes()
    assert b"made-up" not in saves.database.read_bytes()
    assert "made-up-2" in printed(play(entrant(table)))


@pytest.mark.parametrize("make", [python_bot, program])
@pytest.mark.extended
def test_a_bot_gets_only_the_secrets_that_its_table_lists(tmp_path, monkeypatch, make):
    for name in ("MY_API_KEY", "OTHER_API_KEY", "MY_DEPTH"):
        monkeypatch.setenv(name, "made-up")
    source = """
        import os, psutil, sys
        seen = [*os.environ, *psutil.Process().parent().environ()]
        sys.exit(str(sorted({name for name in seen if name.startswith(("MY_", "OTHER_"))})))
        Bot = 1
    """
    table = make(tmp_path, source, env=["MY_API_KEY"])
    if make is program:
        table["command"].remove("-S")
    assert "['MY_API_KEY', 'MY_DEPTH']" in printed(play(entrant(table)))


def test_env_is_typed_as_names_and_a_value_is_not_repeated(saves, tmp_path, capsys):
    keys = [f"{key}={value}" for key, value in python_bot(tmp_path, "Bot = 1").items()]
    assert command(capsys, "players", "add", "a", *keys, "env=A_KEY,B_KEY").status == 0
    assert 'env = ["A_KEY", "B_KEY"]' in saves.players_file.read_text()
    status, _, said = command(capsys, "players", "add", "b", *keys, "env=A_KEY=made-up")
    assert status == 2 and "made-up" not in said
