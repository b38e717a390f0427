import json
from collections import Counter

import pytest

from tests.support.commands import command
from tests.support.scenes import AWKWARD, stored
from tests.tourney.results.scripted import Game, scripted
from tourney.games.chefshat.study import habits
from tourney.planning.player_files import add_player, remove_player
from tourney.store import Store, games, pools, seats
from tourney.store.pools import Scope


def look(capsys, saves, *arguments):
    return command(capsys, *arguments, "--saves", saves.folder)


def test_a_chefs_hat_page_has_the_ratings_placings_and_discards_of_its_games(played, capsys):
    page = look(capsys, played, "leaderboard", "--tournament", 1, "-p", "RANDOM", "--json").json
    with Store(played.database) as store:
        own = [
            seat
            for game in games.in_rated_order(store, 1)
            for seat in game.seats
            if seat.name == "random"
        ]
        discards = habits.discards(store, own[0].player_id, 1)
    first_tenth = [each for each in discards if not each.slot]
    figures = page["figures"]
    assert figures["rating_history"]["y"] == [25, *(seat.after.mu for seat in own)]
    assert figures["rating"]["y"] == [0, *(seat.after.conservative for seat in own)]
    assert list(figures["placings"].values()) == [
        sum(seat.rank == rank for seat in own) for rank in (1, 2, 3, 4)
    ]
    assert {int(value): row[0] for value, row in figures["discards"].items() if row[0]} == {
        value: 100 * times / len(first_tenth)
        for value, times in Counter(each.value for each in first_tenth).items()
    }


def test_a_spire_page_has_the_floors_killers_and_hp_of_its_runs(played, capsys):
    figures = look(capsys, played, "leaderboard", "-p", "random", "--json").json["figures"]
    with Store(played.database) as store:
        rows = store.rows("SELECT details FROM matches WHERE details IS NOT NULL AND seat = 0")
    runs = [json.loads(row["details"]) for row in rows]
    assert sum(figures["floors_reached"]["y"][1:]) == 25 * sum(run["floor"] for run in runs)
    assert figures["killed_by"] == Counter(run["killed_by"] for run in runs)
    on_first = sorted(run["floors"][1]["hp"] for run in runs)
    assert figures["hp_by_floor"]["y"][1] == (on_first[1] + on_first[2]) / 2


@pytest.mark.parametrize(("tournament", "title"), [(1, "Discards"), (2, "Killed by")])
def test_pages_and_matrices_print_names_as_they_are(played, capsys, tournament, title):
    chosen = ("leaderboard", "--tournament", tournament)
    page = look(capsys, played, *chosen, "-p", AWKWARD).out
    assert page.startswith(AWKWARD) and f"\n{title}\n" in page and "┤" in page
    assert AWKWARD in look(capsys, played, *chosen, "-p", "random").out
    assert AWKWARD in look(capsys, played, *chosen, "--head-to-head").out


def test_the_matrix_is_read_by_rows(saves, store, capsys):
    scores = [(3, 2, 1, 0)] * 7 + [(3, 1, 2, 0), (3, 2, 2, 0), (3, 1, 2, 0)]
    scripted(saves, store, [Game(seed, "abcd", each) for seed, each in enumerate(scores)])
    lines = command(capsys, "leaderboard", "--tournament", 1, "--head-to-head").out.splitlines()
    assert lines[3].split() == ["2", "b", "▼0%", "·", "75%", "▲100%"]
    pairs = command(capsys, "leaderboard", "--head-to-head", "--json").json["head_to_head"]
    (met,) = [each for each in pairs if (each["player"], each["rival"]) == ("c", "b")]
    assert [met[key] for key in ("ahead", "level", "behind", "lead")] == [2, 1, 7, -0.5]


def test_a_long_history_is_thinned_evenly_and_ends_at_the_present(saves, store):
    scripted(saves, store, [Game(seed, "abcd", (3, 2, 1, 0)) for seed in range(10)])
    history = seats.rating_history(store, Scope(pools.played(store)[0]), 1, most=4)
    assert list(history) == [0, 3, 5, 8, 10]
    assert history[10].mu == store.value("SELECT mu FROM ratings WHERE player_id = 1")


def test_versions_of_a_name_are_told_apart(saves, store, capsys):
    for builtin in ("most-highest", "fewest-lowest"):
        add_player(saves, "mine", {"kind": "builtin", "player": builtin})
        stored(saves, store, ["mine"], games=2)
        remove_player(saves, "mine")
    label = f"mine #{store.value('SELECT fingerprint FROM players WHERE id = 1')[:6]}"
    refused = command(capsys, "leaderboard", "-p", "mine")
    assert refused.status == 2 and label in refused.err
    assert command(capsys, "leaderboard", "-p", label, "--json").json["games"] == 2
    for name, ids in (("Mine", [1, 2, 3, 4]), (label, [1, 2])):
        assert [each["id"] for each in command(capsys, "games", "-p", name, "--json").json] == ids


def test_games_are_chosen_by_player_and_result(played, capsys):
    every = look(capsys, played, "games", "--tournament", 1, "--json").json
    last = [
        each for each in every if each["ranks"][each["seats"].index("random")] == max(each["ranks"])
    ]
    assert 0 < len(last) < len(every)
    for result in ("last-place", "Last place"):
        chosen = ("--tournament", 1, "-p", "random", "--result", result, "--json")
        assert look(capsys, played, "games", *chosen).json == last


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("games", "-p", "randum"), "the nearest is 'random'"),
        (("games", "--result", "last-place"), "name it with -p"),
        (("games", "--result", "draw"), "the nearest is 'drawn'"),
        (("leaderboard", "-p", "larger-value"), "unknown player in these standings"),
    ],
)
def test_a_wrong_choice_is_explained(played, capsys, arguments, cause):
    outcome = look(capsys, played, *arguments)
    assert (outcome.status, outcome.out) == (2, "") and cause in outcome.err
