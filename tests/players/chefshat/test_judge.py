from itertools import islice
from statistics import fmean

import pytest

from benchmarks import chefshat_judge
from players.chefshat.judge import JUDGE
from rulesets.chefshat.moves import PASS, parse_move
from rulesets.errors import InputError
from rulesets.plugins import load_part
from tests.rulesets.chefshat.tables import VARIANTS, both_jokers_dealt, new_game, states


def decisions(variant, seeds, wanted):
    """The views and legal moves, in random games, of the choices that are `wanted`."""
    for seed in seeds:
        for game in states(new_game(variant, seed, matches=2), seed):
            if len(game.actions) > 1 and wanted(view := game.view(game.seat), game.actions):
                yield view, game.actions


def can_go_out(view, actions):
    return any(len(move.cards) == len(view.hand) for move in actions)


def test_it_is_the_plug_ins_judge():
    assert load_part("chefshat", "judge") is JUDGE


@pytest.mark.parametrize("variant", VARIANTS)
def test_going_out_is_best_and_takes_the_open_place(variant):
    found = list(decisions(variant, [1], can_go_out))[:4]
    assert len(found) > 2
    for view, actions in found:
        out = next(move for move in actions if len(move.cards) == len(view.hand))
        best, place = JUDGE.lines(view)[0], len(view.finished)
        assert (best.actions, best.value) == ((out.text,), 3 - place)
        assert best.outcome.startswith(f"goes out {('first', 'second', 'third')[place]};")
        assert JUDGE.judge(view, out.text).loss == 0


def test_a_pass_that_gives_up_going_out_first_is_a_mistake_and_always_the_same():
    def is_close(view, actions):
        return can_go_out(view, actions) and PASS in actions and sorted(view.hand_sizes)[1] == 1

    view, _ = next(decisions("rulebook", range(50), is_close))
    found = JUDGE.judge(view, "pass")
    assert found.is_mistake and found.context == "endgame"
    assert found.loss == pytest.approx(found.best.value - found.played.value)
    assert found == JUDGE.judge(view, "pass")


@pytest.mark.extended
def test_a_small_risk_is_a_mistake_where_the_player_could_go_out():
    def is_far_ahead(view, actions):
        return can_go_out(view, actions) and PASS in actions and sorted(view.hand_sizes)[1] > 4

    passes = (
        JUDGE.judge(view, "pass") for view, _ in decisions("rulebook", range(99), is_far_ahead)
    )
    slight = next(each for each in passes if 0 < each.loss < 0.06)
    assert slight.is_mistake and slight.noise == 0


@pytest.mark.extended
def test_every_kind_of_decision_has_lines_whose_first_loses_nothing():
    seen = set()
    for game in states(both_jokers_dealt("rulebook", 2, 1), 2):
        view = game.view(game.seat)
        kind = (view.phase, bool(view.board), len(view.hand) < 4)
        if len(game.actions) > 1 and kind not in {each[0] for each in seen}:
            lines = JUDGE.lines(view)
            firsts = [line.actions[0] for line in lines]
            assert len(set(firsts)) == min(len(game.actions), 3)
            assert set(firsts) <= {move.text for move in game.actions}
            found = JUDGE.judge(view, firsts[0])
            assert found.loss == 0 and not found.is_mistake
            seen.add((kind, found.context))
    assert {context for _, context in seen} == {
        "special action",
        "exchange",
        "leading",
        "following",
        "endgame",
    }


def test_a_move_that_was_no_choice_is_not_judged():
    kinds = set()
    for game in states(new_game("gym", 7, matches=3), 7):
        view = game.view(game.seat)
        if game.blocked:
            kinds.add("blocked")
            assert JUDGE.judge(view, game.blocked[0].text) is None
        if len(game.actions) == 1:
            kinds.add("drawn" if game.phase == "play" and game.move_is_drawn() else "forced")
            assert JUDGE.judge(view, game.actions[0].text) is None
            assert JUDGE.lines(view) == []
    assert kinds == {"blocked", "drawn", "forced"}


@pytest.mark.parametrize("action", ["play 1", "juggle"])
def test_a_move_that_the_rules_forbid_is_refused(action):
    game = new_game("rulebook", 1)
    with pytest.raises(InputError, match=action):
        JUDGE.judge(game.view(game.seat), action)


def test_a_line_goes_on_for_as_long_as_no_rival_can_answer():
    def wins_with_the_chilli(view, actions):
        return len(view.hand) == 2 and view.hand[0] == 1 and not view.board

    view, _ = next(decisions("rulebook", range(200), wins_with_the_chilli))
    line = JUDGE.judge(view, "play 1").played
    assert [parse_move(text).cards for text in line.actions] == [(1,), view.hand[1:]]
    assert " in 100% of deals; " in line.outcome and line.value == 3 - len(view.finished)


@pytest.mark.extended
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_set_that_cannot_be_answered_and_leaves_one_set_is_certain(variant):
    def has_one(view, actions):
        return view.phase == "play" and chefshat_judge.throwing_away(view, actions)

    found = list(islice(decisions(variant, range(200), has_one), 12))
    assert len(found) == 12
    for view, _ in found:
        assert JUDGE.lines(view)[0].value == 3 - len(view.finished)


@pytest.mark.extended
def test_lines_that_are_shown_together_tell_of_the_same_place():
    early = decisions("rulebook", [1], lambda view, actions: len(view.hand) > 9 and view.board)
    for view, actions in islice(early, 4):
        found = JUDGE.judge(view, actions[-1].text)
        places = {line.outcome.partition(" in ")[0] for line in (found.best, found.played)}
        assert len(places - {"finishes last"}) == 1


# Small versions of benchmarks/chefshat_judge.py.


@pytest.mark.extended
@pytest.mark.parametrize("blunder", chefshat_judge.BLUNDERS)
def test_a_planted_blunder_that_cost_a_place_is_among_the_top_three(blunder):
    costly = (game for *game, lost in chefshat_judge.plantings(blunder, 1, matches=1) if lost)
    assert sum(chefshat_judge.is_found(*game) for game in islice(costly, 5)) >= 4


@pytest.mark.extended
def test_the_champions_own_game_has_almost_no_mistakes():
    found = chefshat_judge.own_judgements(1, games=1, matches=3)
    assert len(found) > 80
    assert sum(each.is_mistake for each in found) <= 2


@pytest.mark.extended
def test_random_play_loses_more_than_the_champions():
    losses, _, _ = chefshat_judge.losses_and_points(2, 1, ("champion", "random"), matches=1)
    random, champion = (sum(map(fmean, losses[name])) for name in ("random", "champion"))
    assert random > 2 * champion + 0.05
