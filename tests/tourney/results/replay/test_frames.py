import pytest

from rulesets.chefshat.view import SPECIAL
from tests.tourney.results.replay.stocking import outlines_of, played
from tourney.core.record import pack_log, unpack_log
from tourney.core.start import RESIGN
from tourney.results.replay.frames import read_frames, read_outlines, skip, spans, view_at


def views(game):
    return [game.view(seat)._replace(blocked=()) for seat in range(4)]


@pytest.mark.parametrize(
    ("options", "rare"),
    [
        ({"variant": "rulebook"}, {"decline", "food fight", "dinner is served", "resign"}),
        ({"variant": "gym", "target": 7}, {"refused", "resign"}),
    ],
)
def test_every_seats_view_at_every_step_is_the_engines(options, rare):
    met = set()
    for seed in range(12):
        steps = [
            (game, action, game.seat, views(game))
            for game, action in played("chefshat", seed, 0.005, **options)
        ]
        log = unpack_log(pack_log(steps[0][0].log()))
        frames = read_frames("chefshat", log)
        assert read_outlines("chefshat", log) == outlines_of(frames)
        assert [frame.action for frame in frames] == [action for _, action, _, _ in steps]
        for frame, (_, action, seat, seen) in zip(frames, steps, strict=True):
            assert frame.seat == (seat if action else None)
            # The log does not say at which of its decisions before the exchange a seat resigned.
            if (action, seen[seat].phase) != (RESIGN, SPECIAL):
                assert [frame.position.view(each) for each in range(4)] == seen
            met.add("refused" if "refused" in frame.words else action)
    assert rare <= met


@pytest.mark.parametrize(("ruleset", "options"), [("chefshat", {"matches": 2}), ("spire", {})])
def test_a_log_under_way_ends_at_the_present_position(ruleset, options):
    for step, (game, action) in enumerate(played(ruleset, 1, **options)):
        if step % 7 and action.startswith(("play", "pass")):
            continue
        frames = read_frames(ruleset, game.log())
        assert read_outlines(ruleset, game.log()) == outlines_of(frames)
        last = frames[-1]
        assert (len(frames), last.action) == (step + 1, "")
        assert last.seat == (None if game.over else game.seat)
        view = last.position.view
        assert (view(0) if callable(view) else view) == game.view(0)


def test_skipping_goes_to_the_starts_of_matches_and_pizzas():
    *_, (game, _) = played("chefshat", 1, matches=2)
    frames = read_frames("chefshat", game.log())
    second = [frame.action for frame in frames].index("deal") + 1
    assert [skip(frames, step, 1) for step in (0, second)] == [second, len(frames) - 1]
    assert [skip(frames, step, -1) for step in (second + 1, second, 0)] == [second, 0, 0]
    pizza = skip(frames, 0, 1, by_section=True)
    assert [frame.section for frame in frames[pizza - 1 : pizza + 1]] == [1, 2]


@pytest.mark.parametrize("variant", ["rulebook", "gym"])
def test_a_seat_has_a_view_unless_the_engine_moves_for_it(variant):
    expected, reasons = [], set()
    for game, action in played("chefshat", 3, 0.03, variant=variant, matches=3):
        reason = (
            "nobody" if action in ("", "deal") else "resigned" if game.seat in game.resigned else ""
        )
        if not reason and game.phase == "play" and game.move_is_drawn():
            reason = "drawn"
        reasons.add(reason)
        expected.append(None if reason else game.view(game.seat)._replace(blocked=()))
    frames = read_frames("chefshat", game.log())
    assert [view_at("chefshat", frames, step) for step in range(len(frames))] == expected
    assert {"", "nobody", "resigned"} <= reasons


def test_a_match_spans_from_its_deal_to_its_result():
    *_, (game, _) = played("chefshat", 1, matches=2)
    frames = read_frames("chefshat", game.log())
    deal = [frame.action for frame in frames].index("deal")
    last_places = [order[-1:] for order in game.past_orders]
    assert [(s.until, s.name, s.first, s.last, s.losers) for s in spans("chefshat", frames)] == [
        ("match", "match 1", 0, deal, last_places[0]),
        ("match", "match 2", deal + 1, len(frames) - 1, last_places[1]),
    ]


def test_a_runs_fights_span_all_its_steps_in_a_fight_and_the_last_one_kills():
    states = [(game, game.view(0)) for game, _ in played("spire", 1)]
    frames = read_frames("spire", states[0][0].log())
    fights = spans("spire", frames)
    fighting = [step for step, (_, view) in enumerate(states[:-1]) if view.fight]
    assert [step for span in fights for step in range(span.first, span.last)] == fighting
    assert [span.losers for span in fights] == [()] * (len(fights) - 1) + [(0,)]
    assert fights[0].name == f"{states[fighting[0]][1].fight.encounter} on floor 1"
    assert view_at("spire", frames, 0) == states[0][1]
    assert view_at("spire", frames, len(frames) - 1) is None
