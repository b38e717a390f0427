import shutil
import sqlite3
from contextlib import closing

import pytest

from rulesets import get_ruleset
from rulesets.errors import InputError
from tests.support.commands import FOUR, contents, run
from tests.support.scenes import left_game, stored
from tourney.core.updates import LegId
from tourney.planning.player_files import add_player, remove_player
from tourney.results.standings import tables as standings
from tourney.results.verify import verify
from tourney.store import Store, games, pools, results, tournaments
from tourney.store.connection import SCHEMA_VERSION
from tourney.store.journal import Decision, Journal
from tourney.store.migrations import MIGRATIONS
from tourney.util.saves import Saves


def leaderboard(store, **options):
    settled = get_ruleset("chefshat").settle_options(options)
    return standings.leaderboard(store, pools.find(store, "chefshat", settled))


def test_the_schema_version_counts_the_migrations(store):
    assert len(MIGRATIONS.applied(store.db)) == store.value("PRAGMA user_version") == SCHEMA_VERSION


def test_repeated_games_are_stored_and_count_in_their_tournament_but_not_in_the_pool(saves, store):
    first = run(saves, games=4)
    before = leaderboard(store)
    second = run(saves, games=4)
    assert leaderboard(store) == before
    assert [game.unrated_because is None for game in games.in_rated_order(store)] == [
        *[True] * 4,
        *[False] * 4,
    ]
    one, other = (standings.tournament_standings(store, each) for each in (first, second))
    assert one.rows == other.rows


def test_each_set_of_options_has_ratings_of_its_own(saves, store):
    run(saves, games=2, options={"variant": "GYM"})
    assert leaderboard(store, variant="gym", matches=5).games == 2
    assert leaderboard(store).rows == []


def test_a_changed_player_starts_a_new_row_and_the_old_one_stays(saves, store):
    for builtin in ("most-highest", "fewest-lowest"):
        add_player(saves, "mine", {"kind": "builtin", "player": builtin})
        run(saves, entrants=["mine"], games=4)
        remove_player(saves, "MINE")
    mine = [row for row in leaderboard(store).rows if row.player == "mine"]
    assert [row.games for row in mine] == [4, 4]
    assert len({row.label for row in mine}) == 2


def test_twin_bots_come_out_level_and_share_a_rank(saves, store):
    add_player(saves, "twin", {"kind": "builtin", "player": "larger-value"})
    tournament = run(saves, entrants=["larger-value", "twin", "random", "most-lowest"], games=48)
    first, second, third, _ = standings.tournament_standings(store, tournament).rows
    assert {first.player, second.player} == {"larger-value", "twin"}
    assert first.mean == pytest.approx(second.mean, abs=0.15)
    for name in "abcd":
        add_player(saves, name, {"kind": "builtin", "player": "random"})
    level = standings.tournament_standings(store, run(saves, entrants=list("abcd"), games=4))
    assert [(row.rank, row.mean) for row in level.rows] == [(1, 1.5)] * 4
    assert third.rank == 3


def test_a_game_whose_rating_fails_is_not_stored_at_all(saves, monkeypatch):
    def broken(*_):
        raise FloatingPointError

    monkeypatch.setattr(results, "rate_with_returning", broken)
    with pytest.raises(FloatingPointError):
        run(saves, games=1)
    assert not any(contents(saves))


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    saves = Saves(tmp_path_factory.mktemp("played"))
    run(saves, entrants=FOUR, games=3, options={"matches": 2})
    return saves.database


def altered(played, tmp_path, sql):
    copy = shutil.copy(played, tmp_path / "altered.db")
    with closing(sqlite3.connect(copy)) as connection:
        connection.executescript(sql)
    with Store(copy) as store:
        return verify(store)


OLDER = "UPDATE pools SET rules_version = 0"
ANOTHER_LOG = "(SELECT log FROM legs WHERE game_id = 2)"
INDEX_ASTRAY = """
    PRAGMA writable_schema = ON;
    UPDATE sqlite_master SET sql = replace(sql, '(player_id', '(score')
    WHERE name = 'seats_by_player'
"""


