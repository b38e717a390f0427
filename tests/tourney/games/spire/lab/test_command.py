"""`tourney fight`."""

import re
from base64 import b64decode
from statistics import fmean

import pytest

from tests.support.commands import command, printed_command
from tests.support.llm_games import define
from tests.support.model_server import Server, completion
from tourney.games.spire.lab.results import Difference, Fight
from tourney.results.starts.stored_legs import open_leg
from tourney.store import games

pytestmark = pytest.mark.usefixtures("no_processes")
FIGHT = ("fight", "--encounter", "Jaw Worm", "--seed", 1)
BASELINE = (*FIGHT, "-p", "baseline")


def scores(store, tournament):
    sql = (
        "SELECT score FROM games JOIN seats ON game_id = id WHERE tournament_id = ? ORDER BY number"
    )
    return [row["score"] for row in store.rows(sql, [tournament])]


def test_the_mean_is_hp_lost_and_the_least_is_best(capsys, store):
    found = command(capsys, *FIGHT, "-p", "random", "-p", "baseline", "--games", 8, "--json").json
    best, worst = found["standings"]
    assert (found["games"], best["player"], best["rank"]) == (8, "baseline", 1)
    assert best["low"] < best["mean"] < worst["mean"]
    assert fmean(scores(store, 1)) == pytest.approx((best["mean"] + worst["mean"]) / 2)
    for row, line in zip(found["standings"], found["results"], strict=True):
        assert [row[key] for key in ("mean", "low", "high")] == [
            line[key] for key in ("mean", "low", "high")
        ]
    assert not store.rows("SELECT * FROM ratings")


def test_deaths_are_counted_by_encounter(capsys):
    line = ("fight", "--encounter", "act 1 bosses", "--hp", 3, "-p", "baseline", "--games", 4)
    found = command(capsys, *line, "--json").json
    assert [(each["mean"], each["deaths"]) for each in found["results"]] == [(3, 4)]
    assert sorted(each["deaths"] for each in found["by_encounter"]) == [1, 1, 2]
    said = command(capsys, "leaderboard", "--tournament", 1).out
    assert "act 1 bosses" in said and "died in 4 of 4 fights" in said
    assert all(name in said for name in ("Hexaghost", "Slime Boss", "The Guardian", "█"))


@pytest.mark.extended
def test_a_change_is_paired_and_never_pooled_with_the_deck_as_given(capsys, store, tmp_path):
    alone = command(capsys, *BASELINE, "--games", 12, "--json").json
    both = (*BASELINE, "--games", 12, "--add", "Wound*9,Maw Bank")
    found = command(capsys, *both, "--json").json
    for key in ("mean", "low", "high", "matches", "win_rate"):
        assert found["standings"][0][key] == alone["standings"][0][key]
    played = scores(store, 2)
    plain, wounds, bank = found["results"]
    assert wounds["difference"]["mean"] == pytest.approx(fmean(played[1::3]) - plain["mean"])
    assert played[::3] == played[2::3] == scores(store, 1)
    assert bank["difference"]["low"] < bank["difference"]["mean"] == 0
    assert [each.partition(".")[0] for each in found["answer"][:2]] == [
        "No clear difference",
        "Worse",
    ]
    assert command(capsys, "verify").status == 0
    assert command(capsys, "resume", 2).out.splitlines()[1:3] == found["answer"][:2]

    page = tmp_path / "report.html"
    assert command(capsys, "report", "--tournament", 2, "--out", page).status == 0
    html = page.read_text(encoding="utf-8")
    assert (
        found["answer"][1] in html and "leave out the games that were played with a change" in html
    )
    for data, name in re.findall(r'base64,([^"]+)" download="([^"]+)"', html):
        (tmp_path / name).write_bytes(b64decode(data))
    again = command(capsys, "run", next(tmp_path.glob("*.toml")), "--json").json
    assert again["results"] == found["results"]


