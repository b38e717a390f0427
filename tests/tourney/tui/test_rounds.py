"""The app sets up designs, finals and late entries, and draws the rounds."""

import pytest

from tests.support.background import create
from tests.support.commands import FOUR, command, run
from tests.support.driving import click_on, line_with, screen_text, until, until_on, until_shown
from tests.support.entries import GOOD, write
from tourney.planning.resuming import restore_plan
from tourney.results.standings.tables import tournament_standings
from tourney.store import tournaments
from tourney.tui.app import TourneyApp
from tourney.tui.forms.settings import SettingRow
from tourney.tui.screens.new_stage import FinalDialog, LateEntryDialog
from tourney.tui.screens.new_tournament import NewTournament
from tourney.tui.screens.player_page import PlayerPage
from tourney.tui.screens.rounds import RoundsPage
from tourney.tui.screens.tournament import TournamentScreen
from tourney.tui.widgets.standings import table_lines

pytestmark = [pytest.mark.extended, pytest.mark.usefixtures("no_processes")]

SHORT = {"games": 4, "options": {"matches": 1}}
FIVE = [*FOUR, "fewest-lowest"]


async def opened(pilot, tournament):
    pilot.app.show(TournamentScreen(tournament))
    await until_on(pilot, TournamentScreen)


async def test_the_form_has_each_designs_own_fields_and_starts_it(saves, store):
    app = TourneyApp(saves)
    app.preferences.setups["NewTournament chefshat"] = {"entrants": FIVE, "options": {"matches": 1}}
    async with app.run_test(size=(80, 30)) as pilot:
        await pilot.press("t")
        form = await until_on(pilot, NewTournament)
        await until_shown(pilot, "5 tables × 24 games")
        next(e for e in form.query(SettingRow) if "design" in e.controls).controls["design"].focus()
        await pilot.press("right")
        await until_shown(pilot, "Swiss among 5: 6 rounds, with 4 games")
        assert "seating" not in screen_text(app)
        await pilot.press("down", "1")
        await until_shown(pilot, "✗ rounds")
        await pilot.press("up", "right")
        await until_shown(pilot, "Knockout: 5 → 4 players, with 24 games")
        await pilot.press("ctrl+s")
        await until_shown(pilot, "Finished · 72 games")
    assert tournaments.get(store, 1).kind == "knockout"


async def test_a_tournaments_page_adds_a_late_entry_and_a_final(saves, store):
    tournament = run(saves, entrants=FIVE, **SHORT)
    app = TourneyApp(saves)
    async with app.run_test() as pilot:
        await opened(pilot, tournament)
        await pilot.press("e")
        await until_on(pilot, LateEntryDialog)
        await until_shown(pilot, "Late entry of 1 player")
        await pilot.press("down", "left", "left")
        await until_shown(pilot, "has entered already")
        await pilot.press("ctrl+s", "right", "right", "ctrl+s")
        await until_shown(pilot, "Finished · 52 games")
        await until(pilot, lambda: not app.playing)
        await pilot.press("f")
        await until_on(pilot, FinalDialog)
        await pilot.press("7")
        await until_shown(pilot, "needs more than the 6")
        await pilot.press("backspace", "ctrl+s")
        await until_shown(pilot, "Finished · 76 games")
        assert "reached" in screen_text(app) and " the final." in screen_text(app)
    stages = tournament_standings(store, tournament).stages
    assert [each.kind for each in stages.all] == ["round robin", "late", "final"]


@pytest.mark.usefixtures("sandbox")
async def test_a_late_folder_is_checked_and_its_good_entries_play_confined(saves, store, tmp_path):
    tournament = run(saves, entrants=FIVE, **SHORT)
    folder = write(tmp_path / "late", {"good.py": GOOD, "broken.py": "def ("})
    app = TourneyApp(saves)
    async with app.run_test() as pilot:
        await opened(pilot, tournament)
        await pilot.press("e")
        await until_on(pilot, LateEntryDialog)
        app.focused.value = str(folder)
        await pilot.press("down", "delete", "down", "2")
        await until_shown(pilot, "checked first")
        await pilot.press("ctrl+s")
        await until_shown(pilot, "broken was rejected")
        await pilot.press("y")
        await until_shown(pilot, "Finished · 36 games")
    newcomer = restore_plan(tournaments.get(store, tournament)).entrants[-1]
    assert (newcomer.name, newcomer.settings["sandbox"]) == ("good", True)


async def test_the_bracket_follows_a_player_by_keys_and_by_mouse(saves, store):
    tournament = run(saves, entrants=FIVE, design="knockout", **SHORT)
    best, *_, out = (row.label for row in tournament_standings(store, tournament).rows)
    app = TourneyApp(saves)
    async with app.run_test() as pilot:
        await opened(pilot, tournament)
        await pilot.press("o")
        await until_on(pilot, RoundsPage)
        await until_shown(pilot, "Final: 1st at table 1")
        assert f"▸{best}" in line_with(app, "★")
        await pilot.press("left")
        await until_shown(pilot, "Semi-final: ")
        await click_on(pilot, out)
        await until_shown(pilot, f"{out} · 5th in the standings")
        await pilot.press("right")
        await until_shown(pilot, "Final: did not play")
        await pilot.press("slash", *best, "enter")
        await until_shown(pilot, f"{best} · 1st in the standings")
        await pilot.press("enter")
        await until_on(pilot, PlayerPage)


def test_a_narrow_table_keeps_room_for_names_beside_the_round_reached(capsys, saves, store):
    tournament = run(saves, entrants=FIVE, design="knockout", **SHORT)
    command(capsys, "final", tournament, "--games", 4)
    lines = [each.plain for each in table_lines(tournament_standings(store, tournament), 75)]
    assert "semi-final of stage 1" in lines[-1]
    assert any("larger-value" in each for each in lines)


async def test_rounds_that_are_not_drawn_say_how_many_will_play(saves, store):
    tournament, _ = create(store, saves, "spire", ["random"] * 5, design="knockout")
    app = TourneyApp(saves)
    async with app.run_test() as pilot:
        await opened(pilot, tournament.id)
        assert "Knockout, round 1 of 3" in screen_text(app)
        await pilot.press("o")
        await until_on(pilot, RoundsPage)
        await pilot.press("down", "right", "right", "enter")
        await until_shown(pilot, "Final: not drawn yet")
        assert "2 players to come" in screen_text(app)
