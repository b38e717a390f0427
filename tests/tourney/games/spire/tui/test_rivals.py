"""The line that shows a race during a run."""

import pytest

from tests.support.driving import line_with, screen_text, until, until_shown
from tests.tourney.games.spire.tui import views
from tests.tourney.games.spire.tui.seated import asked, press, running
from tourney.games.spire.floor_comparison import NamedRun
from tourney.games.spire.floors import FloorPlayed, floors_of
from tourney.games.spire.tui.rivals import ANY_FLOOR, race_line
from tourney.results.replay.recording import frames_of
from tourney.store import games


def floor(number, hp, *choices, ending=""):
    return FloorPlayed(number, "monster", "Cultist", 0, hp, 0, choices, ending)


SURVIVOR = [floor(1, 70, "took Inflame"), floor(2, 61, "rested"), floor(3, 40), floor(4, 9)]
VICTIM = [*SURVIVOR[:2], floor(3, 0, ending="died")]


def line(finished, width=78, **runs):
    return race_line([NamedRun(*each) for each in runs.items()], finished, width).plain


def test_it_tells_of_the_floor_last_finished():
    assert line(None, a=SURVIVOR, b=VICTIM) == "Racing a, b"
    assert line(1, a=SURVIVOR) == "Floor 1  a: 70 HP, took Inflame"
    assert line(3, a=SURVIVOR, b=VICTIM) == "Floor 3  a: 40 HP · b: died on floor 3"
    assert line(4, a=SURVIVOR[:3], b=VICTIM) == "Floor 4  a: not there yet · b: died on floor 3"


def test_an_event_is_told_by_what_came_of_it_or_by_its_name():
    cleric = floor(1, 70, 'chose "Ignored"')._replace(room="event", name="The Cleric")
    assert line(1, a=[cleric]).endswith("70 HP, left The Cleric")
    purged = cleric._replace(choices=('chose "Card Removal"', "removed Strike"))
    assert line(1, a=[purged]).endswith("70 HP, removed Strike")


@pytest.mark.parametrize("finished", [1, 2])
def test_nothing_ahead_shows_not_even_a_death(finished):
    alike = {line(finished, a=run) for run in (SURVIVOR, VICTIM, SURVIVOR[:finished])}
    assert len(alike) == 1


def test_choices_give_way_before_any_hp_and_names_stay_text():
    shopping = [floor(1, 70, "bought Bag of Preparation", "bought Fiend Fire", "removed Strike")]
    shown = line(1, **{"[b]x[/]": shopping, "baseline": shopping, "search": shopping})
    assert len(shown) <= 78 and shown.count("70 HP") == 3 and "[b]x[/]: " in shown


@pytest.mark.extended
async def test_it_fits_under_the_largest_hand(saves):
    async with asked(saves, views.CROWD) as (pilot, _):
        assert len(views.CROWD.fight.hand) == 10
        assert "random" in screen_text(pilot.app).splitlines()[-3]


@pytest.mark.extended
async def test_a_real_race_shows_the_rivals_floor_while_the_run_goes_on(saves):
    async with running(saves, 3, rivals=["baseline"], acts=1) as pilot:
        app = pilot.app
        assert "Racing baseline" in screen_text(app)
        while not app.screen.scene.view.history:
            await press(pilot, "1", "enter")
        await until(pilot, lambda: " HP" in line_with(app, "baseline"))
        shown = line_with(app, "baseline").strip()
        await press(pilot, "r", "y")
        await until_shown(pilot, "Run abandoned")
        [game] = await until(pilot, lambda: list(games.in_rated_order(app.store)))
        first, *later = floors_of(frames_of(app.store, game, 1))
        assert later and shown.startswith(f"Floor 0  baseline: {first.hp} HP")


def test_once_the_persons_run_is_over_it_tells_how_far_each_has_got():
    shown = line(ANY_FLOOR, a=SURVIVOR, b=VICTIM, c=[])
    assert shown == "a: past floor 4 with 9 HP · b: died on floor 3 · c: starting"
