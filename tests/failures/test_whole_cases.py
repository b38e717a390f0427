"""Faults met in other arenas, from end to end, where other tests take each part on its own."""

import asyncio
import re
import sys
from itertools import permutations

import pytest

from players.entrant import Definition
from rulesets.chefshat.moves import PASS
from tests.support.bots import still_running
from tests.support.commands import wait_until
from tests.support.driving import SMALL, screen_text, until, until_shown
from tests.support.llm_games import play, standing
from tests.support.model_server import HANG, Server, completion, first_option
from tests.support.people import play as play_as_person
from tests.tourney.games.chefshat.tui.seated import seated, set_table
from tests.tourney.tui.llm.screens import LLAMA_OPENS, against
from tourney.core.record import GameRecord
from tourney.core.referee import play_legs
from tourney.core.schedule import fixtures
from tourney.core.updates import Moved, Notice
from tourney.planning.experiment import Experiment, make_plan
from tourney.results.standings.tables import leaderboard, tournament_standings
from tourney.store import Store, locks, pools, results, tournaments
from tourney.tui.play.session import Session


@pytest.mark.extended
def test_four_equal_runs_share_a_rank_and_a_rating_in_every_order(saves):
    twins = [Definition(name, {"kind": "builtin", "player": "random"}) for name in "abcd"]
    runs, ratings = {}, set()
    for order in permutations("abcd"):
        plan = make_plan(Experiment("spire", order, 1, 1, {"acts": 1}, definitions=twins), saves)
        [race] = fixtures(plan)
        runs = runs or dict(zip(order, play_legs(race.legs)[0], strict=True))
        with Store(saves.database, create=False) as store:
            tournament = tournaments.create(store, plan)
            results.add_games(store, tournament, [GameRecord(race, [runs[each] for each in order])])
            for table in (
                tournament_standings(store, tournament),
                leaderboard(store, pools.get(store, 1)),
            ):
                assert [row.rank for row in table.rows] == [1] * 4
            ratings |= {tuple(row.values()) for row in store.rows("SELECT mu, sigma FROM ratings")}
    assert len(ratings) == 1


@pytest.mark.extended
def test_a_request_of_the_last_game_that_is_never_answered_ends_at_its_deadline(store, saves):
    readable = []

    def step(seen):
        with Store(saves.database) as onlooker:
            if readable or not tournaments.get(onlooker, 1).done:
                return first_option(seen)
            readable.append(tournament_standings(onlooker, 1).games)
            return HANG

    with Server(then=step) as server:
        assert play(store, saves, server.player(concurrency=1, deadline=2), games=2).finished
        assert readable == [1] and server.in_flight == 1
    assert set(standing(store).to_json()["faults_by_kind"]) == {"late"}


def test_neither_a_rival_nor_a_person_gets_a_models_reasoning_or_its_hand(store, saves):
    secret = completion("MARKER\nAnswer: [A]", reasoning="MARKER")
    with Server(then=secret) as secretive, Server() as rival:
        models = [
            Definition("a", secretive.player()),
            Definition("b", rival.player(agent="global")),
        ]
        experiment = Experiment(
            "chefshat", ["human", "a", "b"], 1, 1, {"matches": 1}, definitions=models
        )
        updates = play_as_person(store, tournaments.create(store, make_plan(experiment, saves)))
    hands = re.findall(r"Your hand: ((?:\d+ ){7,}\d+)", repr(secretive.requests))
    shown = repr([rival.requests, updates])
    assert hands and rival.requests and any(isinstance(each, Moved) for each in updates)
    for hidden in ("MARKER", *hands, *(hand.replace(" ", ", ") for hand in hands)):
        assert hidden not in shown


async def test_quitting_the_app_does_not_wait_for_a_held_reply_and_keeps_the_moves(saves, store):
    with Server(first_option, HANG) as server:
        async with against(saves, server, settings={"deadline": 3600}) as pilot:
            app = pilot.app
            while len(server.requests) < 2:
                await until(
                    pilot, lambda: server.requests[1:] or getattr(app.screen, "question", None)
                )
                if question := app.screen.question:
                    app.screen.answer(question.actions[0])
            [session] = app.playing.values()
            await pilot.press("ctrl+q")
        session.join(60)
        assert server.in_flight == 1 and not locks.is_running(store, session.tournament)
    assert store.value("SELECT count(*) FROM journal WHERE seat = 1") == 1


@pytest.mark.extended
@pytest.mark.skipif(sys.platform != "linux", reason="a bot's daemon escapes elsewhere")
@pytest.mark.parametrize("key", ["escape", "ctrl+q"], ids=["closing the table", "quitting"])
async def test_leaving_in_the_app_while_an_outside_bot_thinks(saves, thinking, key):
    app, tournament, plan = set_table(saves, LLAMA_OPENS, entrants=["human", "bot"])
    async with app.run_test() as pilot:
        app.begin(tournament, plan)
        processes = await asyncio.to_thread(thinking)
        await until_shown(pilot, "esc leave")
        await pilot.press(key)
        if key == "escape":
            await until(pilot, lambda: not still_running(processes))
    wait_until(lambda: not still_running(processes))


async def test_a_toast_shows_brackets_as_they_are(saves):
    app, tournament, plan = set_table(saves, 1)
    async with app.run_test(notifications=True) as pilot:
        Session(app, tournament, plan)._hear(Notice("[/INST] [b [/"))
        await until_shown(pilot, "[/INST] [b [/")


async def test_with_a_whole_hand_every_action_and_the_footer_fit_a_small_terminal(saves):
    async with seated(saves, 2, SMALL, skip_to=lambda view: view.board) as pilot:
        await until_shown(pilot, "p pass")  # the footer is drawn after the table
        question, lines = pilot.app.screen.question, screen_text(pilot.app).splitlines()
        assert len(question.view.hand) == 17 and PASS in question.actions
        assert "Play " in lines[22] and "Pass" in lines[22]
        assert all(hint in lines[23] for hint in ("p pass", "? ", "esc leave"))
