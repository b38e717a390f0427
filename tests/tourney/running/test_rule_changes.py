"""Unfinished games and tournaments, after the rules have changed."""

from itertools import islice
from multiprocessing import resource_tracker

import pytest

from players.kinds.builtin import builtins_of
from players.spire.baseline import Baseline
from rulesets import get_ruleset
from rulesets.errors import InputError
from rulesets.spire.cards.base import CARDS
from rulesets.spire.run.log import read_log
from tests.support.commands import FOUR, command, wait_until
from tests.support.driving import until, until_on, until_shown
from tests.support.llm_games import RUN, define
from tests.support.model_server import Server, completion
from tests.support.people import FIRST_CASUAL, play, questions
from tests.support.scenes import play as play_games
from tests.support.scenes import stored
from tourney.core.record import unpack_log
from tourney.core.schedule import fixtures
from tourney.core.spending import Limits
from tourney.core.updates import LegId, LegOpened, Notice
from tourney.planning.experiment import Experiment, casual_game, make_plan
from tourney.planning.player_files import add_player
from tourney.results.verify import verify
from tourney.running.remaining_seeds import remaining_experiment
from tourney.store import games, limits, positions, tournaments
from tourney.store.journal import Journal
from tourney.tui.app import TourneyApp
from tourney.tui.play.screen import PlayScreen
from tourney.tui.screens.tournament import TournamentScreen
from tourney.tui.shell.dialogs import Confirm

pytestmark = pytest.mark.extended

UNRATED = "the rules changed while it was unfinished"
RIVAL_CHANGED = "a built-in player changed while it was unfinished"
GONE_CARD = {"id": "Gone", "upgrades": 0, "cost": 1, "turn_cost": 1}
FIRST_LEG = LegId(FIRST_CASUAL, 1, 0)


def as_baseline(question):
    question.answer(Baseline().choose(question.view, question.actions))


def raise_version(monkeypatch, ruleset="spire"):
    rules = get_ruleset(ruleset)
    monkeypatch.setattr(rules, "version", rules.version + 1)


def change_rules(monkeypatch):
    """So that the same actions soon cease to be legal: a Defend costs more."""
    monkeypatch.setattr(CARDS["Defend_R"], "cost", lambda upgrades: 2)
    raise_version(monkeypatch)


def change_random(monkeypatch, ruleset="spire"):
    builtins = builtins_of(ruleset)
    monkeypatch.setitem(builtins, "random", builtins["random"]._replace(version=99))


def notices(updates):
    return [each.text for each in updates if isinstance(each, Notice)]


def leave_run(store, saves, answers=60):
    """The view at which the person left."""
    experiment = casual_game("spire", "Ada", ["random"], {"acts": 1}, 3)
    tournaments.create(store, make_plan(experiment, saves))
    return questions(play(store, FIRST_CASUAL, answers, as_baseline))[-1]


def finish(store, respond=as_baseline, unrated=UNRATED):
    (left,) = tournaments.unfinished(store)
    updates = play(store, left.id, respond=respond)
    assert games.get(store, 1).unrated_because == unrated
    assert store.rows("SELECT * FROM ratings") == store.rows("SELECT * FROM positions") == []
    assert verify(store).problems == []
    return updates


def stored_steps(store):
    return read_log(unpack_log(games.legs(store, 1)[0][1]))


def test_a_run_that_the_change_did_not_touch_goes_on_with_its_whole_past(store, saves, monkeypatch):
    left_at = leave_run(store, saves)
    raise_version(monkeypatch)
    change_random(monkeypatch)
    updates = finish(store)
    assert notices(updates) == [
        "The rules have changed since this game began, so it is not rated."
        " It goes on from where you left it."
    ]
    assert questions(updates)[0] == left_at and left_at.floor > 2
    assert stored_steps(store)[0].view.floor == 0


def test_a_run_whose_actions_lead_elsewhere_goes_on_from_its_position(
    store, saves, monkeypatch, capsys
):
    left_at = leave_run(store, saves)
    change_rules(monkeypatch)
    first = play(store, FIRST_CASUAL, 20, as_baseline)
    assert "from where you left it, and its replay will begin there" in notices(first)[0]
    assert questions(first)[0] == left_at

    second = play(store, FIRST_CASUAL, 5, as_baseline)
    assert questions(second)[0] == questions(first)[-1]
    assert notices(second) == ["The rules have changed since this game began, so it is not rated."]

    raise_version(monkeypatch)
    assert questions(finish(store))[0] == questions(second)[-1]
    steps = stored_steps(store)
    assert steps[0].view == left_at and steps[-1].view.result
    assert [step.action for step in steps[1:]] == games.legs(store, 1)[0][0]
    assert f"floor {left_at.floor}" in command(capsys, "replay", 1).out


