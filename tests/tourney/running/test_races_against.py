"""`--against NAME` races players on a person's imported runs, and counts each run once."""

import pytest

from rulesets.spire.luck.profile import Profile
from rulesets.spire.profile_start import ProfileStart, profile_start_to_json
from tests.support import people
from tests.support.commands import command, seated
from tests.support.llm_games import define
from tests.support.model_server import Server
from tests.support.raced import OPTIONS, add_run
from tourney.api import Arena
from tourney.cli import starting
from tourney.planning.experiment import Experiment, make_plan
from tourney.planning.experiment_files import read_experiment
from tourney.results.publishing.rerun import experiment_file
from tourney.results.replay import run_comparison
from tourney.results.replay.recording import frames_of
from tourney.results.standings.tables import leaderboard
from tourney.results.verify import verify
from tourney.stats.ratings import Rating
from tourney.store import games, pools, seats, tournaments
from tourney.store.pools import Scope

pytestmark = pytest.mark.usefixtures("no_processes")

NEGATIVE = "5G24A25UXKXFF"


@pytest.fixture
def ann(store):
    for day, seed in enumerate(["A", NEGATIVE, "77"], start=1):
        add_run(store, seed, day, won=seed == "77")


def race(capsys, *flags, players=("baseline",)):
    return command(capsys, "run", "spire", *seated(players), "--against", "ann", *flags)


def seeds_raced(capsys, *flags):
    result = race(capsys, *flags, "--json", players=["random"]).json
    return [run["seed_text"] for run in result["against"]["runs"]]


def board(store):
    standings = leaderboard(store, pools.find(store, "spire", OPTIONS))
    return standings, {row.player: row for row in standings.rows}


@pytest.mark.extended
def test_they_are_rated_together_and_compared_floor_by_floor(capsys, store, ann):
    before = board(store)[1]["Ann"]
    result = race(capsys, "--json").json
    assert {row["player"]: row["games"] for row in result["standings"]} == {"Ann": 3, "baseline": 3}
    assert result["against"]["floors"]["Ann"][0]["survived"] == 3
    after = board(store)[1]["Ann"]
    assert (after.games, after.score, after.win_rate) == (3, before.score, before.win_rate)
    assert before.rating == Rating() and after.rating.sigma < before.rating.sigma
    assert games.legs(store, 4)[1] == games.legs(store, 1)[0]
    text = command(capsys, "leaderboard", "--tournament", 2).out
    ahead = sum(games.get(store, each).seats[1].rank == 2 for each in (4, 5, 6))
    assert f"baseline finished ahead of Ann on {ahead} of 3 seeds" in text and NEGATIVE in text
    assert verify(store).problems == [] and verify(store).proved == 3


def test_a_repeat_changes_nothing_on_the_board(capsys, store, ann):
    race(capsys, players=["random"])
    before = board(store)[0]
    again = race(capsys, players=["random"])
    assert "random is already rated against 3" in again.err and "3 games stored but" in again.err
    assert board(store)[0] == before and verify(store).problems == []


@pytest.mark.extended
def test_a_later_player_meets_the_run_without_its_counting_again(capsys, store, ann):
    race(capsys, players=["random"])
    before = board(store)[1]
    race(capsys, players=["random", "baseline"])
    standings, rows = board(store)
    person = rows["Ann"]
    assert (person.games, person.score) == (3, before["Ann"].score)
    assert person.rating.sigma == before["Ann"].rating.sigma
    assert person.rating.mu != before["Ann"].rating.mu and rows["baseline"].rating != Rating()
    assert [sum(met[:3]) for _, met in standings.rivals_of(person)] == [3, 3]
    assert len(seats.latest_details(store, Scope(standings.pool), person.player_id, 99)) == 3
    assert verify(store).problems == []


