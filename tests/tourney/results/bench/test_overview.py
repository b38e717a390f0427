"""The table across suites, its plots, and a bench's report."""

import csv
import re
from dataclasses import replace
from io import StringIO
from xml.etree import ElementTree

import pytest
from markupsafe import escape

from tests.support.commands import InThreads, command, seated
from tests.support.model_server import Server, completion
from tests.support.reports import reported
from tests.support.suites import quick_suite, suite_file
from tourney.core.spending import Spend
from tourney.planning.player_files import add_player
from tourney.results.bench import files
from tourney.results.bench.overview import Column, Entry
from tourney.results.bench.results import BenchStanding
from tourney.results.publishing import bench_plots
from tourney.stats.intervals import Measurement

HOSTILE = "=<b>$\\x$_|&"


def bench(capsys, file, players, items):
    arguments = ("--games", items, "--max-calls", 900, "--json")
    found = command(capsys, "bench", file, *seated(players), *arguments).json["standings"]
    return {row["player"]: row for row in found}


def results(capsys, *arguments):
    return command(capsys, "benches", "--json", *arguments).json["results"]


def headings(capsys):
    return re.split(r"  +", command(capsys, "benches").out.splitlines()[0])[1::2]


def test_each_prefix_has_a_column_and_a_longer_result_is_cut_to_it(capsys, file, saves):
    with Server() as server:
        add_player(saves, "llm", server.player(input_price=1, output_price=2, currency="EUR"))
        short = bench(capsys, file, ["llm", "most-lowest"], 4)
        long = bench(capsys, file, ["llm"], 6)
    rows = {(row["player"], row["items"]): row for row in results(capsys)}
    expected = {("llm", 4): short["llm"], ("most-lowest", 4): short["most-lowest"]}
    expected["llm", 6] = long["llm"]
    assert set(rows) == set(expected)
    for key, row in expected.items():
        assert rows[key]["cost"] == pytest.approx(row["cost"])
        for figure in ("score", "sections", "calls", "decisions"):
            assert rows[key][figure] == row[figure]
    assert rows["llm", 4]["tournament"] == 2
    text = command(capsys, "benches").out
    assert "quick, first 4" in text and "quick, first 6" in text and " EUR" in text
    assert [row["items"] for row in results(capsys, "--games", 4)] == [4, 4]
    assert [row["items"] for row in results(capsys, "-p", "LLM")] == [6]
    assert [row["tournament"] for row in results(capsys, 1)] == [1, 1]


def test_versions_of_a_suite_or_a_player_are_never_mixed(capsys, file, saves, tmp_path):
    suite = quick_suite("chefshat")
    files.write(replace(suite, version=2), tmp_path / "second.json")
    for each in (file, tmp_path / "second.json"):
        bench(capsys, each, ["most-lowest"], 4)
    assert headings(capsys) == ["quick v2", "quick v1"]
    other = files.write(replace(suite, items=suite.items[::-1]), tmp_path / "other.json")
    bench(capsys, tmp_path / "other.json", ["most-lowest"], 4)
    assert headings(capsys) == ["quick v2", other.title, files.read(file).title]
    for player in ("most-lowest", "larger-value"):
        saves.players_file.write_text(f'[players.mine]\nkind = "builtin"\nplayer = "{player}"')
        bench(capsys, file, ["mine"], 4)
    assert len(set(re.findall(r"^mine #\w+", command(capsys, "benches").out, re.MULTILINE))) == 2


