"""The fight lab in the app."""

import pytest

from tests.support.driving import SMALL, click_on, screen_text, until, until_on, until_shown
from tourney.games.spire.tui.lab.form import FightLab
from tourney.games.spire.tui.lab.results import LabResults
from tourney.games.spire.tui.screen import RunScreen
from tourney.tui.app import TourneyApp
from tourney.tui.replay.screen import ReplayScreen

pytestmark = [pytest.mark.extended, pytest.mark.usefixtures("no_processes")]


async def open_lab(pilot):
    await pilot.press("f")
    await until_on(pilot, FightLab)
    return pilot.app.screen


async def test_names_are_completed_and_the_setup_is_remembered(saves):
    async with TourneyApp(saves).run_test(size=SMALL) as pilot:
        lab = await open_lab(pilot)
        await pilot.press("down", *", 2 pomm")
        await until_shown(pilot, "Deal 9 damage")
        await pilot.press("enter", *"+, fi")
        await until_shown(pilot, "Fire Breathing")
        await click_on(pilot, "Fire Breathing")
        await until_shown(pilot, "13 cards, 80 HP against act 1 elites")
        deck = "Strike*5, Defend*4, Bash, 2 Pommel Strike+, Fire Breathing"
        assert lab.lists["deck"].text == deck
        await pilot.press("enter", *", [/]vajara")
        await until_shown(pilot, "the nearest is 'Vajra'")
        await pilot.press("ctrl+s", "escape")
        assert not pilot.app.playing
    async with TourneyApp(saves).run_test(size=SMALL) as pilot:
        assert (await open_lab(pilot)).lists["deck"].text == deck


async def test_a_run_gives_its_verdict_and_enter_replays_the_worst_fight(saves, store):
    async with TourneyApp(saves).run_test(size=SMALL) as pilot:
        lab = await open_lab(pilot)
        lab.lists["encounter"].text, lab.lists["add"].text = "Cultist", "Wound*9"
        lab.numbers["fights"].value = "8"
        await pilot.press("ctrl+s")
        await until_shown(pilot, "16/16 finished")
        assert "Worse. With Wound*9, baseline loses" in screen_text(pilot.app)
        await pilot.press("enter")
        await until(pilot, lambda: isinstance(pilot.app.screen, ReplayScreen))
        assert pilot.app.screen.game.seats[0].score == store.value("SELECT max(score) FROM seats")
        await until_shown(pilot, "Cultist")
        await pilot.press("L")
        await until_on(pilot, FightLab)
        fields = pilot.app.screen.lists
        assert (fields["deck"].text, fields["add"].text) == (
            "Strike*5, Defend*4, Bash, Wound*9",
            "",
        )
        await pilot.press("escape", "escape")
        await until_on(pilot, LabResults)
        await pilot.press("escape")
        await until_on(pilot, FightLab)


async def test_a_fight_by_hand(saves):
    async with TourneyApp(saves).run_test(size=SMALL) as pilot:
        lab = await open_lab(pilot)
        lab.lists["encounter"].text, lab.numbers["HP"].value = "nob", "33"
        await click_on(pilot, "By hand")
        await until(pilot, lambda: isinstance(pilot.app.screen, RunScreen))
        await until_shown(pilot, "Gremlin Nob")
        assert "33/80" in screen_text(pilot.app)


async def test_another_character_brings_its_starters_and_keeps_what_was_added(saves):
    async with TourneyApp(saves).run_test(size=SMALL) as pilot:
        lab = await open_lab(pilot)
        await pilot.press("down", *", Claw", "up", "up", "right")
        await until_shown(pilot, "13 cards, 70 HP")
        assert lab.lists["deck"].text == "Strike*5, Defend*5, Survivor, Neutralize, Claw"
        assert lab.lists["relics"].text == "Ring of the Snake"
        offered = await until(pilot, lambda: lab.lists["players"].notes)
        assert "search" in offered and "champion" not in offered
        await pilot.press("escape")
    async with TourneyApp(saves).run_test(size=SMALL) as pilot:
        await open_lab(pilot)
        await until_shown(pilot, "13 cards, 70 HP")
        await click_on(pilot, "By hand")
        await until_shown(pilot, "70/70")
