"""A competition from the folder to the published report, as its host runs it."""

import json
import re
import shutil
from pathlib import Path

import pytest

from tests.support.commands import command, launch, wait_until
from tests.support.entries import GOOD, QUICK, bot, write, zipped
from tests.support.reports import Page, reported
from tourney.api import Arena
from tourney.results.publishing.authors import without_paths
from tourney.results.review.reviewing import Progress
from tourney.running.spectating import watched_legs
from tourney.store import Store, bot_files, locks, tournaments

ODD = "<b>Zoë, [red]O'Neil #1 & co."
HANG = "while True: time.sleep(1)"
# Of each kind of bot, one that fails at once and one that fails now and then.
CLASS = {
    "good.py": bot("print('OUTPUT OF GOOD <script>')") + "# SOURCE OF GOOD",
    f"{ODD}.py": GOOD,
    "random.py": bot("return actions[-1]"),
    "zipped.zip": zipped({"work/bot.py": GOOD + "# in a zip file"}),
    "slow.py": bot("time.sleep(0.01)", before="import time"),
    "flaky.py": bot("assert next(n) % 4 < 3  # SOURCE OF FLAKY", before="n = iter(range(9999))"),
    "crashing.py": bot("raise ValueError('ERROR OF CRASHING')"),
    "stalling.py": bot(
        "if next(n) == 5:", f"    {HANG}", before="import time\nn = iter(range(999))"
    ),
    "hanging.py": bot(HANG, before="import time"),
    "unparsable.py": "def choose(:",
    ".DS_Store": "",
    "README.md": "",
}


def players_in(result):
    return {row["player"]: row for row in result["standings"]}


def compete(capsys, folder, *flags):
    return command(capsys, "run", "chefshat", "--submissions", folder, *QUICK, *flags)


@pytest.fixture
def two(tmp_path):
    return write(tmp_path / "entries", {"ann.py": GOOD, "ben/bot.py": bot("pass"), "cy.py": "("})


@pytest.mark.extended
@pytest.mark.usefixtures("sandbox")
def test_two_commands_take_a_class_to_a_published_report(capsys, saves, tmp_path, monkeypatch):
    monkeypatch.setattr("tourney.results.publishing.authors.JUDGED", 6)
    folder = write(tmp_path / "entries", CLASS)
    result = compete(capsys, folder, "--tables", 3, "--move-seconds", 0.5, "--json").json
    report = reported(capsys, saves, "--workers", 1)

    rows = players_in(result)
    assert rows.keys() == {"good", ODD, "random.py", "zipped", "slow", "flaky", "stalling"}
    assert rows["flaky"]["faults_by_kind"]["crashed"]
    assert rows["stalling"]["faults_by_kind"]["late"]
    assert [each["player"] for each in result["rejected"]] == ["crashing", "hanging", "unparsable"]
    assert "ERROR OF CRASHING" in result["rejected"][0]["reason"]
    assert {each.name for each in folder.iterdir()} == CLASS.keys()

    assert ODD in report.text
    assert "Faults, in all" in report.text
    assert "unparsable.py, line 1: not valid Python" in report.text
    assert "at its first decision it ran out of time" in report.text
    files = (saves.folder / "authors" / "tournament-1").iterdir()
    pages = {each.stem: Page(each.read_text(encoding="utf-8")) for each in files}
    assert len(pages) == 10
    # An entry's last moves may all be forced.
    assert any(re.search(r"looked at [1-6] decisions?, a sample", e.text) for e in pages.values())
    published = {"report": report.source + report.files("application/toml")[0].decode()}
    texts = published | {name: page.source for name, page in pages.items()}
    for private, readers in {
        "OUTPUT OF GOOD": ["good"],
        "SOURCE OF FLAKY": ["flaky"],
        "ERROR OF CRASHING": ["crashing"],
        "SOURCE OF GOOD": [],
        "<script>": [],
        "/tmp": [],
        str(Path.cwd()): [],
    }.items():
        assert [name for name, text in texts.items() if private in text] == readers, private
    assert not any("<b>" in each.source for each in (report, *pages.values()))


