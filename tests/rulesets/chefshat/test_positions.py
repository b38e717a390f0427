"""Games that begin at a position."""

import json
from copy import deepcopy

import pytest

from rulesets.chefshat import RULESET
from rulesets.chefshat.cards import DECK
from rulesets.chefshat.view import played_cards
from rulesets.errors import InputError
from rulesets.game import as_json
from rulesets.rng import stream
from tests.rulesets.chefshat.tables import VARIANTS, new_game, random_step, views
from tests.tourney.results.replay.stocking import outlines_of
from tourney.games.chefshat.frames import read_frames, read_outlines, spans, tell


def through_json(value):
    return json.loads(json.dumps(value))


def step(game, rng):
    """Now and then a seat resigns, most often before play."""
    chance = 0.002 if game.phase == "play" else 0.04
    if len(game.actions) > 1 and rng.random() < chance:
        game.resign()
    else:
        random_step(game, rng)


def random_states(variant, seed):
    game = new_game(variant, seed, **({"target": 7} if seed % 2 else {"matches": 3}))
    rng = stream(seed, "moves")
    while not game.over:
        yield game
        step(game, rng)


def check_every_view(variant, seeds, every):
    """Returns the kinds of position that it met."""
    met = set()
    for seed in seeds:
        for number, game in enumerate(random_states(variant, seed)):
            if game.phase == "play" and not (game.opening or game.refusals) and number % every:
                continue
            for view in views(game):
                position = through_json(RULESET.position_of(view))
                hands = [sorted(hand) for hand in game.hands]
                for fixed in ({}, {"hands": hands}):
                    begun = RULESET.game_from(position | fixed, number)
                    assert begun.view(view.seat) == view
                    is_drawn = game.phase == "play" and game.move_is_drawn()
                    if view.to_move == view.seat and not is_drawn:
                        assert (begun.actions, begun.blocked) == (game.actions, game.blocked)
                    held = [card for hand in begun.hands for card in hand]
                    assert tuple(sorted([*held, *played_cards(view)])) == DECK
                assert [list(hand) for hand in begun.hands] == hands
                met |= {view.phase, *(event.kind for event in view.history)}
    return met


@pytest.mark.extended
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_position_gives_the_same_view_and_choices(variant):
    assert check_every_view(variant, [3], every=25) >= {"play", "exchange", "match over"}


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_every_position_of_many_games_gives_the_same_view_and_choices(variant):
    special = {"special", "food fight", "dinner is served"} if variant == "rulebook" else set()
    assert check_every_view(variant, range(30), every=11) >= {"resign", *special}


@pytest.mark.extended
@pytest.mark.parametrize("variant", VARIANTS)
def test_with_all_hands_fixed_the_match_goes_on_as_it_did(variant):
    for number, game in enumerate(random_states(variant, 5)):
        if game.phase != "play" or number % 9:
            continue
        original, rng = game.clone(), stream(number, "rest")
        position = RULESET.position_of(game.view(game.seat)) | {"hands": game.hands}
        begun = RULESET.game_from(through_json(position), 1)
        seat = game.seat
        while original.phase == "play" and not original.move_is_drawn():
            assert (begun.seat, begun.actions) == (original.seat, original.actions)
            begun.apply(random_step(original, rng))
            ours, theirs = begun.view(seat), original.view(seat)
            assert ours._replace(board=sorted(ours.board)) == theirs._replace(
                board=sorted(theirs.board)
            )


@pytest.mark.extended
@pytest.mark.parametrize("variant", VARIANTS)
def test_the_log_shows_every_view_from_the_position_on(variant):
    phases = set()
    for seed in (2, 3, 9):
        for number, game in enumerate(random_states(variant, seed)):
            if game.phase == "play" and not game.refusals and number % 40:
                continue
            phases.add(game.phase)
            begun = RULESET.game_from(RULESET.position_of(game.view(game.seat)), number)
            if number % 3:
                begun.end_after("match")
            assert len(read_frames(through_json(begun.log()))) == 1
            rng, seen = stream(number, "rest"), [views(begun)]
            while not begun.over:
                begun = begun.clone()
                random_step(begun, rng)
                seen.append(views(begun))
            frames = read_frames(through_json(begun.log()))
            assert read_outlines(through_json(begun.log())) == outlines_of(frames)
            assert [[frame.position.view(seat) for seat in range(4)] for frame in frames] == [
                [view._replace(blocked=()) for view in each] for each in seen
            ]
    assert phases >= {"play", "exchange", "match over"}


def midway(variant="rulebook"):
    """Seat 3's view, on a board, in the second match."""
    return next(
        through_json(RULESET.position_of(game.view(3)))
        for game in random_states(variant, 4)
        if game.match == 2 and game.pizza > 2 and game.board and game.seat == 3
    )


def test_the_seed_deals_only_what_is_hidden():
    position = midway()
    first, again, other = (RULESET.game_from(position, seed) for seed in (1, 1, 2))
    assert first.hands == again.hands != other.hands
    assert first.view(3) == other.view(3)
    assert RULESET.logged_state(first.log(), 2) != RULESET.logged_state(other.log(), 2)


def test_what_follows_from_the_rest_may_be_left_out_and_cards_may_come_in_any_order():
    position = midway()
    kept = ("matches", "past_orders", "seat", "gave", "received", "resigned")
    short = {key: position[key] for key in kept} | {"hand": position["hand"][::-1]}
    short["history"] = [
        {key: value for key, value in event.items() if value not in (None, [])}
        for event in position["history"]
    ]
    assert RULESET.game_from(short, 1).log() == RULESET.game_from(position, 1).log()
    whole = as_json(RULESET.game_from(position, 1).view(3))
    assert RULESET.game_from(whole, 1).log() == RULESET.game_from(position, 1).log()