@pytest.mark.parametrize(
    ("sql", "problem"),
    [
        ("UPDATE seats SET score = score + 1 WHERE game_id = 2", "game 2: its scores"),
        ("UPDATE seats SET rank = 5 - rank WHERE game_id = 2", "game 2: its ranks"),
        ("UPDATE matches SET won = 1 WHERE game_id = 3", "game 3: its matches"),
        ("UPDATE games SET seed = 7 WHERE id = 1", "game 1: action"),
        ("UPDATE legs SET actions = 'nonsense' WHERE game_id = 1", "game 1: action 1"),
        ("UPDATE legs SET actions = '' WHERE game_id = 1", "game 1: its actions stop"),
        ("UPDATE legs SET log = x'00' WHERE game_id = 1", "game 1: its log"),
        ("UPDATE ratings SET mu = mu + 0.01 WHERE player_id = 2", "the rating of 'random'"),
        ("DELETE FROM ratings WHERE player_id = 2", "a player with rated games has no rating"),
        ("UPDATE rating_changes SET mu = 9 WHERE game_id = 2", "game 2: the rating change"),
        ("UPDATE tallies SET score = score + 1", "the totals in tallies"),
        ("UPDATE totals SET score_squared = 1 WHERE player_id = 2", "the totals in totals"),
        ("UPDATE totals SET seconds = 9 WHERE tournament_id = 0", "the totals in totals"),
        ("UPDATE totals SET known_cost = 0.5", "the totals in totals"),
        ("INSERT INTO fault_totals VALUES (1, 0, 1, 'late', 1, 1)", "the totals in fault_totals"),
        ("UPDATE meetings SET ahead = ahead + 1", "the totals in meetings"),
        ("DELETE FROM meetings WHERE rival_id = 4", "the totals in meetings"),
        ("DELETE FROM games WHERE id = 2", "game 3: the rating change"),
        ("DELETE FROM legs WHERE game_id = 2", "game 2: its scores"),
        (f"UPDATE legs SET log = {ANOTHER_LOG} WHERE game_id = 1", "game 1: its log"),
        ("UPDATE seats SET player_id = 5 - player_id WHERE game_id = 2", "game 2: the rating"),
        ("UPDATE games SET unrated_because = 'no' WHERE id = 3", "game 3: it is unrated, and"),
        (
            "INSERT INTO games VALUES (4, 1, 4, 1, 0, '', NULL, '', NULL, NULL)",
            "game 4: it has no seats",
        ),
        ("UPDATE ratings SET mu = 'high' WHERE player_id = 2", "the rating of 'random'"),
        ("UPDATE pools SET options = '{'", "game 1: it holds a value that makes no sense"),
        ("UPDATE pools SET ruleset = 'chess'", "game 1: it holds a value that makes no sense"),
        ("UPDATE matches SET details = '{'", "game 1: it holds a value that makes no sense"),
        (f"{OLDER}; UPDATE seats SET score = 99", "game 1: its scores are not the sums"),
        (f"{OLDER}; UPDATE legs SET log = substr(log, 1, 50)", "game 1: its log is damaged"),
        (f"{OLDER}; UPDATE matches SET won = 1", "the totals in totals"),
        (INDEX_ASTRAY, "the file is damaged"),
    ],
)
def test_verify_finds_what_was_altered(played, tmp_path, sql, problem):
    assert altered(played, tmp_path, sql).problems[0].startswith(problem)


def test_games_of_older_rules_are_not_checkable_and_no_problem(played, tmp_path):
    verdict = altered(played, tmp_path, OLDER)
    assert (verdict.proved, verdict.not_checkable, verdict.problems) == (0, 3, [])


@pytest.mark.parametrize(("seconds", "flushes"), [(0.001, 0), (2.0, 1)])
def test_a_decision_that_took_work_is_flushed_to_the_disk(saves, monkeypatch, seconds, flushes):
    tournament, flushed = run(saves, games=1), []
    monkeypatch.setattr("os.fsync", lambda file: flushed.append(file.name))
    with Store(saves.database) as store:
        Journal(store, LegId(tournament, 2, 0)).add(0, 0, Decision("pass", seconds, 0, [], []))
    assert flushed == [f"{saves.database.resolve()}-wal"] * flushes


def test_single_games_take_no_number_from_the_tournaments(saves, store):
    first_game, _ = left_game(saves, store)
    first, _ = stored(saves, store, played=0)
    second_game, _ = left_game(saves, store)
    second, _ = stored(saves, store, played=0)
    assert (first, second, second_game) == (1, 2, first_game + 1)
    with pytest.raises(InputError, match=r"there is no tournament 3; the latest is 2$"):
        tournaments.get(store, 3)