@pytest.mark.extended
@pytest.mark.usefixtures("sandbox")
@pytest.mark.parametrize("ruleset", ["chefshat", "spire"])
@pytest.mark.parametrize("language", ["python", "javascript"])
def test_the_starter_kit_plays_by_its_readme(capsys, tmp_path, monkeypatch, ruleset, language):
    if language == "javascript" and not shutil.which("node"):
        pytest.skip("needs Node")
    kit = ["starter", ruleset, tmp_path / "kit", "--language", language]
    assert command(capsys, *kit).status == 0
    assert "there is already a file" in command(capsys, *kit).err
    monkeypatch.chdir(tmp_path / "kit")
    (line,) = [each for each in Path("README.md").read_text().splitlines() if " run " in each]
    result = command(capsys, *line.split()[1:], "--games", 1, "--workers", 1, "--json").json
    assert (players_in(result)["kit"]["faults"], result["rejected"]) == (0, [])


def test_a_dry_run_runs_nothing_and_writes_nothing(capsys, saves, two, tmp_path):
    write(two, {"dee.py": bot(before=f"open({str(tmp_path / 'ran')!r}, 'w')")})
    before = set(tmp_path.rglob("*"))
    result = compete(capsys, two, "--dry-run", "--no-sandbox", "--json").json
    assert (result["games"], [each["player"] for each in result["rejected"]]) == (4, ["cy"])
    assert set(tmp_path.rglob("*")) == before


@pytest.mark.extended
@pytest.mark.parametrize(
    ("entries", "flags", "tables"), [(9, [], 126), (12, [], 33), (12, ["--tables", 500], 495)]
)
def test_a_class_does_not_play_every_table_unless_asked(capsys, tmp_path, entries, flags, tables):
    folder = write(tmp_path / "entries", {f"{n}.py": f"{GOOD}# {n}" for n in range(entries)})
    outcome = compete(capsys, folder, *flags, "--dry-run", "--json")
    assert outcome.json["games"] == 4 * tables
    assert ("too many to play every table" in outcome.err) == (tables == 33)


def test_without_bubblewrap_it_is_refused_and_nothing_runs(capsys, saves, two, monkeypatch):
    monkeypatch.setattr("players.outside.sandbox.runtime.which", lambda name: None)
    outcome = compete(capsys, two)
    assert outcome.status == 2
    assert all(word in outcome.err for word in ("bubblewrap", "install", "--no-sandbox"))
    assert not saves.folder.exists()


def test_the_reasons_are_shown_when_nobody_is_left(capsys, saves, tmp_path):
    outcome = compete(capsys, write(tmp_path / "entries", {"a.py": "(", "b.py": ""}))
    assert outcome.status == 2
    assert "Rejected b: it has no class" in outcome.err
    assert not saves.folder.exists()


def test_the_terms_of_submissions_are_refused_without_any(capsys):
    outcome = command(capsys, "run", "chefshat", "-p", "random", "--move-seconds", 1)
    assert (outcome.status, "for a folder of submissions" in outcome.err) == (2, True)


@pytest.mark.extended
@pytest.mark.usefixtures("sandbox")
def test_entries_are_named_afterwards_from_their_stored_files_and_stay_confined(capsys, saves, two):
    nosy = bot(f"assert not os.path.exists({str(saves.database)!r})", before="import os")
    write(two, {"ann #1.py": nosy, "ben/api_key.txt": "sk-" + "made1up" * 6})
    with launch("run", "chefshat", "--submissions", two, *QUICK, "--json") as first:
        before = players_in(json.loads(first.communicate()[0]))
    shutil.rmtree(two)

    assert "with no fault" in command(capsys, "players", "check", "ANN #1").out
    assert "the nearest is 'ben'" in command(capsys, "players", "check", "benn").err
    assert "plays chefshat, not spire" in command(capsys, "run", "spire", "-p", "ben").err
    again = command(capsys, "run", "chefshat", "-p", "ann #1", "-p", "ben", *QUICK, "--json").json
    for name in ("ann #1", "ben"):
        assert players_in(again)[name]["fingerprint"] == before[name]["fingerprint"]
        assert players_in(again)[name]["faults"] == 0
    flags = ["-o", "matches=1", "--max-games", 24, "--workers", 1]
    assert command(capsys, "compare", "chefshat", "ann", "ben", *flags, "--json").json["seed"]
    gauntlet = ["run", "chefshat", "-p", "most-lowest", "--against-tournament", 1, "--tables", 2]
    assert players_in(command(capsys, *gauntlet, *QUICK, "--json").json)["ann #1"]["faults"] == 0
    assert command(capsys, "resume", 1, "--games", 8, "--json").json["games"] == 8