@pytest.mark.parametrize("flaw", [None, {"relics": [{"id": "Gone"}]}, {"deck": [GONE_CARD]}])
def test_a_run_without_a_usable_position_keeps_the_decisions_that_still_apply(
    store, saves, monkeypatch, flaw
):
    leave_run(store, saves)
    saved = positions.get(store, FIRST_LEG)
    positions.save(store, FIRST_LEG, saved._replace(latest=flaw and saved.latest | flaw))
    made = {step: each.action for step, each in Journal(store, FIRST_LEG).decisions().items()}
    change_rules(monkeypatch)
    first = play(store, FIRST_CASUAL, 0)
    kept = {step: each.action for step, each in Journal(store, FIRST_LEG).decisions().items()}
    assert 0 < len(kept) < len(made) and kept.items() <= made.items()
    assert f"It goes on after the first {len(kept)} of its 60 decisions." in notices(first)[0]
    assert questions(finish(store))[0] == questions(first)[0]


def test_a_game_at_a_table_goes_on_from_its_decisions(store, saves, monkeypatch):
    experiment = casual_game("chefshat", "Ada", ["larger-value"], {"matches": 1}, 4)
    tournaments.create(store, make_plan(experiment, saves))
    left_at = questions(play(store, FIRST_CASUAL, answers=5))[-1]
    raise_version(monkeypatch, "chefshat")
    updates = finish(store, first_action)
    assert questions(updates)[0] == left_at
    assert notices(updates)[0].endswith("It goes on from where you left it.")


def first_action(question):
    question.answer(question.actions[0])


def leave_table(store, saves, monkeypatch, rivals, answers, respond=first_action):
    """Afterwards the rules have changed, and the decisions no longer lead to where it was left."""
    experiment = casual_game("chefshat", "Ada", rivals, {"matches": 3}, 4)
    tournaments.create(store, make_plan(experiment, saves))
    updates = play(store, FIRST_CASUAL, answers, respond)
    Journal(store, FIRST_LEG).forget_from(2)
    raise_version(monkeypatch, "chefshat")
    return updates


@pytest.mark.parametrize("answers", [3, 8, 11, 14, 17])
def test_a_game_at_a_table_goes_on_from_the_persons_own_position(
    store, saves, monkeypatch, capsys, answers
):
    left_at = questions(leave_table(store, saves, monkeypatch, ["random"], answers))[-1]
    assert positions.get(store, FIRST_LEG).latest["seat"] == left_at.seat
    updates = finish(store, first_action)
    assert "its replay will begin there" in notices(updates)[0]
    opened = next(each for each in updates if isinstance(each, LegOpened))
    assert list(opened.views) == [left_at.seat]
    assert opened.views[left_at.seat].past_orders == left_at.past_orders
    assert opened.views[left_at.seat].hand == left_at.hand
    assert {view.seat for view in questions(updates)} == {left_at.seat}
    assert f"Match {left_at.match}, from a position" in command(capsys, "replay", 1).out


def test_several_people_at_a_table_keep_their_own_hands(store, saves, monkeypatch):
    before = questions(leave_table(store, saves, monkeypatch, ["human:Bo", "random"], 9))
    assert positions.get(store, FIRST_LEG) is None
    after = questions(finish(store, first_action))
    assert after[0] in before and after[0].match == 1


@pytest.mark.parametrize(
    ("ruleset", "options"), [("chefshat", {"matches": 1}), ("spire", {"acts": 1})]
)
def test_a_game_goes_on_unrated_when_only_a_built_in_rival_has_changed(
    store, saves, monkeypatch, ruleset, options
):
    tournaments.create(store, make_plan(casual_game(ruleset, "Ada", ["random"], options, 4), saves))
    left_at = questions(play(store, FIRST_CASUAL, answers=5))[-1]
    change_random(monkeypatch, ruleset)
    updates = finish(store, first_action, RIVAL_CHANGED)
    assert questions(updates)[0] == left_at
    assert notices(updates) == [
        "The player random has changed since this game began, so it is not rated."
    ]