@pytest.mark.parametrize(
    ("flags", "raced"),
    [
        ((), ["A", NEGATIVE, "77"]),
        (("-o", "ascension=5"), ["B", "C"]),
        (("-o", "ascension=0", "--games", 2), [NEGATIVE, "77"]),
        (("--games", 1), ["C"]),
        (("--games", 99), ["A", NEGATIVE, "77"]),
        (("--seeds", "77,a"), ["A", "77"]),
        (("--only", "losses", "-o", "ascension=0"), ["A", NEGATIVE]),
        (("--only", "wins"), ["77"]),
    ],
)
def test_flags_choose_among_the_runs(capsys, store, ann, flags, raced):
    add_run(store, "B", 4, ascension=5)
    add_run(store, "C", 5, ascension=5)
    add_run(store, "D", 6, unraced_because="its rooms differ")
    add_run(store, "A", 7, chose_seed=True)
    add_run(store, "E", 8, name="Bo")
    assert seeds_raced(capsys, *flags) == raced


def test_it_says_which_runs_it_leaves_out(capsys, store, ann):
    add_run(store, "B", 4, ascension=5)
    add_run(store, "D", 6, unraced_because="its rooms differ")
    outcome = race(capsys, "--dry-run")
    assert "Racing 3 of Ann's 5 runs" in outcome.err and "Left out: 1 run" in outcome.err
    assert "1 with -o ascension=5" in outcome.err and "Would play 3 games" in outcome.out
    assert games.game_count(store) == 5 and len(tournaments.listed(store)) == 2


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        (("--seeds", "D"), "seed D cannot be raced: its rooms differ"),
        (("--seeds", "Z"), "no such run on the seed Z"),
        (("--seeds", "A,B"), "different options"),
        (("-o", "ascension=20"), "only 4 with -o ascension=0, 1 with -o ascension=5"),
        (("-o", "luck=independent"), "no run with those options"),
        (("-o", "ascension=5", "--only", "wins"), "no wins"),
        (("--only", "draws"), "wins, losses"),
        (("--against", "Bo"), "one person's runs at a time"),
        (("--against", "Anne"), "imported for Ann, Bo"),
        (("--start", "game 1 step 1"), "take the place of starts"),
    ],
)
def test_bad_choices_are_refused(capsys, store, ann, flags, reason):
    add_run(store, "B", 4, ascension=5)
    add_run(store, "D", 6, unraced_because="its rooms differ")
    add_run(store, "E", 8, name="Bo")
    outcome = race(capsys, *flags)
    assert outcome.status == 2 and reason in outcome.err and games.game_count(store) == 6


def test_runs_chosen_by_result_or_on_a_chosen_seed_move_no_rating(capsys, store, ann):
    add_run(store, "B", 4, chose_seed=True)
    before = board(store)[0]
    assert "only the wins of Ann" in race(capsys, "--only", "wins", players=["random"]).out
    assert "the person chose the seed" in race(capsys, "--seeds", "B", players=["random"]).err
    assert board(store)[0] == before and verify(store).problems == []


def test_racers_begin_with_the_persons_profile(capsys, store):
    position = profile_start_to_json(ProfileStart(Profile(short_neow=True), 0, 1))
    add_run(store, "A", position=position)
    race(capsys, players=["random"])
    game = games.get(store, 2)
    assert len(frames_of(store, game, 0)[0].position.view.options) == 2
    assert game.unrated_because is None and verify(store).proved == 1
    again = command(capsys, "run", "-p", "random", "--start", "game 2 step 1 of random", "--json")
    assert again.json["options"]["luck"] == "game" and not again.json["starts"][0]["fresh_luck"]
    assert games.legs(store, 3)[0][0] == games.legs(store, 2)[0][0]


@pytest.mark.parametrize(("name", "is_rated"), [("Bo", True), ("Ann", False)])
def test_a_person_races_and_resumes_with_the_run_hidden(capsys, store, saves, ann, name, is_rated):
    plan = make_plan(Experiment("spire", [f"human:{name}"], 1, against=["Ann"]), saves)
    tournament = tournaments.create(store, plan)
    people.play(store, tournament, answers=2)
    assert "hidden until" in command(capsys, "replay", 3, "--text").err
    people.play(store, tournament, respond=lambda question: question.resign())
    game = games.get(store, 4)
    assert [seat.name for seat in game.seats] == [name, "Ann"]
    assert (game.unrated_because is None) == is_rated and verify(store).problems == []