@pytest.mark.extended
@pytest.mark.usefixtures("sandbox")
def test_late_entries_and_finalists_have_the_same_sandbox_and_limits(capsys, saves, tmp_path):
    nosy = bot(f"assert not os.path.exists({str(saves.database)!r})", before="import os")
    files = {f"{name}.py": f"{nosy}# {name}" for name in ("a", "b", "c", "d")} | {"late.py": "("}
    folder = write(tmp_path / "entries", files)
    compete(capsys, folder, "--design", "swiss", "--rounds", 2, "--move-seconds", 60)
    enter = ["enter", 1, "--submissions", folder, "--rounds", 2, "--games", 4, "--workers", 1]
    assert "every entry was rejected" in command(capsys, *enter).err
    assert "'a' has entered already" in command(capsys, "enter", 1, "-p", "a").err

    write(folder, {"late.py": nosy, "a.py": GOOD, "worse.py": bot("1 / 0")})
    outcome = command(capsys, *enter, "--json")
    assert "'a' has changed since it entered" in outcome.err
    assert [each["player"] for each in outcome.json["rejected"]] == ["worse"]
    with Store(saves.database) as store:
        assert bot_files.load(store, 1, "late").settings["move_seconds"] == 60
    (folder / "worse.py").unlink()
    assert "holds no new entry" in command(capsys, *enter).err

    shutil.rmtree(folder)
    rows = players_in(command(capsys, "final", 1, "--games", 4, "--workers", 1, "--json").json)
    assert rows.keys() == {*"abcd", "late"}
    assert not any(row["faults"] for row in rows.values())


@pytest.mark.extended
@pytest.mark.parametrize("rules", [["chefshat", "-o", "matches=1"], ["spire", "-o", "luck=game"]])
def test_no_seed_is_shown_until_the_end(capsys, saves, tmp_path, monkeypatch, rules):
    monkeypatch.setattr("tourney.results.publishing.authors.JUDGED", 1)
    hold, games = tmp_path / "hold", tmp_path / "games"
    # Outside the sandbox, it can stop in its third game, of which the check is the first.
    waiting = f"""
        import os, time
        class Bot:
            def start(self, seat):
                os.makedirs({str(games)!r}, exist_ok=True)
                self.number = len(os.listdir({str(games)!r}))
                open(os.path.join({str(games)!r}, str(self.number)), "w")
            def choose(self, view, actions):
                while self.number >= 2 and os.path.exists({str(hold)!r}):
                    time.sleep(0.05)
                return actions[-1]
    """
    folder = write(tmp_path / "entries", {"ann.py": bot(before=waiting).rpartition("class")[0]})
    hold.touch()
    flags = ["--no-sandbox", "--move-seconds", 600, "--games", 3, "--workers", 1]
    with launch("run", *rules, "--submissions", folder, *flags) as running:
        wait_until(lambda: (games / "2").exists())
        with Store(saves.database) as store:
            tournament = tournaments.get(store, 1)
            wait_until(lambda: len(watched_legs(store, tournament, 1)) == 2)
            seeds = {tournament.seed, *(each.seed for each in watched_legs(store, tournament, 1))}
            shown = [each.read_text() for each in locks.status_folder(store, 1).glob("*.leg")]
        running.terminate()
        shown += running.communicate()

    agent = "monolithic" if "spire" in rules else "naive"
    for words in (
        *(["games"], ["games", "--json"], ["tournaments", "--json"], ["export", "games"]),
        *(["export", "matches"], ["export", "moves"], ["tournaments"], ["verify"]),
        ["export", "trajectories", "--tournament", 1, "--as", agent],
        *(["replay", 1], ["leaderboard", "--tournament", 1, "--json"]),
    ):
        outcome = command(capsys, *words)
        assert outcome.status == 0, outcome.err
        shown.append(outcome.out + outcome.err)
    shown.append(reported(capsys, saves, "--workers", 1).source)
    assert "application/toml" not in shown[-1]
    for words in (
        ["run", rules[0], "-p", "random", "--seeds-from", 1],
        ["export", "starts", "--start", "game 1 step 1"],
    ):
        assert "hidden until its end" in command(capsys, *words).err
    texts = {*map(str, seeds), *map(tournament.pool.seed_format.text, seeds)}
    assert tournament.seed > 10**9
    assert not [text for text in texts if any(text in each for each in shown)]

    hold.unlink()
    shutil.rmtree(folder)
    assert f"The tournament seed was {tournament.seed}." in command(capsys, "resume").err
    assert seeds - {tournament.seed} <= {e["seed"] for e in command(capsys, "games", "--json").json}