def test_a_changed_built_in_plays_no_game_that_nobody_had_begun(store, saves, monkeypatch):
    experiment = Experiment("spire", ["human:Ada", "random"], 3, 3, {"acts": 1})
    tournaments.create(store, make_plan(experiment, saves))
    play(store, 1, 10, as_baseline)
    change_random(monkeypatch)
    finish(store, unrated=RIVAL_CHANGED)
    assert tournaments.get(store, 1).done == 1
    with pytest.raises(InputError, match="'random' has changed since tournament 1 began"):
        play(store, 1)


def test_in_a_tournament_only_the_game_that_a_person_began_goes_on(store, saves, monkeypatch):
    experiment = Experiment("spire", ["human:Ada", "random"], 3, 3, {"acts": 1})
    tournaments.create(store, make_plan(experiment, saves))
    left_at = questions(play(store, 1, 10, as_baseline))[-1]
    raise_version(monkeypatch)
    assert questions(finish(store))[0] == left_at
    assert questions(play(store, 1)) == []
    assert tournaments.get(store, 1).done == 1


@pytest.mark.parametrize(
    ("keys", "played", "seeds_left"),
    [
        ({"ruleset": "spire", "entrants": ["random", "baseline"], "games": 5}, 2, 3),
        ({"entrants": FOUR, "games": 12}, 5, 2),
        ({"entrants": FOUR, "games": 6, "seating": "rotate"}, 5, 1),
        ({"entrants": FOUR[:1], "against": [*FOUR[1:], "fewest-lowest"], "tables": 2}, 40, 1),
        ({"entrants": FOUR, "seeds": [7, 8, 9], "seed": None}, 4, 2),
    ],
)
def test_a_tournament_offers_its_remaining_seeds_as_a_new_one(
    store, saves, monkeypatch, capsys, keys, played, seeds_left
):
    options = {"acts": 1} if "ruleset" in keys else {"matches": 1}
    experiment = Experiment(**{"ruleset": "chefshat", "seed": 1, "options": options} | keys)
    plan = make_plan(experiment, saves)
    scheduled = list(fixtures(plan))
    play_games(store, tournaments.create(store, plan), scheduled[:played])
    assert "leave out --as-new" in command(capsys, "resume", "--as-new").err
    raise_version(monkeypatch, plan.ruleset)

    status, _, err = command(capsys, "resume")
    assert status == 2 and "tourney resume 1 --as-new" in " ".join(err.split())
    assert [each.id for each in tournaments.unfinished(store)] == [1]

    assert command(capsys, "resume", 1, "--as-new", "--workers", 1).status == 0
    old, new = tournaments.get(store, 1), tournaments.get(store, 2)
    assert (old.done, new.finished, tournaments.unfinished(store)) == (played, True, [])
    assert new.names == old.names
    assert vars(new.design).get("groups") == vars(old.design).get("groups")
    assert new.pool.has_todays_rules and tournaments.unrated_games(store, 2) == {}
    seeds = {game.seed for game in games.in_rated_order(store, 2)}
    assert seeds == {each.seed for each in scheduled[played:]} and len(seeds) == seeds_left


def test_remaining_seeds_may_spend_only_what_is_left_of_a_given_limit(saves, monkeypatch, capsys):
    with Server() as server:
        define(saves, server)
        assert command(capsys, *RUN, "--max-calls", 3).status == 1
        raise_version(monkeypatch, "chefshat")
        stopped = command(capsys, "resume", 1, "--as-new")
        assert stopped.status == 1 and "--max-calls 3 is reached" in stopped.err
        assert len(server.requests) == 3
        assert command(capsys, "resume", 2, "--max-calls", 5).status == 1
        assert len(server.requests) == 5


@pytest.mark.parametrize("estimated", [False, True])
async def test_the_app_carries_over_a_given_limit_and_no_other(
    store, saves, monkeypatch, estimated
):
    old = Limits(max_calls=2, estimated=estimated)
    with Server() as server:
        define(saves, server)
        plan = make_plan(Experiment("chefshat", ["llm"], 1, 1, {"matches": 1}), saves)
        limits.save(store, [tournaments.create(store, plan)], old)
        raise_version(monkeypatch, "chefshat")
        async with TourneyApp(saves).run_test() as pilot:
            pilot.app.resume(1)
            await until_on(pilot, Confirm)
            await pilot.press("y")
            await until(pilot, lambda: tournaments.is_cancelled(store, 1))
    assert (limits.get(store, 2).limits == old) is not estimated


