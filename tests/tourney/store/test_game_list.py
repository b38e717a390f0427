from itertools import product

from tests.support.scenes import BOTS, stored
from tests.tourney.results.replay.stocking import race
from tourney.store import game_list, games
from tourney.store.game_list import RESULTS, Filter

FAULTY = (3, 1)  # a game and a seat


def fits(store, game, chosen):
    ranks = [seat.rank for seat in game.seats]
    is_race = len(ranks) == 2
    return chosen.tournament in (None, game.tournament_id) and any(
        {
            "any result": True,
            "first place": seat.rank == 1,
            "not first": seat.rank != 1,
            "last place": 1 != seat.rank == max(ranks),
            "drawn": seat.rank == 1 and ranks.count(1) > 1,
            "run won": is_race and games.matches(store, game.id)[at][0].won,
            "with faults": (game.id, at) == FAULTY,
            "unrated": game.unrated_because is not None,
        }[chosen.result]
        for at, seat in enumerate(game.seats)
        if chosen.player in (None, seat.player_id)
    )


def paged(store, chosen, older):
    ids, beyond = [], None
    while page := [game.id for game in game_list.page(store, chosen, 3, beyond, older)]:
        ids = ids + page if older else page + ids
        beyond = page[-1 if older else 0]
    return ids


def test_every_filter_pages_both_ways_through_exactly_its_games(saves, store):
    stored(saves, store, options={"matches": 2})
    stored(saves, store, [*BOTS[:2], "random", "random"], games=4)
    stored(saves, store, games=2, options={"matches": 2})
    race(saves, store)
    with store.writing() as connection:
        connection.execute("INSERT INTO faults VALUES (?, ?, 0, 'late', '', 1)", FAULTY)
    everything = list(games.in_rated_order(store))[::-1]
    players = [None, *[each["id"] for each in game_list.players(store)]]
    met = set()
    for fields in product([None, 1, 2], players, RESULTS):
        chosen = Filter(*fields)
        expected = [game.id for game in everything if fits(store, game, chosen)]
        assert paged(store, chosen, True) == expected == paged(store, chosen, False), chosen
        met.update([chosen.result] if expected else [])
    assert met == set(RESULTS)
