import pytest

from tests.support.careers import played_by
from tests.support.commands import command
from tests.support.run_files import run_file, write_runs
from tests.support.scenes import left_game, stored
from tourney.core.schedule import fixtures
from tourney.planning.experiment import Experiment, make_plan
from tourney.results.career.base import career_of
from tourney.results.career.levels import level_won, quick_game
from tourney.results.career.summary import summary
from tourney.results.replay.recording import frames_of
from tourney.store import fair_play, games, people, tournaments

pytestmark = pytest.mark.extended
RANDOM = ["random"] * 3


def rows(page, title):
    return next(each.table.rows for each in page.panels if each.title == title)


def test_wins_streaks_and_help_are_counted_from_the_games(saves, store):
    for seed, (wins, hint) in enumerate([(1, 0), (1, 1), (1, 0), (0, 1), (1, 0)]):
        like, rivals = ("larger-value", RANDOM) if wins else ("random", ["larger-value"] * 3)
        played_by(saves, store, "chefshat", like, rivals, seed, hint=hint)
    played_by(saves, store, "chefshat", "random", RANDOM, 9, name="Bo")
    stored(saves, store, games=1)
    left_game(saves, store)

    page = summary(store, "ADA", "chefshat")
    assert page.sentences[0].startswith("You have won 4 of 5 games (80%).")
    assert page.sentences[-1].startswith("2 games had a hint or an undo")
    assert rows(page, "Bests")[:2] == [["Wins in a row now", "1"], ["Most wins in a row", "3*"]]
    assert rows(page, "Wins by level") == [
        ["middle", "0 of 1", "0%", ""],
        ["other tables", "4 of 4", "100%", "1*"],
    ]
    hats = sum(match.won for game in range(1, 6) for match in own_matches(store, game))
    assert rows(page, "How your matches ended")[0] == ["Chef", str(hats), f"{hats / 25:.0%}"]
    assert [each.game.game_id for each in page.history] == [5, 4, 3, 2, 1]
    assert summary(store, "Ada", "spire").sentences == ["You have not finished a run yet."]
    assert people.names(store) == ["Ada", "Bo"]


def own_matches(store, game):
    seat = [each.is_person for each in games.get(store, game).seats].index(True)
    return games.matches(store, game)[seat]


def test_runs_are_grouped_by_character_and_tell_their_deck_picks_and_killer(saves, store):
    played_by(saves, store, "spire", "baseline", ["random"], 1, acts=1, ascension=1)
    played_by(saves, store, "spire", "random", ["baseline"], 2, acts=1, character="silent")
    won, lost = (own_matches(store, game)[0].details for game in (1, 2))

    page = summary(store, "Ada", "spire")
    assert rows(page, "Wins by character") == [
        ["Ironclad", "1 of 1", "100%", ""],
        ["Silent", "0 of 1", "0%", ""],
    ]
    assert rows(page, "Wins by Ascension")[0][0] == "Ironclad A1, 1 act"
    assert rows(page, "What killed you") == [[lost["killed_by"], "1", "100%"]]
    assert ["Highest floor", "17"] in rows(page, "Bests")
    kept = [row[0] for row in rows(page, "Cards that you pick and keep")]
    assert kept and not {"Strike", "Defend", "Bash"} & set(kept)
    frames = frames_of(store, games.get(store, 1), 0)
    account = dict(career_of("spire").account(page.history[1].game, frames))
    assert "Bash" in account[f"Final deck of {len(won['deck'])}"]
    assert "Burning Blood" in account["Relics"] and ": took " in account["Your picks, by floor"]