@pytest.mark.extended
def test_one_row_has_both_games_and_its_name_stays_text(capsys, saves, tmp_path):
    add_player(saves, HOSTILE, {"kind": "llm", "control": "first"})
    for ruleset in ("chefshat", "spire"):
        files.write(replace(quick_suite(ruleset), name=f"../{ruleset}"), tmp_path / "suite.json")
        bench(capsys, tmp_path / "suite.json", [HOSTILE], 8)

    def text(format_):
        return command(capsys, "benches", "--format", format_).out

    scores = [row["score"] for row in results(capsys)]
    rows = list(csv.DictReader(StringIO(text("csv"))))
    assert [(row["player"], float(row["score"])) for row in rows] == [
        (f"'{HOSTILE}", score) for score in scores
    ]
    assert r"| =\<b\>\$\\x\$\_\|\& | {:.1f} | ? | {:.1f} | ? |".format(*scores) in text("markdown")
    assert r"=\textless{}b\textgreater{}\$\textbackslash{}x\$\_\textbar{}\& &" in text("latex")
    folder = tmp_path / "paper" / "figures"
    assert command(capsys, "benches", "--out", tmp_path / "t.tex", "--figures", folder).status == 0
    assert (tmp_path / "t.tex").read_text("utf-8") == text("latex")
    names = [f"scores-on-{e}.{ending}" for e in ("chefshat", "spire") for ending in ("pdf", "svg")]
    assert sorted(each.name for each in folder.iterdir()) == names
    pdf = (folder / names[0]).read_bytes()
    assert pdf.startswith(b"%PDF") and b"/Type3" not in pdf
    assert HOSTILE in set(ElementTree.parse(folder / names[1]).getroot().itertext())
    assert "These players on all suites" in reported(capsys, saves).text


def plotted(*spends):
    """By what the scores are plotted against, the amounts."""
    score = {"mains": Measurement(50, 40, 60)}
    rows = [BenchStanding(at, "", f"m{at}", "", score, 9, each) for at, each in enumerate(spends)]
    column = Column("quick", quick_suite("chefshat"), 8, [Entry(1, row) for row in rows])
    found = [plot.canvas.axes[0] for plot in bench_plots.of_columns([column])[1:]]
    return {
        axes.get_xlabel().partition(",")[0]: [
            line.get_xdata()[0] for line in axes.lines if len(line.get_xdata()) == 1
        ]
        for axes in found
    }


def test_a_plot_never_mixes_currencies_and_one_has_every_model():
    dollars, euros = Spend(5, 90, 10, 2.0), Spend(6, 190, 10, 3.0, currency="EUR")
    unpriced, uncounted = Spend(7, 290, 10, 0, 0, 7), Spend(8, 0, 0, 0, 8, 8)
    assert plotted(Spend()) == {}
    assert plotted(dollars, Spend(), Spend(5, 1, 1, 0.0)) == {"cost in USD": [2, 0]}
    assert plotted(dollars, euros) == {"cost in EUR": [3], "cost in USD": [2], "tokens": [100, 200]}
    assert plotted(dollars, unpriced) == {"cost in USD": [2], "tokens": [100, 300]}
    assert plotted(unpriced, uncounted) == {"calls": [7, 8]}


@pytest.mark.extended
def test_a_report_has_a_title_figures_and_the_models_transcripts(
    capsys, saves, tmp_path, monkeypatch
):
    monkeypatch.setattr("tourney.results.review.reviewing.WorkerPool", InThreads)
    reply = completion("<script>x</script>\nAnswer: end turn", reasoning_content="I <i>wait</i>.")
    with Server("Answer: [Z]", then=lambda seen: reply) as server:
        add_player(saves, "llm", server.player(agent="monolithic", input_price=1, output_price=1))
        bench(capsys, suite_file(tmp_path, "spire"), ["llm", "random"], 2)
    page = reported(capsys, saves, "--title", HOSTILE, "--review", "--figures", tmp_path / "f")
    assert f"<title>{escape(HOSTILE)}</title>" in page.source
    assert not {"b", "i", "script"} & page.tags
    assert "The models' costliest decisions" in page.text
    assert "random lost" not in page.text.partition("costliest decisions")[2]
    assert {"I <i>wait</i>.", "<script>x</script>\nAnswer: end turn"} <= set(page.texts)
    assert server.requests[-1].messages[0]["content"] in page.texts
    assert "random scores 0.0, and is not shown to be better than llm." in page.text
    assert "TrueSkill" not in page.text
    assert len(page.plot_texts()) == 2
    assert len(list((tmp_path / "f").glob("score*-on-quick.*"))) == 4


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [([9], "not a bench"), (["-p", "most-lowst"], "most-lowest"), (["--out", "t.doc"], ".tex")],
)
def test_a_mistake_is_named(capsys, file, arguments, cause):
    assert "holds no scores yet" in command(capsys, "benches").err
    bench(capsys, file, ["most-lowest"], 2)
    outcome = command(capsys, "benches", *arguments)
    assert (outcome.status, cause in outcome.err) == (2, True), outcome.err