@pytest.mark.extended
def test_the_python_api_takes_submissions_and_a_seed_repeats_them(saves, two, no_processes):
    keys = {"games": 4, "seed": 7, "options": {"matches": 1}, "sandbox": False}
    arena = Arena(saves.folder, workers=1)
    first, second = (arena.run("chefshat", submissions=two, **keys) for _ in range(2))
    assert [each["player"] for each in first.rejected] == ["cy"]
    assert [row["mean"] for row in first.standings] == [row["mean"] for row in second.standings]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ('File "/sandbox/bot/ai/net.py", line 3', 'File "ai/net.py", line 3'),
        ("at choose (/var/x/0/var/y/submission/bot.js:3:9)", "at choose (bot.js:3:9)"),
        ('File "/opt/conda/lib/json/decoder.py"', 'File "…/decoder.py"'),
        ("cannot open /srv/My Course/saves/tourney.db", "cannot open …/tourney.db"),
        (r'File "C:\Users\ann\lib\x.py"', r'File "…\x.py"'),
        ("3/4/5 and/or https://example.org/a/b", "3/4/5 and/or https://example.org/a/b"),
    ],
)
def test_an_authors_page_has_no_path_of_the_host(text, shown):
    assert without_paths(text, Path("/srv/My Course/saves")) == shown


@pytest.mark.extended
def test_stopping_the_judge_still_leaves_every_page(capsys, saves, two, monkeypatch):
    def interrupt(store, selection, seats, most, listen, workers):
        for _ in range(2):
            listen(Progress(0, len(seats)))
        raise KeyboardInterrupt

    monkeypatch.setattr("tourney.results.publishing.authors.review_ends", interrupt)
    assert compete(capsys, two, "--no-sandbox").status == 0
    stopped = command(capsys, "report")
    assert stopped.status == 130 and "Not every entry has been judged" in stopped.err
    assert stopped.err.count("Judging 2 worst games") == 1
    pages = saves.folder / "authors" / "tournament-1"
    assert {each.stem for each in pages.iterdir()} == {"ann", "ben", "cy"}
    assert "None of its decisions has been judged" in (pages / "ann.html").read_text("utf-8")


@pytest.mark.extended
def test_faults_are_listed_without_a_bill_when_no_model_plays(capsys, tmp_path):
    flaky = write(tmp_path / "entries", {"flaky.py": CLASS["flaky.py"]})
    printed = compete(capsys, flaky, "--no-sandbox").out
    assert re.search(r"player +replaced +faults\nflaky +\d+ +\d+ crashed", printed)