def test_players_of_older_rules_enter_no_new_tournament_under_their_old_ratings(
    store, saves, monkeypatch, capsys
):
    stored(saves, store, games=1)
    raise_version(monkeypatch, "chefshat")
    status, _, err = command(capsys, "run", "chefshat", "-p", "search", "--against-tournament", 1)
    assert status == 2 and "began under version" in err


def test_a_comparison_begins_again(store, saves, monkeypatch):
    experiment = Experiment("chefshat", FOUR[:2], seed=1, compare=True, margin=0.5, max_games=48)
    plan = make_plan(experiment, saves)
    play_games(store, tournaments.create(store, plan), islice(fixtures(plan), 2))
    raise_version(monkeypatch, "chefshat")
    assert make_plan(remaining_experiment(store, tournaments.get(store, 1)), saves) == plan


def test_a_persons_games_that_do_not_fill_every_table_get_new_seeds(store, saves, monkeypatch):
    plan = make_plan(Experiment("chefshat", ["human:Ada", *FOUR], 2, 1, {"matches": 1}), saves)
    play_games(store, tournaments.create(store, plan), [g for g in fixtures(plan) if g.number == 9])
    raise_version(monkeypatch, "chefshat")
    new = make_plan(remaining_experiment(store, tournaments.get(store, 1)), saves)
    assert (new.entrants, new.total_games) == (plan.entrants, 10)


def test_the_command_line_says_that_a_game_is_no_longer_rated(store, saves, monkeypatch, capsys):
    leave_run(store, saves, answers=1)
    raise_version(monkeypatch)
    assert "so it is not rated" in " ".join(command(capsys, "resume").err.split())


async def test_the_app_continues_a_run_and_says_that_it_is_not_rated(store, saves, monkeypatch):
    left_at = leave_run(store, saves)
    change_rules(monkeypatch)
    app = TourneyApp(saves)
    async with app.run_test(notifications=True) as pilot:
        await until_shown(pilot, "goes on unrated · rules changed")
        await pilot.press("c")
        screen = await until_on(pilot, PlayScreen)
        await until_shown(pilot, "The rules have changed")
        assert screen.opened.views[0] == left_at


async def test_the_app_offers_a_tournaments_remaining_seeds(store, saves, monkeypatch):
    resource_tracker.ensure_running()  # as `launch` does
    stored(saves, store, games=8, played=4)
    raise_version(monkeypatch, "chefshat")
    app = TourneyApp(saves)
    async with app.run_test() as pilot:
        await until_shown(pilot, "4 of 8 games · rules changed")
        await pilot.press("c")
        await until_on(pilot, Confirm)
        await pilot.press("n")
        await until_on(pilot, TournamentScreen)
        assert [each.id for each in tournaments.unfinished(store)] == [1]
        await pilot.press("r")
        await until_on(pilot, Confirm)
        await pilot.press("y")
        await until(pilot, lambda: not tournaments.unfinished(store))
        assert (tournaments.get(store, 2).done, app.screen.tournament) == (4, 2)


def test_a_models_finished_run_is_not_paid_for_again(store, saves, monkeypatch, capsys):
    """It raced a person, who had not finished, so their game is stored under the new rules."""
    with Server(then=completion("Answer: [A]")) as server:
        add_player(saves, "llm", server.player(agent="monolithic"))
        experiment = casual_game("spire", "Ada", ["llm"], {"acts": 1}, 3)
        tournaments.create(store, make_plan(experiment, saves))

        def once_the_model_is_done(question):
            wait_until(
                lambda: (
                    (saved := positions.get(store, LegId(FIRST_CASUAL, 1, 1)))
                    and saved.latest.get("result")
                )
            )
            as_baseline(question)

        play(store, FIRST_CASUAL, 10, once_the_model_is_done)
        paid = store.value("SELECT count(*) FROM calls")
        change_rules(monkeypatch)
        finish(store)
    assert store.value("SELECT count(*) FROM calls WHERE step < 0") == paid > 0
    assert store.value("SELECT count(*) FROM calls") == paid
    for words in ("replay 1", "export calls", "export moves"):
        assert command(capsys, *words.split()).status == 0
