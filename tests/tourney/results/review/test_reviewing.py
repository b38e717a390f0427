from statistics import fmean

import pytest

from rulesets.errors import InputError
from rulesets.plugins import load_part
from tests.tourney.results.review.stocking import decisions, mistakes, places, tournament
from tourney.results.review.reviewing import Progress, review, review_ends
from tourney.results.review.summaries import summaries
from tourney.store import Store, games, reviews
from tourney.store.reviews import Selection
from tourney.util.stopping import Stop


@pytest.fixture
def selection(judged, saves, store):
    return tournament(saves, store)


def heard(store, selection, **more):
    updates = []
    assert review(store, selection, updates.append, workers=1, **more)
    return updates


def found_in(updates):
    return [finding for update in updates for finding in update.findings]


def test_each_mistake_is_announced_and_stored_and_the_latest_game_comes_first(store, selection):
    updates = heard(store, selection)
    stored, expected = list(reviews.findings(store, selection)), mistakes(store, selection)
    assert places(stored) == places(expected)
    assert [(each.player, each.action, each.judgement.loss) for each in stored] == [
        (each.player, f"play {each.card}", each.loss) for each in expected
    ]
    assert sorted(found_in(updates)) == sorted(stored)
    order = [each.game for each in found_in(updates)]
    assert order == sorted(order, reverse=True)
    total = len(list(decisions(store, selection)))
    assert (updates[0][:2], updates[-1][:2]) == ((0, total), (total, total))


@pytest.mark.parametrize("most", [3, 100])
def test_the_end_of_a_seat_is_judged_alone_and_a_review_adds_the_rest(store, selection, most):
    own = [each for each in decisions(store, selection) if (each.game, each.seat) == (2, 1)]
    updates = []
    review_ends(store, selection, [(2, 1)], most, updates.append, 1)
    assert updates[-1][:2] == (1, 1)
    (judged,) = summaries(store, selection)
    # Its last move is forced.
    assert judged.decisions == len([each for each in own[1 - most :] if each.card != 20])
    heard(store, selection)
    assert places(reviews.findings(store, selection)) == places(mistakes(store, selection))


def test_a_second_review_judges_nothing(store, selection):
    heard(store, selection)
    assert heard(store, selection) == [Progress(0, 0)]


def test_a_new_version_of_the_judge_reviews_again(store, selection, monkeypatch):
    first = found_in(heard(store, selection))
    monkeypatch.setattr(load_part("tricks", "judge"), "version", 2)
    assert (reviews.worst(store, selection, 5), summaries(store, selection)) == ([], [])
    assert found_in(heard(store, selection)) == first
    assert store.value("SELECT count(*) FROM mistakes") == len(first)


def test_a_stopped_review_keeps_what_it_found_and_goes_on_from_there(store, selection):
    stop, updates = Stop(), []

    def listen(update):
        updates.append(update)
        if len(updates) == 4:
            stop.request()

    assert not review(store, selection, listen, stop, workers=1)
    assert sorted(reviews.findings(store, selection)) == sorted(found_in(updates))
    assert reviews.coverage(store, selection)[:2] == (6, 1)
    updates += heard(store, selection)
    assert sorted(places(found_in(updates))) == sorted(places(mistakes(store, selection)))


def test_two_reviews_at_once_count_each_decision_once(saves, store, selection):
    def overtake(update):
        if update.done:
            with Store(saves.database) as other:
                assert review(other, selection, workers=1)

    assert review(store, selection, overtake, workers=1)
    assert places(reviews.findings(store, selection)) == places(mistakes(store, selection))
    judged = [each for each in decisions(store, selection) if each.card != 20]
    assert store.value("SELECT sum(decisions) FROM review_totals") == len(judged)


def test_a_review_that_another_version_replaced_midway_is_not_taken_for_whole(
    store, selection, monkeypatch
):
    reviews.add(store, selection, (1, 0), [], 3)
    with monkeypatch.context() as patch:
        patch.setattr(load_part("tricks", "judge"), "version", 2)
        reviews.add(store, selection, (1, 0), [], 3)
    reviews.add(store, selection, (1, 0), [], 0, 3)
    assert [each.seat for each in reviews.open_seats(store, selection, 1)] == [0, 1]


