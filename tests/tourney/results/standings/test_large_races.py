"""A large race has no totals by pair, and its standings must be what those would have given."""

from itertools import combinations
from random import Random

import pytest

from tests.support.commands import command, seated
from tests.tourney.results.scripted import Game, begin, record, scripted
from tourney.results.standings.tables import Order, leaderboard, tournament_standings
from tourney.stats.intervals import BlockSums
from tourney.stats.strength import strengths
from tourney.store import integrity, pools, results

NAMES = [f"p{number:02}" for number in range(60)]


def race(seed, names, luck):
    return Game(seed, tuple(names), tuple(luck.randint(1, 9) + int(n[1:]) // 9 for n in names))


def by_hand(games, one, other):
    """Ahead, level, behind, and the sums of the lead."""
    leads = [
        (game.seed, score - its_score)
        for game in games
        for name, score in zip(game.names, game.scores, strict=True)
        if name == one
        for rival, its_score in zip(game.names, game.scores, strict=True)
        if rival == other
    ]
    blocks = [[lead for at, lead in leads if at == seed] for seed in dict(leads)]
    signs = [(lead > 0) - (lead < 0) for _, lead in leads]
    sums = BlockSums.of([(sum(each), len(each)) for each in blocks])
    return signs.count(1), signs.count(0), signs.count(-1), sums


def test_a_large_race_stores_nothing_by_pair_and_is_ranked_as_any_race(saves, store):
    luck = Random(1)
    games = [race(seed, NAMES, luck) for seed in range(6)]
    table = tournament_standings(store, scripted(saves, store, games, 4, "spire"))
    assert store.value("SELECT count(*) FROM meetings") == 0
    assert store.value("SELECT count(*) FROM tallies") == 6 * 60
    assert integrity.wrong_totals(store) == []
    assert (table.order, len(table.groups)) == (Order.MEAN, 1)
    assert leaderboard(store, pools.played(store)[0]).order is Order.RATING
    assert table.head_to_head(table.rows[0], table.rows[-1]).lead.excludes_zero
    assert len(list(table.pairs_json())) == 60 * 59


def test_beside_small_races_on_its_seeds_its_pairs_and_strengths_are_those_of_all_pairs(
    saves, store
):
    luck = Random(2)
    games = [race(seed, [*NAMES[:52], NAMES[0]], luck) for seed in range(3)]
    games += [race(seed, luck.sample(NAMES[:58], 9), luck) for seed in range(9) for _ in "abc"]
    games += [race(0, NAMES[58:], luck)]
    scripted(saves, store, games, 5, "spire")
    assert integrity.wrong_totals(store) == []
    table = leaderboard(store, pools.played(store)[0])
    assert table.order is Order.STRENGTH and [len(each) for each in table.groups] == [58, 2]
    rows, leads = sorted(table.groups[0], key=lambda row: row.player_id), {}
    for one, other in combinations(rows, 2):
        expected, pair = by_hand(games, one.player, other.player), (one.player_id, other.player_id)
        assert table.meetings.get(pair) == (expected if expected[3].matches else None)
        leads |= {pair: expected[3]} if expected[3].matches else {}
    matches = {row.player_id: row.matches for row in rows}
    fitted = strengths(list(matches), matches, leads, table.scale)
    assert [row.strength for row in rows] == pytest.approx(
        [fitted[row.player_id].value for row in rows], abs=1e-5
    )


def test_a_game_costs_no_more_to_store_for_the_other_tables_on_its_seed(saves, store):
    tournament, plan = begin(saves, store, NAMES)
    tables = [Game(1, NAMES[at : at + 4], (0, 1, 2, 3)) for at in (0, 0, *range(4, 57), 0)]
    steps = []
    for number, game in enumerate(tables, start=1):
        steps.append(0)
        with store.reading() as connection:
            connection.set_progress_handler(lambda: steps.append(steps.pop() + 1), 1)
        game = game._replace(names=game.names[number % 3 :] + game.names[: number % 3])
        results.add_games(store, tournament, [record(plan, number, game)])
    assert steps[-1] < 1.2 * steps[1]


@pytest.mark.extended
def test_a_large_race_is_played_and_verified(capsys):
    many = seated(["random"] * 50 + ["baseline"] * 2)
    found = command(capsys, "run", "spire", *many, "--games", 2, "-o", "acts=1", "--json").json
    assert [row["player"] for row in found["standings"]] == ["baseline", "random"]
    assert command(capsys, "verify").status == 0