def test_an_imported_run_counts_once_however_often_it_is_raced(saves, store, capsys, tmp_path):
    write_runs(tmp_path / "runs", run_file(1, floors=6))
    for words in (
        ["import", tmp_path / "runs", "--name", "Ada"],
        ["run", "spire", "-p", "random", "--against", "Ada"],
    ):
        assert command(capsys, *words, "--saves", saves.folder).status == 0
    (entry,) = summary(store, "Ada", "spire").history
    assert entry.game.is_imported and games.game_count(store) == 2
    account = dict(career_of("spire").account(entry.game, frames_of(store, games.get(store, 1), 0)))
    assert "Burning Blood" in account["Relics"] and account["Your picks, by floor"]


def test_the_history_does_not_tell_of_a_seed_that_someone_has_yet_to_finish(saves, store):
    played_by(saves, store, "spire", "random", [], 2)
    assert "killed by" in summary(store, "Ada", "spire").history[0].outcome
    plan = make_plan(Experiment("spire", ["human:Bo"], 1, 2, casual=True), saves)
    fair_play.reserve(store, tournaments.create(store, plan), fixtures(plan))
    assert "killed by" not in summary(store, "Ada", "spire").history[0].outcome


def test_the_quick_table_goes_up_with_wins_and_down_with_losses(saves, store):
    def rival():
        return quick_game(store, "Ada", "chefshat").entrants[1]

    met = [rival()]
    for seed, like in enumerate(["larger-value", "champion"]):
        played_by(saves, store, "chefshat", like, [rival()] * 3, seed)
        met.append(rival())
    assert met == ["apprentice", "larger-value", "champion"]
    assert quick_game(store, "Bo", "chefshat").entrants == ["human:Bo", *["apprentice"] * 3]
    for seed in range(2, 8):
        played_by(saves, store, "chefshat", "random", [rival()] * 3, seed)
    assert rival() != "champion"


def test_the_quick_run_is_one_ascension_above_the_characters_best_full_win(saves, store):
    def options():
        return quick_game(store, "Ada", "spire").options

    played_by(saves, store, "spire", "random", [], 1, ascension=4)
    played_by(saves, store, "spire", "random", [], 2, ascension=9, acts=1)
    assert options() == {"character": "ironclad", "ascension": 0}
    with store.writing() as connection:
        connection.execute("UPDATE matches SET won = 1")
    assert options() == {"character": "ironclad", "ascension": 5}
    played_by(saves, store, "spire", "random", [], 3, character="defect", luck="game")
    assert options()["character"] == "ironclad"
    played_by(saves, store, "spire", "random", [], 4, character="silent")
    assert options() == {"character": "silent", "ascension": 0}


def test_only_beating_the_spire_earns_the_next_ascension(saves, store):
    won = played_by(saves, store, "spire", "baseline", ["random"], 1, acts=1, ascension=1)
    level = level_won(store, *won)
    assert level.title == "Ascension 2" and level.options == {**won[0].options, "ascension": 2}
    ahead_but_dead = played_by(saves, store, "spire", "baseline", ["random"], 1, ascension=20)
    assert games.get(store, 2).seats[0].rank == 1 and level_won(store, *ahead_but_dead) is None
    assert career_of("spire").after_a_win({"ascension": 20}, []) is None


@pytest.mark.parametrize(
    ("rivals", "offered"),
    [
        (RANDOM, "middle level"),
        (["apprentice", "champion", "champion"], "middle level"),
        (["larger-value"] * 3, "hard level"),
        (["champion"] * 3, None),
        (["search", "random", "random"], None),
    ],
)
def test_a_win_at_a_table_offers_the_level_above_its_weakest_rival(rivals, offered):
    level = career_of("chefshat").after_a_win({}, rivals)
    assert (level and level.title) == offered


@pytest.mark.usefixtures("tricks")
def test_a_game_with_only_rules_has_a_profile(saves, store):
    _, game = played_by(saves, store, "tricks", "random", ["random"], 1)
    own = next(each for each in games.get(store, game).seats if each.is_person)
    (entry,) = summary(store, "Ada", "tricks").history
    assert entry.is_win == (own.rank == 1) and entry.outcome.endswith(f" {own.score}")
