"""The `chefshat` suite, and above all that its item score is unbiased."""

from collections import Counter
from dataclasses import replace
from itertools import permutations
from statistics import fmean, stdev

import numpy as np
import pytest

from players.base import Seat
from players.chefshat import BUILTINS
from rulesets.chefshat.cards import JOKER, POINTS_BY_PLACE, SEATS
from rulesets.chefshat.moves import PASS
from rulesets.chefshat.view import PLAY
from rulesets.errors import InputError
from rulesets.game import MatchResult
from rulesets.rng import Rng
from tourney.core.start import RESIGN, Start, open_game
from tourney.games.chefshat.suite import design as hat_design
from tourney.games.chefshat.suite.design import FIELD, skill_gains
from tourney.games.chefshat.suite.luck import decisions_in, luck_of
from tourney.games.chefshat.suite.playouts import mean_points
from tourney.games.chefshat.suite.preferences import RULES, VALUES, counts_by_seat, preference_of
from tourney.results.bench import files
from tourney.results.bench.design import design_of, item_score, play_item
from tourney.results.bench.scoring import refuse_if_changed

DESIGN = design_of("chefshat")
OPTIONS = DESIGN.options({})
ORDERS = list(permutations(range(SEATS)))
UNCHANGED = np.zeros((SEATS, VALUES, 1), int)


def start_of(seed, rivals=FIELD):
    """The seeds go through first matches and all roles, in all seats."""
    position = {"past_orders": [list(ORDERS[seed % 23])]} if seed % 5 else None
    seat = seed % SEATS
    return Start("chefshat", OPTIONS, seed, (), position, "match", seat, rivals=tuple(rivals))


def table(start, name):
    names = list(start.rivals)
    names.insert(start.seat, name)
    players = [BUILTINS[each].make() for each in names]
    for at, player in enumerate(players):
        player.start(Seat(at, "chefshat", OPTIONS, Rng(start.seed)))
    return names, players


def next_move(game, players):
    if len(game.actions) == 1:
        return game.actions[0]
    return players[game.seat].choose(game.view(game.seat), game.actions)


def play_on(game, players):
    moves = []
    while not game.over:
        moves.append(next_move(game, players))
        game.apply(moves[-1])
    return moves


def after(start, steps):
    game, (_, players) = open_game(start), table(start, "random")
    while steps and not game.over:
        game.apply(next_move(game, players))
        steps -= 1
    return game


def drawn_deals(start, deals):
    """For each decision of a random player: the moves before it, and the deals that score it."""
    game, (names, players) = open_game(start), table(start, "random")
    rivals = {at: preference_of(name) for at, name in enumerate(names) if at != start.seat}
    moves, choices = [], []
    while not game.over:
        if game.phase == PLAY and game.seat == start.seat and len(game.actions) > 1:
            choices.append(moves.copy())
        moves.append(next_move(game, players))
        game.apply(moves[-1])
    found = decisions_in(open_game(start), [each.text for each in moves], rivals, deals)
    drawn = [counts_by_seat(game.dealt) + each.changes.transpose(2, 0, 1) for each in found]
    return list(zip(choices, drawn, strict=True))


def repeats(start, dealt, moves):
    """Whether the real rivals make those moves again with other cards, by the engine."""
    game, (_, players) = open_game(start), table(start, "random")
    hands = [tuple(np.repeat(range(VALUES), each).tolist()) for each in dealt]
    game.match -= 1
    game.begin_match(hands, game.dealt_golden, 0)
    game.offer_actions()
    for move in moves:
        if game.seat != start.seat and next_move(game, players) is not move:
            return False
        game.apply(move)
    return True


@pytest.mark.parametrize("name", RULES)
def test_play_outs_end_as_the_engine_does_from_any_point(name):
    for seed in range(8):
        start = start_of(seed, (name, *FIELD[1:]))
        names, players = table(start, name)
        points = (0, 1, 2, 3, 4, 9, 14, 23, 32, 41, 50, 300)
        games = [after(start, steps) for steps in points]
        games = [each for each in games if each.phase == PLAY or each.over]
        seated = [preference_of(each) for each in names]
        found = mean_points([(each, UNCHANGED) for each in games], start.seat, seated)
        for game in games:
            play_on(game, players)
        assert found == [POINTS_BY_PLACE[each.finished.index(start.seat)] for each in games]


def test_the_rivals_would_have_played_alike_on_every_deal_that_is_drawn():
    for start in map(start_of, range(15)):
        real, decisions = counts_by_seat(open_game(start).dealt), drawn_deals(start, 2)
        assert (decisions[0][1] != real).any()
        for moves, deals in decisions:
            assert (deals[:, start.seat] == real[start.seat]).all()
            assert all(repeats(start, each, moves) for each in deals)