def test_the_printed_replay_says_where_it_begins():
    begun = RULESET.game_from(midway(), 1)
    random_step(begun, stream(0, "move"))
    frames = read_frames(begun.log())
    lines = list(tell(frames, 0, "ABCD"))
    assert lines[0] == "\nMatch 2, from a position" and " holds " in lines[1]
    assert lines[5].startswith(f"  Pizza {frames[0].section}, on ")
    assert spans(frames)[0].opening is None


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_matchs_opening_keeps_the_roles_and_points_and_deals_anew(variant):
    *_, game = random_states(variant, 6)
    frames = read_frames(through_json(game.log()))
    for span in spans(frames):
        dealt = frames[span.first].position
        same, fresh = (RULESET.game_from(through_json(span.opening), seed) for seed in (6, 7))
        assert same.view(0)._replace(blocked=()) == dealt.view(0)
        assert tuple(fresh.hands) != dealt.hands
        assert (fresh.match, fresh.roles, fresh.points) == (same.match, same.roles, same.points)
    assert fresh.match == 3


def test_a_deal_can_be_fixed():
    hands = [list(DECK[seat::4]) for seat in range(4)]
    game = RULESET.game_from({"past_orders": [[2, 0, 1, 3]], "hands": hands}, 1)
    assert [list(hand) for hand in game.hands] == hands
    assert (game.phase, game.seat, game.points) == ("exchange", 2, (2, 1, 3, 0))


def with_event(position, index, **fields):
    history = deepcopy(position["history"])
    history[index] |= fields
    return {"history": history}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda p: {"hnad": []}, "unknown key 'hnad'; the nearest is 'hand'"),
        (lambda p: {"variant": "house"}, "unknown variant 'house'"),
        (lambda p: {"target": 9}, "give only one"),
        (lambda p: {"seat": 4}, "seat must be a whole number from 0 to 3, not 4"),
        (lambda p: {"hand": "3 4"}, "hand must be a list"),
        (lambda p: {"hand": [13]}, "a card in hand must be a whole number from 1 to 12"),
        (lambda p: {"hand": p["hand"][1:]}, "seat 3 holds .* but a hand has 17"),
        (lambda p: {"hand": [1, 1, *p["hand"][2:]]}, "cards 1 are held or played, but the deck"),
        (lambda p: {"hand_sizes": [17] * 4}, "hand_sizes is .* makes it"),
        (lambda p: {"board": [1, 1]}, r"board is \[1, 1\], but"),
        (lambda p: {"opening": 0}, "opening is 0, but .* false"),
        (lambda p: {"points": [9, 0, 0, 0]}, "points is"),
        (lambda p: {"matches": 1}, "the game is over"),
        (lambda p: {"past_orders": [[0, 0, 1, 2]]}, "every seat once"),
        (lambda p: {"gave": [1, 2, 3]}, "gave has 3 cards"),
        (lambda p: {"resigned": [1, 1]}, "resigns twice"),
        (lambda p: {"refusals": 2}, "refusals is 2"),
        (lambda p: {"hands": [[]] * 3}, "one for each of the 4 seats"),
        (lambda p: {"history": p["history"][1:]}, r"history\[0\] must be 'deal'"),
        (lambda p: with_event(p, 1, kind=None), r"kind of history\[1\] must be text"),
        (lambda p: {"history": [*p["history"], {"kind": "pass", "seat": 0}]}, "do not allow"),
    ],
)
def test_a_position_that_is_malformed_or_contradicts_itself_is_refused(change, cause):
    position = midway()
    with pytest.raises(InputError, match=cause):
        RULESET.game_from(position | change(position), 1)


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ([], "must be an object"),
        ({"hand": [1]}, "needs the match's history"),
        ({"history": []}, "needs a seat and its hand"),
        ({"roles": [0, 1, 2, 3]}, "roles is"),
        ({"hands": [[1] * 17] * 4}, "68 cards 1"),
    ],
)
def test_so_is_one_without_a_match_under_way(position, cause):
    with pytest.raises(InputError, match=cause):
        RULESET.game_from(position, 1)


def damage(value, rng):
    """One change, somewhere within."""
    if value and isinstance(value, dict | list) and rng.random() < 0.9:
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if rng.random() < 0.15:
            del value[key]
        else:
            value[key] = damage(value[key], rng)
        return value
    kinds = ["exchange", "start", "food fight", "match over", "resign", "special", "play"]
    return rng.choice([None, True, -1, 1.5, [], {}, [12, 12], *range(13), *kinds])


@pytest.mark.extended
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_damaged_position_is_refused_or_plays_on_as_it_says(variant):
    rng, refused = stream(0, "damage"), 0
    for number, game in enumerate(random_states(variant, 8)):
        for _ in range(2 if game.phase == "play" else 60):
            position = through_json(RULESET.position_of(game.view(number % 4)))
            key = rng.choice([*position, *["history"] * 20])
            position[key] = damage(position[key], rng)
            try:
                begun = RULESET.game_from(position, number)
            except InputError:
                refused += 1
                continue
            view = begun.view(position["seat"])
            assert sorted(view.hand) == sorted(position["hand"])
            assert list(view.hand_sizes) == position["hand_sizes"]
            random_step(begun, rng)
    assert refused > 300
