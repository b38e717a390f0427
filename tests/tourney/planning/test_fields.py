"""Gauntlets, caps on tables, and the experiment files that reproduce them."""

from collections import Counter
from itertools import combinations, islice

import pytest
import tomlkit

from players.trained.shipped import shipped_file
from rulesets.rng import Rng
from tests.support.commands import FOUR, command, seated
from tests.support.scenes import play, stored
from tourney.core.schedule import fixtures
from tourney.core.table_choice import choose_tables
from tourney.planning.experiment import Experiment, make_plan
from tourney.planning.experiment_files import read_experiment, rerun_keys
from tourney.planning.player_files import add_player, remove_player
from tourney.planning.resuming import restore_plan
from tourney.stats.strength import linked_groups
from tourney.store import tournaments

pytestmark = pytest.mark.usefixtures("no_processes")

SIX = [*FOUR, "most-highest", "fewest-lowest"]


def lineups(plan):
    return [(each.seed, [player.identity for player in each.entrants]) for each in fixtures(plan)]


@pytest.mark.parametrize(
    "players, seats, count",
    [
        *[(5, 4, 2), (6, 4, 14), (9, 3, 12), (13, 4, 13), (12, 4, 400), (20, 4, 95), (40, 4, 10)],
        *[(51, 4, 102), (51, 2, 1000), (500, 4, 125)],
    ],
)
def test_under_a_cap_all_play_and_meet_about_equally_often(players, seats, count):
    tables = choose_tables(players, seats, count, Rng(1))
    assert len(set(tables)) == count and {len(set(table)) for table in tables} == {seats}
    sittings = Counter(player for table in tables for player in table)
    assert len(sittings) == players and max(sittings.values()) - min(sittings.values()) <= 1
    met = Counter(pair for table in tables for pair in combinations(table, 2))
    meetings = [met[pair] for pair in combinations(range(players), 2)]
    assert max(meetings) - min(meetings) <= 2


def test_a_small_field_gets_the_tables_that_the_first_release_chose():
    assert choose_tables(9, 4, 3, Rng(1)) == [(0, 1, 5, 8), (0, 3, 4, 6), (1, 2, 3, 7)]


@pytest.mark.parametrize("players, count", [(52, 17), (100, 33), (101, 40), (500, 167)])
def test_a_large_field_is_linked_by_the_fewest_tables_that_can(players, count):
    tables = choose_tables(players, 4, count, Rng(2))
    pairs = [pair for table in tables for pair in combinations(table, 2)]
    assert len(set(tables)) == count and len(linked_groups(range(players), pairs)) == 1


@pytest.mark.extended
@pytest.mark.parametrize("players", [51, 499, 500])
def test_with_no_flags_a_large_field_plays_eight_tables_each_and_is_told_so(capsys, saves, players):
    groups = make_plan(Experiment("chefshat", ["random"] * players), saves).design.groups
    assert Counter(each for table in groups for each in table) == dict.fromkeys(range(players), 8)
    said = command(capsys, "run", "chefshat", "--dry-run", *seated(["random"] * players))
    assert f"{2 * players:,} tables × 24 = {48 * players:,} games. Each sits at 8 of" in said.err


def test_a_newcomer_meets_all_of_a_large_field_and_too_few_tables_are_pointed_out(capsys, saves):
    design = make_plan(Experiment("chefshat", ["search"], against=["random"] * 99), saves).design
    assert sorted(each for group in design.groups for each in group) == list(range(1, 100))
    apart = command(
        capsys, "run", "chefshat", "--dry-run", "--tables", 25, *seated(["random"] * 100)
    )
    assert "separate groups, as it takes 33 tables" in apart.err


def test_a_capped_gauntlet_resumes_at_the_tables_that_it_began_with(capsys, saves, store):
    more = {"games": 4, "played": 3, "against": SIX[1:], "tables": 3}
    tournament, plan = stored(saves, store, ["larger-value"], **more)
    assert command(capsys, "resume", "--json").json["games"] == 12
    seats = [game["seats"] for game in command(capsys, "games", "--json").json]
    assert seats == [[each.name for each in fixture.entrants] for fixture in fixtures(plan)]
    assert all(each.count("larger-value") == 1 for each in seats)
    assert tournaments.get(store, tournament).design.name == "gauntlet"
    assert command(capsys, "verify").status == 0