def test_a_long_game_is_judged_from_its_end_and_a_stop_may_fall_within_it(
    judged, saves, store, monkeypatch
):
    monkeypatch.setattr("tourney.results.review.reviewing.BATCH_SIZE", 2)
    selection, stop = tournament(saves, store, 1, tricks=5), Stop()
    assert not review(store, selection, lambda update: update.done and stop.request(), stop, 1)
    earliest = min(step for _, step in reviews.losses(store, selection, 1))
    assert earliest > len(games.legs(store, 1)[0][0]) // 2
    heard(store, selection)
    judged_steps = [each.step for each in decisions(store, selection) if each.card != 20]
    assert sorted(step for _, step in reviews.losses(store, selection, 1)) == judged_steps
    assert store.value("SELECT sum(decisions) FROM review_totals") == len(judged_steps)


def test_the_worst_keep_opinions_apart(store, selection):
    heard(store, selection)
    for opinions in (False, True):
        losses = [each.loss for each in mistakes(store, selection) if (each.step == 0) == opinions]
        worst = reviews.worst(store, selection, 3, opinions)
        assert [each.judgement.loss for each in worst] == sorted(losses, reverse=True)[:3]


def test_the_mean_counts_noise_as_no_loss_and_leaves_out_opinions(store, selection):
    heard(store, selection)
    measured = [each for each in decisions(store, selection) if each.step and each.card != 20]
    assert any(0 < each.loss <= 2 for each in measured)
    players = summaries(store, selection)
    assert sorted(each.player for each in players) == ["ann", "bob"]
    for summary in players:
        own = [each.loss * (each.loss > 2) for each in measured if each.player == summary.player]
        assert summary.mean_loss.value == pytest.approx(fmean(own))
        assert summary[2:5] == (len(own), sum(map(bool, own)), sum(loss >= 10 for loss in own))
        assert [each.is_opinion for each in summary.contexts] == [False, False, True]
    assert players[0].mean_loss.value <= players[1].mean_loss.value


def test_the_mean_has_an_interval_from_five_seeds(judged, saves, store):
    few, many = tournament(saves, store, 4), tournament(saves, store, 20, seed=2)
    heard(store, few), heard(store, many)
    assert not summaries(store, few)[0].mean_loss.has_interval
    mean, low, high = summaries(store, many)[0].mean_loss
    assert 0 < low < mean < high < 2 * mean


def test_moves_that_the_judge_refuses_are_counted(store, selection):
    heard(store, selection)
    refused = sum(each.card == 20 for each in decisions(store, selection))
    assert refused
    assert reviews.coverage(store, selection)[-2:] == (refused, "there is no 20 any more")


def test_only_the_chosen_players_are_reviewed(store, selection):
    seat = games.get(store, 1).seats[0]
    heard(store, selection._replace(players=[seat.player_id]))
    own = [each for each in mistakes(store, selection) if each.player == seat.name]
    assert places(reviews.findings(store, selection)) == places(own)
    assert reviews.coverage(store, selection).reviewed == 0


def test_a_random_replacement_is_not_the_players_own(store, selection):
    replaced, *others = mistakes(store, selection)
    with store.writing() as connection:
        connection.execute("INSERT INTO faults VALUES (?, ?, ?, 'illegal', '', 1)", replaced[:3])
        connection.execute("INSERT INTO faults VALUES (?, ?, ?, 'illegal', '', 0)", others[0][:3])
    assert sorted(places(found_in(heard(store, selection)))) == sorted(places(others))


def test_a_game_is_left_out_while_a_person_has_yet_to_play_its_seed(store, selection):
    heard(store, selection)
    game = games.get(store, 1)
    with store.writing() as connection:
        connection.execute("INSERT INTO reserved_seeds VALUES ('tricks', ?, 1, 99)", [game.seed])
    hidden = {each.id for each in games.in_rated_order(store) if each.seed == game.seed}
    shown = [*reviews.findings(store, selection), *reviews.worst(store, selection, 100)]
    assert {each.game for each in shown} == set(range(1, 7)) - hidden
    assert reviews.coverage(store, selection).hidden == len(hidden)
    assert summaries(store, Selection.of_game(store, game)) == []


def test_a_game_without_a_judge_is_refused(tricks, saves, store):
    with pytest.raises(InputError, match="Tricks has no judge"):
        review(store, tournament(saves, store, 2))
