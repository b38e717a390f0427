import pytest

from tests.support.driving import SMALL, line_with, screen_text, until, until_on, until_shown
from tests.support.model_server import Server, status
from tourney.core.spending import Limits
from tourney.planning.experiment import Experiment, casual_game
from tourney.planning.player_files import add_player
from tourney.store import limits
from tourney.tui.app import TourneyApp
from tourney.tui.llm.budget import BudgetDialog
from tourney.tui.screens.new_tournament import NewTournament
from tourney.tui.shell.dialogs import Confirm


def limit_field(app, name):
    rows = app.screen.query("BudgetSection SettingRow")
    return next(row.controls[name] for row in rows if name in row.controls)


@pytest.mark.extended
async def test_a_budget_is_offered_kept_and_asked_for_again_on_a_resume(saves):
    with Server(then="Hmm.") as server:
        add_player(saves, "llama", server.player(retries=0))
        app = TourneyApp(saves)
        last = {"options": {"matches": 1}, "schedule": {"games": 1}}
        app.preferences.setups["NewTournament chefshat"] = last
        async with app.run_test(size=SMALL) as pilot:
            await pilot.press("t")
            form = await until_on(pilot, NewTournament)
            await until_shown(pilot, "= 1 game")
            assert "Budget" not in screen_text(app)
            form.lineup.rows[0].player.value = "llama"
            await until_shown(pilot, "Estimate for llama: ")
            limit_field(app, "max-cost").value = "1"
            await pilot.press("ctrl+s")
            await until_shown(pilot, "needs input_price")
            assert not server.connections
            limit_field(app, "max-cost").value = ""
            limit_field(app, "max-calls").value = "2"
            await pilot.press("ctrl+s")
            await until_shown(pilot, "max-calls 2 is reached")
            await pilot.press("enter")
            await until_shown(pilot, "Models: 2 calls")
            await until_shown(pilot, "r Resume")
            await pilot.press("r")
            await until_on(pilot, BudgetDialog)
            assert (limit_field(app, "max-calls").text, len(server.requests)) == ("2", 2)
            limit_field(app, "max-calls").value = ""
            await pilot.press("ctrl+s")
            await until_shown(pilot, "Finished")
            assert f"Models: {len(server.requests)} calls" in screen_text(app)
            assert "! llama: 100% of its moves were replaced." in screen_text(app)
            assert line_with(app, " llama  ").rstrip().endswith(f"! {len(server.requests)}")


@pytest.mark.extended
async def test_the_tournament_screen_shows_back_offs_and_cost(saves):
    with Server("Answer: [A]", status(429, "[/slow]", retry_after=200)) as server:
        add_player(saves, "llama", server.player(input_price=0, output_price=10**6))
        app = TourneyApp(saves)
        async with app.run_test(size=SMALL) as pilot:
            app.play(Experiment("chefshat", ["llama"], games=1, seed=1))
            await until_on(pilot, Confirm)
            assert not server.connections
            await pilot.press("y")
            await until_shown(pilot, "llama waits: HTTP 429: [/slow]")
            await until_shown(pilot, "cost 3.00")
            assert "attempt 2 in " in line_with(app, "game 1")
            await pilot.press("p")
            await until(pilot, lambda: "waits" not in screen_text(app))


@pytest.mark.extended
async def test_a_persons_game_has_a_limit_and_asks_for_another_only_once_it_is_reached(saves):
    with Server() as server:
        add_player(saves, "llama", server.player(agent="monolithic"))
        app = TourneyApp(saves)
        async with app.run_test(size=SMALL) as pilot:
            game, _ = await app.enter(casual_game("spire", "Ada", ["llama"], {"acts": 1}, seed=1))
            assert limits.get(app.store, game).limits.estimated
            limits.save(app.store, [game], Limits(max_calls=3))
            app.resume(game)
            await until_shown(pilot, "max-calls 3 is reached")
            app.resume(game)
            await until_on(pilot, BudgetDialog)
            assert (limit_field(app, "max-calls").text, len(server.requests)) == ("3", 3)
