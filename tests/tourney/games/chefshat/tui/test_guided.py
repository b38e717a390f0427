import pytest
from textual.content import Content

from rulesets.chefshat.view import PLAY
from tests.support import people
from tests.support.driving import SMALL, screen_text, until, until_on, until_shown
from tests.support.scenes import left_game
from tests.tourney.games.chefshat.tui.seated import go_on, play_out, shown_view, until_wanted
from tests.tourney.tui.review.planting import opened
from tourney.games.chefshat.tui.screen import TableScreen
from tourney.games.chefshat.tui.table import Tabletop
from tourney.planning.experiment import casual_game
from tourney.store import games, tournaments
from tourney.tui.app import TourneyApp
from tourney.tui.profile.naming import NameDialog
from tourney.tui.screens.home import Home
from tourney.tui.screens.new_game import NewGame
from tourney.tui.screens.tutorial import TutorialOffer

pytestmark = pytest.mark.extended


async def test_plain_play_meets_every_rule_whole_at_80x24_and_nothing_is_rated(saves, monkeypatch):
    shown, show = [], Tabletop.show_lesson
    monkeypatch.setattr(
        Tabletop, "show_lesson", lambda table, lesson: (shown.append(lesson), show(table, lesson))
    )
    async with opened(saves, SMALL) as pilot:
        app, titles = pilot.app, {}
        app.preferences.speed = "instant"
        await pilot.press("h")
        await until_wanted(pilot)
        while "Over to you" not in titles:
            if lesson := shown[-1]:
                titles[lesson.title] = shown_view(app).match
                ending = Content.from_markup(lesson.text).plain.split()[-1]
                assert ending in screen_text(app), lesson.title
            await go_on(pilot)
        assert set(titles) == {
            *("The aim", "The golden 11", "A pizza", "Passing", "Beating a set", "Holding back"),
            *("A finished pizza", "Leading", "Jokers", "Keeping the lead", "Going out", "Roles"),
            *("Choosing a gift", "Over to you"),
        }
        assert (shown_view(app).phase, shown_view(app).past_orders[0][0]) == (PLAY, 0)
        shown.clear()
        await play_out(pilot)
        assert not any(shown) and games.get(app.store, 1).unrated_because


@pytest.mark.parametrize(("key", "is_guided"), [("enter", True), ("n", False)])
async def test_a_newcomer_is_offered_it_once(saves, key, is_guided):
    async with opened(saves) as pilot:
        pilot.app.preferences.name = "Ada"
        app = pilot.app
        await pilot.press("1")
        await until_on(pilot, TutorialOffer)
        await pilot.press(key)
        await until_wanted(pilot)
        assert ("The aim" in screen_text(app)) == is_guided
        await pilot.press("escape")
        await until_on(pilot, Home)
        await until(pilot, lambda: not app.at_table)
        await pilot.press("1")
        assert not (await until_on(pilot, TableScreen)).plan.starts


async def test_someone_who_has_played_is_not_asked(saves, store):
    people.play(store, left_game(saves, store)[0])
    async with opened(saves) as pilot:
        pilot.app.preferences.name = "Ada"
        await pilot.press("1")
        assert not (await until_on(pilot, TableScreen)).plan.starts


async def test_a_first_game_from_the_command_line_follows_the_guided_one_and_the_name(saves):
    app = TourneyApp(saves, casual_game("chefshat", None, ["larger-value"], {}, seed=7))
    async with app.run_test(size=SMALL) as pilot:
        await until_on(pilot, TutorialOffer)
        await pilot.press("y")
        await until_shown(pilot, "The aim")
        await pilot.press("escape")
        await until_on(pilot, NameDialog)
        await pilot.press(*"Bo", "enter")
        plan = (await until_on(pilot, TableScreen)).plan
        assert (plan.seed, plan.starts) == (7, ())
        assert [each.name for each in plan.entrants[:2]] == ["Bo", "larger-value"]


async def test_new_game_offers_it_and_keeps_the_form(saves):
    async with opened(saves) as pilot:
        await pilot.press("n")
        await until_shown(pilot, "A rated game against")
        await pilot.press("ctrl+s")
        await until_on(pilot, TutorialOffer)
        await pilot.press("escape")
        await until_on(pilot, NewGame)
        assert not tournaments.unfinished(pilot.app.store)
        await pilot.press("ctrl+s")
        await until_on(pilot, TutorialOffer)
        await pilot.press("n")
        assert not (await until_on(pilot, TableScreen)).plan.starts
