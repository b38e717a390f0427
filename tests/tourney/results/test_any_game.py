"""Results follow a game's own number of seats and range of scores."""

from random import Random

import pytest
from scipy import stats

from players.base import FaultError, Player
from players.entrant import Definition
from rulesets import get_ruleset
from rulesets.game import MatchResult, Scoring, SeatResult
from tests.support.commands import command
from tourney.core import referee
from tourney.core.record import GameRecord, LegRecord, SeatRecord, forfeit
from tourney.core.schedule import fixtures
from tourney.planning.experiment import Experiment, make_plan
from tourney.results.comparison import read_comparison
from tourney.results.standings.tables import Order, tournament_standings
from tourney.results.standings.wording import interval_of
from tourney.results.verify import verify
from tourney.stats.intervals import BlockSums, Scale
from tourney.stats.means import mean_score
from tourney.stats.sequential import Verdict
from tourney.store import results, tournaments
from tourney.tui.widgets.standings import table_lines

SPAN = 4
# A player's score is the least one, and a point for each of four tries that has this chance.
CHANCES = {"a": 0.8, "b": 0.5, "c": 0.3, "d": 0.1, "e": 0.6}
BOTS = [Definition(name, {"kind": "builtin", "player": "random"}) for name in CHANCES]


@pytest.fixture
def made_up(tricks, saves, store, monkeypatch):
    """Store a tournament of made-up scores, as if the third game had those seats and scores."""

    def play(seats, least, names, games=None, **design):
        rules, luck = get_ruleset("tricks"), Random(1)
        monkeypatch.setattr(rules, "seats", seats)
        monkeypatch.setattr(rules, "score_range", lambda options: (least, least + SPAN))

        def seat(name):
            score = least + sum(luck.random() < CHANCES[name] for _ in range(SPAN))
            return SeatRecord(
                SeatResult(score, (score,), (MatchResult(score, False),)), 1, 0, (), ()
            )

        def leg_record(leg):
            return LegRecord("", b"", [seat(each.name) for each in leg.entrants])

        plan = make_plan(
            Experiment("tricks", list(names), games, 1, definitions=BOTS, **design), saves
        )
        tournament = tournaments.create(store, plan)
        played = [GameRecord(each, list(map(leg_record, each.legs))) for each in fixtures(plan)]
        results.add_games(store, tournament, played)
        return tournament

    return play


@pytest.mark.parametrize("least", [-9, 100])
@pytest.mark.parametrize("seats", [1, 2, 3, 5])
def test_moving_the_range_moves_the_means_and_leaves_the_leads(made_up, store, seats, least):
    plain = tournament_standings(store, made_up(seats, 0, "abcde", 12 * seats))
    pairs = list(plain.pairs_json())
    moved = tournament_standings(store, made_up(seats, least, "abcde", 12 * seats))
    assert list(moved.pairs_json()) == pairs
    for row, before in zip(moved.rows, plain.rows, strict=True):
        assert row.score == pytest.approx([least + each for each in before.score])
        assert least <= row.score.low < row.mean < row.score.high <= least + SPAN


@pytest.mark.parametrize("seats", [2, 3])
def test_strength_does_not_depend_on_where_the_range_begins(made_up, store, seats):
    def strengths(least):
        gauntlet = made_up(seats, least, "ae", 12, against=list("bcd"))
        table = tournament_standings(store, gauntlet)
        assert table.order is Order.STRENGTH
        return {row.player: row.strength for row in table.rows}

    found = strengths(0)
    assert (max(found, key=found.get), min(found, key=found.get)) == ("a", "d")
    assert strengths(-4) == strengths(100) == found


def test_two_seats_give_about_the_t_interval_over_seeds(made_up, store):
    table = tournament_standings(store, made_up(2, -2, "be", 400))
    row = table.find("b")
    rows = store.rows(
        "SELECT avg(score) AS mean FROM games JOIN seats ON game_id = id"
        " WHERE player_id = ? GROUP BY seed",
        [row.player_id],
    )
    expected = stats.ttest_1samp([each["mean"] for each in rows], 0).confidence_interval()
    assert (row.score.low, row.score.high) == pytest.approx(expected, abs=0.002)
    assert interval_of(table, row) == f"{row.score.low:.2f} to {row.score.high:.2f}"


@pytest.mark.parametrize("least", [-9, 100])
@pytest.mark.parametrize("seats, field", [(1, ""), (2, ""), (2, "b"), (3, "b"), (3, "bc")])
def test_a_comparisons_interval_holds_its_difference(made_up, store, seats, field, least):
    played = made_up(seats, least, "ad", against=list(field), compare=True, max_games=48)
    found = read_comparison(store, tournaments.get(store, played))
    difference, low, high = found.difference
    assert found.verdict is Verdict.BETTER
    assert 0 < low < min(difference, 2.8) and max(difference, 2.8) < high <= SPAN


@pytest.mark.parametrize("least", [-9, 100])
def test_the_bars_of_means_begin_at_the_least_score(made_up, store, least):
    table = tournament_standings(store, made_up(2, least, "ad", 24))
    headings, first, second = (line.plain for line in table_lines(table, 100))
    assert f" {least} " in headings
    assert first.index("●") - second.index("●") > 10


def test_ten_straight_wins_give_wilsons_interval(tricks):
    sums = BlockSums.of([(2, 2)] * 5)
    _, low, high = mean_score(sums, [], 2, Scale.of(get_ruleset("tricks"), {}))
    shares = stats.binomtest(10, 10).proportion_ci(method="wilson")
    assert (low, high) == pytest.approx([2 * share - 1 for share in shares])


def test_a_forfeit_gets_the_least_score_in_each_match():
    played = SeatResult(23, (23,), (MatchResult(11, False), MatchResult(12, True)))
    assert forfeit(played, Scoring("points", 10, 30, 1, 1)) == (
        20,
        (),
        (MatchResult(10, False),) * 2,
    )


class Silent(Player):
    def choose(self, view, actions):
        raise FaultError("late", "no answer")


def test_a_silent_player_loses_every_game_at_the_least_score(
    tricks, saves, store, monkeypatch, capsys
):
    make = referee.make_player
    monkeypatch.setattr(
        referee,
        "make_player",
        lambda entrant, ruleset: Silent() if entrant.name == "a" else make(entrant, ruleset),
    )
    plan = make_plan(Experiment("tricks", ["a", "b"], 12, 1, definitions=BOTS), saves)
    played = [GameRecord(each, [referee.Referee(*each.legs).play()]) for each in fixtures(plan)]
    tournament = tournaments.create(store, plan)
    results.add_games(store, tournament, played)
    last = tournament_standings(store, tournament).rows[-1]
    assert (last.player, last.mean, last.forfeits) == ("a", -1, 12)
    assert verify(store).problems == []
    assert "a score of -1." in " ".join(command(capsys, "leaderboard").out.split())
    assert "a forfeits and scores -1," in command(capsys, "replay", 1, "--text").out