@pytest.mark.slow
def test_deals_are_drawn_with_the_odds_of_shuffling_until_one_fits():
    start, rng = start_of(10), Rng(1)
    game = open_game(start)
    moves, drawn = drawn_deals(start, 4000)[0]
    assert moves
    dealt, others = counts_by_seat(game.dealt), [each for each in range(SEATS) if each != 2]

    def is_kept(seat, card):
        return card == JOKER or (seat, card) == (game.dealt_golden, 11)

    cards = [card for seat in others for card in game.dealt[seat] if not is_kept(seat, card)]
    fitting = []
    while len(fitting) < 400:
        rng.shuffle(cards)
        hands, left = list(game.dealt), iter(cards)
        for seat in others:
            hands[seat] = [each if is_kept(seat, each) else next(left) for each in hands[seat]]
        counts = counts_by_seat(hands)
        is_golden_kept = counts[game.dealt_golden, 11] == dealt[game.dealt_golden, 11]
        if is_golden_kept and repeats(start, counts, moves):
            fitting.append(counts)
    error = drawn.std(axis=0) / len(fitting) ** 0.5
    assert (abs(np.mean(fitting, axis=0) - drawn.mean(axis=0)) <= 4 * error).all()
    assert np.std(fitting, axis=0).sum() == pytest.approx(drawn.std(axis=0).sum(), rel=0.03)


@pytest.mark.parametrize(
    ("name", "matches"),
    [
        pytest.param("most-lowest", 200, marks=pytest.mark.extended),
        *[
            pytest.param(name, 1500, marks=pytest.mark.slow)
            for name in ("random", "apprentice", "champion")
        ],
    ],
)
def test_luck_is_zero_on_average_even_from_two_deals(name, matches):
    """It would show a bias of about 0.1 points in 200 matches, and of 0.03 in 1,500."""
    luck = []
    for start in map(start_of, range(matches)):
        moves = play_on(open_game(start), table(start, name)[1])
        luck.append(luck_of(start, [each.text for each in moves], deals=2))
    assert stdev(luck) > 0.2
    assert abs(fmean(luck)) < 3 * stdev(luck) / matches**0.5


def test_the_item_score_varies_less_than_the_points():
    played = [play_item(start_of(seed), "matches", "larger-value") for seed in range(30)]
    points = [each.matches[0].score for each in played]
    assert stdev(map(item_score, played)) < 0.85 * stdev(points)


def test_a_forfeit_loses_its_points():
    played = play_item(start_of(1), "matches", "champion")
    points = played.matches[0].score
    forfeited = played._replace(matches=(MatchResult(0, False),), forfeited=True)
    assert points > 0
    assert DESIGN.score(forfeited) == pytest.approx(DESIGN.score(played) - points)


def test_resigning_has_the_luck_of_the_moves_that_follow():
    start = start_of(0)
    game, (_, players) = open_game(start), table(start, "random")
    before = []
    while game.seat != start.seat:
        before.append(next_move(game, players))
        game.apply(before[-1])
    game.resign()
    later = play_on(game, players)
    assert PASS in later
    texts = [each.text for each in before + later]
    resigned = [*texts[: len(before)], RESIGN, *texts[len(before) :]]
    assert luck_of(start, resigned) == luck_of(start, texts)


def test_a_hand_is_chosen_without_a_look_at_the_rivals_cards(monkeypatch):
    def with_rivals_swapped(start, logging):
        game = open_game(start, logging=logging)
        game.hands[2:] = game.hands[:1:-1]
        game.dealt = tuple(game.hands)
        return game

    starts = [start_of(4)._replace(seed=seed) for seed in range(3)]
    gains = skill_gains(starts, 4, Rng(1))
    monkeypatch.setattr(hat_design, "open_game", with_rivals_swapped)
    assert skill_gains(starts, 4, Rng(1)) == gains
    assert min(gains) > 0


@pytest.mark.parametrize("options", [{"variant": "gym"}, {"matches": 1}, {"target": 15}])
def test_a_suite_has_only_the_usual_options(options):
    with pytest.raises(InputError, match="by the rulebook"):
        DESIGN.options(options)


def test_the_shipped_suite_still_gives_its_stored_results():
    suite = files.read(DESIGN.shipped)
    refuse_if_changed(suite)
    for item in suite.items[:10]:
        assert item_score(play_item(item.start, item.section, "random")) == item.random
        played = play_item(item.start, item.section, suite.reference_today)
        assert item_score(played) == item.reference
    assert suite.reference_today == "veteran"
    assert replace(suite, fingerprints={"champion": "0"}).reference_today == "an earlier champion"
    kinds = Counter(each.start.name for each in suite.items[: suite.default_size])
    assert len(kinds) == 1 + SEATS


@pytest.mark.extended
def test_a_proposed_hand_rewards_skill_more_than_most():
    chosen = [DESIGN.propose(OPTIONS, seed)[0].start for seed in range(4)]
    gains = [skill_gains([each], 40, Rng(1))[0] for each in chosen]
    usual = [skill_gains([each._replace(seed=n) for n in range(20)], 2, Rng(1)) for each in chosen]
    assert sum(gains) > 1.1 * sum(map(sum, usual))