def test_a_changed_start_on_its_own_is_scored(capsys):
    command(capsys, *BASELINE, "--games", 1, "--add", "Anger")
    line = ("run", "spire", "--start", "start 2 of tournament 1", "-p", "baseline", "--json")
    assert command(capsys, *line).json["standings"][0]["matches"] == 1


@pytest.mark.extended
def test_a_stored_fight_gives_the_defaults(capsys, store):
    run = ("run", "spire", "-p", "baseline", "--games", 1, "--seed", 3, "-o", "ascension=2")
    command(capsys, *run, "-o", "acts=1")
    span = open_leg(store, games.get(store, 1), 0).spans[3]
    line = ("fight", "-p", "baseline", "--games", 1, "--json", "--start")
    floor = f"game 1 floor {span.opening['floor']}"
    assert command(capsys, *line, floor).json["setup"] == span.opening
    assert command(capsys, *line, f"game 1 step {span.first + 3}").json["setup"] == span.opening
    assert command(capsys, *line, "game 2").json["setup"] == span.opening
    other = command(capsys, *line, floor, "--hp", 9, "--encounter", "nob").json["setup"]
    assert other == span.opening | {
        "hp": 9,
        "encounter": "Gremlin Nob",
        "room": "elite",
        "floor": 7,
    }
    refused = command(capsys, *line, "game 1 step 1")
    assert refused.status == 2 and "a Spire fight" in refused.err


@pytest.mark.extended
def test_a_model_stops_at_its_limit_and_resumes(capsys, saves):
    with Server(then=completion("Answer: [A]")) as server:
        define(saves, server, agent="monolithic")
        line = (*FIGHT, "-p", "llm", "--games", 1, "--upgrade", "Bash")
        estimate = command(capsys, *line, "--dry-run", "--json").json
        assert estimate["games"] == 2 and estimate["calls"][1] > 3 and not server.connections
        stopped = command(capsys, *line, "--max-calls", 3)
        assert stopped.status == 1 and printed_command(stopped)[:2] == ["resume", "1"]
        found = command(capsys, "resume", 1, "--max-calls", 500, "--json").json
    assert found["results"][1]["difference"]["pairs"] == 1
    assert "Too few fights" in found["answer"][0]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("fight", "-p", "baseline"), "name an encounter"),
        ((*BASELINE, "--games", 0), "games must be"),
        ((*BASELINE, "-o", "ascension=21"), "ascension must be"),
        (FIGHT, "needs a terminal"),
    ],
)
def test_bad_input_writes_nothing(capsys, saves, flags, cause):
    refused = command(capsys, *flags)
    assert refused.status == 2 and cause in refused.err
    assert not saves.database.exists()


def test_a_difference_pairs_fights_by_their_seeds():
    def fights(*results):
        return [Fight(0, 1, "", "Cultist", seed, lost, lost == 80) for seed, lost in results]

    without = fights((1, 10), (2, 80), (3, 30), (4, 80), (5, 5), (6, 70))
    changed = fights((5, 9), (4, 60), (3, 20), (2, 80), (1, 1))
    pairs, hp_lost, deaths = Difference.between(without, changed)
    # Student's interval for 4, -20, -10, 0 and -9, and Bonett and Price's for one pair of five.
    assert (pairs, *hp_lost) == pytest.approx((5, -7, -18.65, 4.65), abs=0.01)
    assert deaths == pytest.approx((-0.2, -0.616, 0.331), abs=0.001)


@pytest.mark.extended
def test_another_character_fights_with_its_own_rules(capsys):
    line = (*BASELINE, "-o", "character=defect", "--deck", "Wound*5", "--games", 2)
    # Only Cracked Core's Lightning, in the Defect's own orb slot, can win this.
    found = command(capsys, *line, "--hp", 999, "--json").json
    assert (found["setup"]["character"], found["results"][0]["deaths"]) == ("defect", 0)
    assert "Fight lab · Defect · Jaw Worm" in command(capsys, "leaderboard", "--tournament", 1).out