def test_each_newcomer_meets_every_three_of_the_field_and_no_other_newcomer(saves):
    plan = make_plan(Experiment("chefshat", SIX[:2], 4, against=SIX[2:]), saves)
    tables = Counter(frozenset(each.name for each in game.entrants) for game in fixtures(plan))
    expected = {frozenset([new, *three]) for new in SIX[:2] for three in combinations(SIX[2:], 3)}
    assert tables == dict.fromkeys(expected, 4) and plan.total_games == 32
    assert [plan.design.share_of_games(position) for position in (0, 2)] == [1 / 2, 3 / 4]


def test_a_stored_field_plays_as_it_was_under_its_options_without_the_newcomers_old_self(
    capsys, saves, store
):
    for name, player in [("mine", "random"), ("old", "fewest-lowest")]:
        add_player(saves, name, {"kind": "builtin", "player": player})
    first, plan = stored(saves, store, ["mine", "old", "human:Ada", *FOUR[:2]], games=4, played=0)
    play(store, first, islice((each for each in fixtures(plan) if not each.has_person), 4))
    for name in ("mine", "old"):
        remove_player(saves, name)
    add_player(saves, "mine", {"kind": "builtin", "player": "most-highest"})
    gauntlet = ["run", "chefshat", "-p", "mine", "--against-tournament", first, "--games", 4]
    found = command(capsys, *gauntlet, "--json").json
    assert (found["games"], found["options"]) == (4, plan.options)
    before = {each.name: each.fingerprint for each in plan.entrants}
    same = {
        row["player"]: row["fingerprint"] == before[row["player"]] for row in found["standings"]
    }
    assert same == {"mine": False, "old": True, "larger-value": True, "random": True}
    assert len(restore_plan(tournaments.get(store, found["tournament"])).entrants) == 4
    assert "other options" in command(capsys, *gauntlet, "-o", "matches=2").err
    assert "other rules" in command(capsys, "run", "spire", "-p", "random", *gauntlet[4:]).err


@pytest.mark.parametrize(
    "experiment",
    [
        Experiment("chefshat", ["mine", "human:Ada", "human"], 4, seating="rotate"),
        Experiment("chefshat", ["mine", *SIX], 4, tables=7, options={"target": 15}),
        Experiment("chefshat", ["mine", *SIX * 9], 1),
        Experiment("chefshat", ["mine"], 4, against=["search"]),
        Experiment("chefshat", ["mine", "random"], compare=True, margin=0.5, max_games=50),
        Experiment("spire", ["mine"], 3, against=["baseline"]),
        Experiment("spire", ["mine", str(shipped_file("spire", "champion"))], 3),
        Experiment("spire", ["mine", "baseline"], compare=True, max_games=5),
    ],
)
def test_the_rerun_keys_of_a_stored_plan_give_it_again(saves, store, tmp_path, experiment):
    add_player(saves, "mine", {"kind": "builtin", "player": "random"})
    plan = make_plan(experiment, saves)
    restored = restore_plan(tournaments.get(store, tournaments.create(store, plan)))
    remove_player(saves, "mine")
    file = tmp_path / "again.toml"
    file.write_text(tomlkit.dumps(rerun_keys(restored)))
    again = make_plan(read_experiment(file), saves)
    assert (again.options, again.design) == (plan.options, plan.design)
    assert again.entrants == plan.entrants
    assert lineups(again) == lineups(plan)


def test_a_large_round_robin_says_its_size_and_points_to_the_cap(capsys):
    forty = ["run", "chefshat", "--dry-run", *seated(["random"] * 40)]
    assert command(capsys, *forty).err == (
        "40 entrants make 91,390 tables × 24 = 2,193,360 games."
        " With --tables 390 it would be 9,360.\n"
    )
    assert not command(capsys, *forty, "--tables", 10).err


@pytest.mark.parametrize(
    "keys, cause",
    [
        ({"tables": 1}, "at least 2 to seat all 6"),
        ({"tables": 0}, "tables must be at least 1"),
        ({"ruleset": "spire", "entrants": ["random"], "tables": 2}, "no tables"),
        ({"against": [1]}, "against must be names in quotes"),
        ({"against_tournament": 9}, "there is no tournament 9"),
        ({"margin": 0.2}, "add compare = true"),
        ({"compare": True}, "two entrants, not 6"),
        ({"compare": True, "games": 100}, "max_games"),
    ],
)
def test_a_bad_file_names_its_cause_and_writes_nothing(capsys, saves, tmp_path, keys, cause):
    file = tmp_path / "bad.toml"
    file.write_text(tomlkit.dumps({"ruleset": "chefshat", "entrants": SIX} | keys))
    outcome = command(capsys, "run", file)
    assert (outcome.status, saves.database.exists()) == (2, False)
    assert cause in outcome.err and "bad.toml" in outcome.err
