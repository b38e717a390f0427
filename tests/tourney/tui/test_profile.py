import pytest

from players.chefshat import CATALOG
from tests.support.careers import played_by
from tests.support.challenges import played, resign, set_clock
from tests.support.commands import command
from tests.support.driving import SMALL, click_on, screen_text, until, until_on, until_shown
from tests.support.scenes import AWKWARD, left_game
from tourney.planning.experiment import Experiment, casual_game
from tourney.results.challenges.daily import daily, today
from tourney.store import tournaments
from tourney.tui.app import TourneyApp
from tourney.tui.play.result import ResultScreen
from tourney.tui.play.screen import PlayScreen
from tourney.tui.profile.history import History
from tourney.tui.profile.naming import NameDialog
from tourney.tui.profile.page import ProfilePage
from tourney.tui.replay.screen import ReplayScreen
from tourney.tui.shell.preferences import Preferences

pytestmark = pytest.mark.extended


@pytest.fixture(autouse=True)
def no_guided_game(saves):
    preferences = Preferences.load(saves)
    preferences.introduced = ["chefshat"]
    preferences.save()


async def seated_as(pilot):
    return (await until_on(pilot, PlayScreen)).plan.entrants[0].name


async def test_the_first_game_asks_for_a_name_and_keeps_it(saves, store):
    app = TourneyApp(saves)
    async with app.run_test(size=SMALL) as pilot:
        await pilot.press("1")
        await until_on(pilot, NameDialog)
        await pilot.press("escape")
        await until(pilot, lambda: not app.at_table)
        assert not tournaments.unfinished(store)

        await pilot.press("1")
        await until_on(pilot, NameDialog)
        await pilot.press(*"Random", "enter")
        await until_shown(pilot, "a bot is called Random")
        await pilot.press("ctrl+u", *" Zo ", "enter")
        assert await seated_as(pilot) == Preferences.load(saves).name == "Zo"


async def test_one_enter_does_not_skip_the_name_but_two_do(saves):
    app = TourneyApp(saves)
    async with app.run_test(size=SMALL) as pilot:
        await pilot.press("1")
        dialog = await until_on(pilot, NameDialog)
        await pilot.press("enter")
        assert app.screen is dialog
        await pilot.press("enter")
        assert await seated_as(pilot) == "human"


async def test_someone_who_has_played_without_a_name_is_not_asked(saves, store):
    left_game(saves, store, "human")
    async with TourneyApp(saves).run_test(size=SMALL) as pilot:
        await pilot.press("1")
        assert await seated_as(pilot) == "human"


async def test_home_says_where_a_left_run_stands(saves):
    app = TourneyApp(saves)
    async with app.run_test(size=SMALL) as pilot:
        app.play(casual_game("spire", "Ada", [], {"character": "silent"}, may_run_alone=True))
        run = await until_on(pilot, PlayScreen)
        await until(pilot, lambda: run.question)
        run.answer(run.question.actions[1])
        await until(pilot, lambda: run.question)
        await pilot.press("escape")
        await until_shown(pilot, "Silent, floor 0, ")


def test_the_play_command_uses_the_name_that_the_app_has(saves, store, capsys, monkeypatch):
    preferences = Preferences.load(saves)
    preferences.name, preferences.introduced = "Ada", ["chefshat"]
    preferences.save()
    monkeypatch.setattr("tourney.tui.app.launch", lambda *given: None)
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    for flags in ([], ["--name", "human"]):
        command(capsys, "play", "chefshat", "--saves", saves.folder, *flags)
    assert [each.names[0] for each in tournaments.unfinished(store)] == ["human", "Ada"]


@pytest.mark.parametrize("flags", [[], ["--name", "Bo"], ["--seed", "1"], ["--yes"]])
def test_a_first_play_command_waits_for_a_name_unless_a_script_may_have_given_it(
    saves, store, capsys, monkeypatch, flags
):
    openings = []
    monkeypatch.setattr("tourney.tui.app.launch", lambda _, opening, __: openings.append(opening))
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    assert command(capsys, "play", "chefshat", "-p", "nobody", *flags).status == 2
    assert command(capsys, "play", "chefshat", *flags).status == 0
    (opening,) = openings
    assert isinstance(opening, Experiment) == (not flags) == (not tournaments.unfinished(store))


async def test_the_profile_leads_to_a_runs_deck_and_replay_and_to_another_name(saves, store):
    played_by(saves, store, "chefshat", "larger-value", ["random"] * 3, 1, name="Bo")
    played_by(saves, store, "spire", "random", [], 2, name=AWKWARD, hint=True)
    app = TourneyApp(saves)
    app.preferences.name = AWKWARD
    async with app.run_test(size=SMALL) as pilot:
        await pilot.press("o")
        await until_shown(pilot, "What killed you")
        assert AWKWARD in screen_text(app) and "You have won 0 of 1 run" in screen_text(app)
        await pilot.press("h")
        await until_on(pilot, History)
        await pilot.press("enter")
        await until_shown(pilot, "Final deck of")
        await pilot.press("r")
        await until_on(pilot, ReplayScreen)
        await pilot.press("escape", "escape", "escape")
        await until_on(pilot, ProfilePage)
        await click_on(pilot, "Chef's Hat")
        await until_shown(pilot, "Played here as Bo?")
        await pilot.press("n")
        await until_on(pilot, NameDialog)
        await pilot.press(*"bo", "enter")
        await until_shown(pilot, "You have won 1 of 1 game")


async def test_a_win_offers_the_next_level_with_the_same_rules(saves):
    app = TourneyApp(saves)
    app.preferences.speed = "instant"
    async with app.run_test(size=SMALL) as pilot:
        app.play(casual_game("chefshat", "Ada", ["random"] * 3, {"matches": 1}, seed=1))
        table = await until_on(pilot, PlayScreen)

        def is_over():
            if table.question:
                table.answer(max(table.question.actions, key=lambda m: (m.value, len(m.cards))))
            elif table.waits_for_enter:
                table.go_on()
            return isinstance(app.screen, ResultScreen)

        await until(pilot, is_over)
        await until_shown(pilot, "You win!")
        await click_on(pilot, "Middle level (n)")
        await until(pilot, lambda: isinstance(app.screen, PlayScreen) and app.screen is not table)
        plan = app.screen.plan
        assert [each.name for each in plan.entrants] == ["Ada", *[CATALOG.levels["middle"]] * 3]
        assert plan.options["matches"] == 1


async def test_the_profile_has_the_persons_daily_streak(saves, store, monkeypatch):
    for day in (1, 2):
        set_clock(monkeypatch, f"2027-03-0{day}T12:00Z")
        played(store, daily("spire", today())._replace(rivals=()), respond=resign)
    app = TourneyApp(saves)
    app.preferences.name = "Ada"
    async with app.run_test(size=SMALL) as pilot:
        await pilot.press("o")
        await until_shown(pilot, "Ada · daily streak of 2 days")