def test_play_takes_the_latest_run_or_that_of_a_seed(capsys, monkeypatch, saves, ann):
    plans = []
    monkeypatch.setattr(
        starting, "start_game", lambda _, e, may_ask: plans.append(make_plan(e, saves))
    )
    for flags in ((), ("--seed", "a")):
        command(capsys, "play", "spire", "--against", "Ann", *flags)
    assert [(plan.design.seeds, plan.casual) for plan in plans] == [((252,), True), ((10,), True)]


@pytest.mark.extended
def test_the_board_says_how_to_link_the_person_with_the_bots(capsys, store, ann):
    flags = ["-o", "acts=1", "-o", "luck=game", "--games", 1]
    command(capsys, "run", "spire", *seated(["random", "baseline"]), *flags)
    assert len(board(store)[0].groups) == 2
    assert command(capsys, *board(store)[0].to_link).status == 0
    assert len(board(store)[0].groups) == 1


@pytest.mark.slow
def test_a_model_stops_at_its_limit_resumes_and_is_never_told_the_seed(capsys, store, saves):
    seed = "39MS71YWBG8XR"
    add_run(store, seed)
    with Server() as server:
        define(saves, server, agent="monolithic")
        assert race(capsys, "--dry-run", "--json", players=["llm"]).json["calls"][0] > 0
        stopped = race(capsys, "--max-calls", 3, players=["llm"])
        assert stopped.status == 1 and games.game_count(store) == 1
        result = command(capsys, "resume", "--max-calls", 5000, "--json").json
    assert {row["player"] for row in result["standings"]} == {"Ann", "llm"}
    told = str(store.rows("SELECT * FROM messages"))
    assert "Neow" in told and seed not in told and str(games.get(store, 1).seed) not in told
    assert games.get(store, 2).unrated_because is None and verify(store).problems == []


def test_after_a_change_of_rules_it_goes_on_in_the_new_pool(capsys, store, saves, ann):
    tournaments.create(store, make_plan(Experiment("spire", ["random"], 2, against=["Ann"]), saves))
    store.db.execute("UPDATE pools SET rules_version = 0")
    add_run(store, "B", 4, ascension=5)
    assert command(capsys, "resume", 2, "--as-new").status == 0
    assert {name: row.games for name, row in board(store)[1].items()} == {"Ann": 2, "random": 2}
    assert seeds_raced(capsys) == ["A", NEGATIVE, "77"]
    assert board(store)[1]["Ann"].games == 3 and verify(store).problems == []


def test_a_report_repeats_it_whatever_is_imported_later(store, saves, tmp_path, ann):
    Arena(saves.folder).run("spire", ["random"], against=["Ann"], only="losses")
    add_run(store, "B", 4)
    stored, file = tournaments.get(store, 2), tmp_path / "again.toml"
    file.write_text(experiment_file(store, stored), encoding="utf-8")
    assert make_plan(read_experiment(file), saves).design == stored.design


@pytest.mark.parametrize(
    "change", ["seats SET raced_before = 1", "seats SET counted_before = 0", "ratings SET mu = 9"]
)
def test_verify_notices_a_run_that_is_miscounted(capsys, store, ann, change):
    race(capsys, players=["random"])
    store.db.execute(f"UPDATE {change}")
    assert verify(store).problems


@pytest.mark.extended
def test_the_review_sets_each_racer_beside_the_person(capsys, store):
    add_run(store, "A")
    race(capsys, players=["random", "baseline"])
    runs = run_comparison.of_players(store, games.get(store, 2), None).values()
    pairs = [(each.data["player"], each.data["other"]) for each in runs]
    assert pairs == [("random", "Ann"), ("baseline", "Ann"), ("Ann", "baseline")]
