import json

import pytest
from textual.command import CommandPalette
from textual.widgets import Input

from players.chefshat import CATALOG
from tests.support.driving import click_on, line_with, screen_text, until, until_on, until_shown
from tests.support.scenes import AWKWARD, left_game, stored
from tourney.store import locks, tournaments
from tourney.store.journal import decisions_made
from tourney.tui.app import TourneyApp
from tourney.tui.play.screen import PlayScreen
from tourney.tui.screens import home
from tourney.tui.screens.home import Home
from tourney.tui.screens.leaderboard import Leaderboard
from tourney.tui.screens.tournament import TournamentScreen
from tourney.tui.shell.dialogs import Confirm, ErrorDialog, Help
from tourney.tui.shell.preferences import Preferences
from tourney.util.errors import TourneyError


async def test_one_key_starts_one_game_which_can_be_left_and_continued(saves, store):
    app = TourneyApp(saves)
    app.preferences.introduced = ["chefshat"]
    app.preferences.name = "Ada"
    async with app.run_test() as pilot:
        app.action_go("quick chefshat")
        await pilot.press("1")  # an impatient second request
        table = await until_on(pilot, PlayScreen)
        (game,) = tournaments.unfinished(store)
        assert game.casual and game.names == ["Ada", *[CATALOG.levels["easy"]] * 3]

        table.pacer.hurry()
        await until(pilot, lambda: table.question)
        table.answer(table.question.actions[0])
        await until(pilot, lambda: decisions_made(store, game.id))
        await pilot.press("escape")
        await until(pilot, lambda: not app.playing)
        await until_shown(pilot, "match 1 of 5, 0 points")
        await pilot.press("c")
        table = await until_on(pilot, PlayScreen)
        assert table.opened.resumed and table.opened.leg.tournament == game.id


@pytest.mark.extended
async def test_enter_and_c_go_back_to_the_game_just_left_and_not_the_newest(saves, store):
    older, newer = (left_game(saves, store)[0] for _ in range(2))
    app = TourneyApp(saves)
    app.preferences.introduced = ["chefshat"]
    app.preferences.name = "Ada"

    async def sit_down_with(*keys):
        await pilot.press(*keys)
        table = await until_on(pilot, PlayScreen)
        await pilot.press("escape")
        await until(pilot, lambda: not app.at_table)
        left = table.opened.leg.tournament
        await until(pilot, lambda: home.data.unfinished[0].tournament.id == left)
        return left

    async with app.run_test() as pilot:
        home = await until_on(pilot, Home)
        assert await sit_down_with("down", "enter") == older
        assert await sit_down_with("c") == older
        assert await sit_down_with("enter") == older
        third = await sit_down_with("down", "down", "enter")
        assert third > newer
        assert await sit_down_with("enter") == third
    assert len(tournaments.unfinished(store)) == 3


@pytest.mark.extended
async def test_the_arrows_reach_every_place_and_playing_comes_first(saves):
    app = TourneyApp(saves)
    async with app.run_test(size=(80, 24)) as pilot:
        await until_on(pilot, Home)
        reached, untried = set(), [(app.focused, 0)]
        assert app.focused.highlighted_option.id == "quick chefshat"
        while untried:
            menu, line = untried.pop()
            if (name := menu.get_option_at_index(line).id) in reached:
                continue
            reached.add(name)
            for key in ("down", "right", "up"):
                menu.highlighted = line
                app.screen.set_focus(menu)
                await pilot.press(key)
                untried.append((app.focused, app.focused.highlighted))
        assert reached == set(app.places)
        assert all(each.title in screen_text(app) for each in app.places.values())


async def test_a_small_screen_has_room_for_seven_things_to_continue(saves, store):
    for _ in range(7):
        stored(saves, store, played=0)
    app = TourneyApp(saves)
    async with app.run_test(size=(80, 24)) as pilot:
        await until_shown(pilot, "Tournament 1 ")
        assert "Tournament 7 " in screen_text(app) and "Play Chef's Hat" in screen_text(app)


async def test_what_another_process_plays_is_shown_and_left_alone(saves, store):
    tournament, _ = stored(saves, store, played=3)
    game, _ = left_game(saves, store, AWKWARD)
    app = TourneyApp(saves)
    with locks.holding(store, tournament), locks.holding(store, game):
        async with app.run_test(size=(140, 40)) as pilot:
            await until_shown(pilot, "3 of 8 games · running in another process")
            assert AWKWARD[:20] in line_with(app, "Chef's Hat game")
            await click_on(pilot, "Chef's Hat game")
            await click_on(pilot, "Tournament 1")
            await until_on(pilot, TournamentScreen)
            await pilot.press("r")
            assert "Running in another process" in screen_text(app)
            assert not app.playing and len(app.screen_stack) == 2


@pytest.mark.extended
async def test_the_palette_reaches_places_and_tournaments_by_name(saves, store):
    stored(saves, store, [f"human:{AWKWARD}"], played=0)
    app = TourneyApp(saves)
    async with app.run_test() as pilot:
        await pilot.press("ctrl+p")
        await until_shown(pilot, next(iter(app.places.values())).summary)
        assert all(each.title in _palette_text(app) for each in app.places.values())
        await pilot.press(*"inst]")
        await until(pilot, lambda: "Leaderboard" not in _palette_text(app))
        await until_shown(pilot, f"Tournament 1: {AWKWARD}")
        await pilot.press("enter")
        assert (await until_on(pilot, TournamentScreen)).tournament == 1
        await pilot.press("escape")
        await until_on(pilot, Home)


@pytest.mark.extended
async def test_the_palette_at_a_table_lists_what_can_be_done_now_and_does_it(saves, store):
    app = TourneyApp(saves, left_game(saves, store))
    app.preferences.speed = "instant"
    async with app.run_test() as pilot:
        table = await until_on(pilot, PlayScreen)
        await until(pilot, lambda: table.question)
        await pilot.press("ctrl+p")
        await until(pilot, lambda: "Resign" in _palette_text(app))
        assert "Hint" in _palette_text(app) and "Undo" not in _palette_text(app)
        await pilot.press(*"resign")
        await until(pilot, lambda: _palette_text(app) == "Resign")
        await pilot.press("enter")
        assert (await until_on(pilot, Confirm)).question == table.RESIGN_QUESTION


@pytest.mark.extended
@pytest.mark.parametrize(("key", "dialogs"), [("escape", 0), ("enter", 1)])
async def test_keys_that_pile_up_in_the_palette_count_once(saves, store, key, dialogs):
    app = TourneyApp(saves, left_game(saves, store))
    app.preferences.speed = "instant"
    async with app.run_test() as pilot:
        table = await until_on(pilot, PlayScreen)
        await until(pilot, lambda: table.question)
        await pilot.press("ctrl+p", *"resign")
        await until(pilot, lambda: _palette_text(app) == "Resign")
        palette = app.screen
        for _ in range(3):
            if key == "enter":
                palette.post_message(Input.Submitted(palette.query_one(Input), "resign"))
            else:
                palette.call_later(palette.run_action, "escape")
        await until(pilot, lambda: palette not in app.screen_stack)
        await until(pilot, lambda: len(app.screen_stack) >= 2 + dialogs)
        assert app.screen_stack[1] is table and len(app.screen_stack) == 2 + dialogs


def _palette_text(app):
    assert isinstance(app.screen, CommandPalette)
    return " ".join(each.hit.text or "" for each in app.screen.query_one("CommandList").options)


async def test_at_a_table_one_may_look_at_the_leaderboard_but_not_start_a_game(saves, store):
    app = TourneyApp(saves, left_game(saves, store))
    async with app.run_test() as pilot:
        table = await until_on(pilot, PlayScreen)
        app.action_go("quick chefshat")
        app.action_go("leaderboard")
        await until_on(pilot, Leaderboard)
        await pilot.press("n", "escape")
        await until(pilot, lambda: app.screen is table)
        assert len(app.playing) == len(tournaments.unfinished(store)) == 1


async def test_help_lists_the_keys_that_work(saves):
    app = TourneyApp(saves)
    async with app.run_test(size=(140, 46)) as pilot:
        await pilot.press("?")
        await until_on(pilot, Help)
        await until_shown(pilot, "n  New game")
        assert "^q  Quit" in screen_text(app)
        assert "Back" not in screen_text(app) and "Page Down" not in screen_text(app)
        await pilot.press("escape")
        await until_on(pilot, Home)


async def test_a_broken_players_file_is_explained_and_nothing_is_stored(saves, store):
    saves.players_file.write_text("[players.[/INST]")
    app = TourneyApp(saves)
    app.preferences.name = "Ada"
    async with app.run_test() as pilot:
        app.preferences.introduced = ["chefshat"]
        await pilot.press("1")
        dialog = await until_on(pilot, ErrorDialog)
        assert "players.toml: not valid TOML" in dialog.message
        await pilot.press("escape", "n")
        await until(pilot, lambda: "not valid TOML" in " ".join(screen_text(app).split()))
    assert tournaments.unfinished(store) == []


def test_a_file_that_is_no_database_is_explained_and_kept(saves):
    saves.folder.mkdir()
    saves.database.write_text("my notes, " * 100)
    with pytest.raises(TourneyError, match=r"tourney\.db: file is not a database"):
        TourneyApp(saves)
    assert saves.database.read_text() == "my notes, " * 100


async def test_a_database_that_breaks_later_is_reported_on_the_page(saves, store):
    app = TourneyApp(saves)
    store.db.execute("DROP TABLE ratings")
    async with app.run_test() as pilot:
        await until_shown(pilot, "cannot use the database")


async def test_the_theme_is_remembered(saves):
    app = TourneyApp(saves)
    async with app.run_test() as pilot:
        app.theme = "ansi-dark"
        await until(pilot, lambda: Preferences.load(saves).theme == "ansi-dark")
        assert "New game" in screen_text(app)
    again = TourneyApp(saves)
    again.store.close()
    assert again.theme == "ansi-dark"


@pytest.mark.parametrize(
    "content", [b"", b"\xff\xfe{", b"[1]", b'{"theme": 3, "setups": [], "file": "x"}']
)
def test_damaged_preferences_give_the_defaults(saves, content):
    defaults = Preferences.load(saves)
    saves.folder.mkdir()
    defaults.file.write_bytes(content)
    assert Preferences.load(saves) == defaults


def test_a_second_window_keeps_what_the_first_has_changed(saves):
    first, second = Preferences.load(saves), Preferences.load(saves)
    first.name = "Ada"
    first.save()
    second.introduced.append("chefshat")
    second.save()
    first.speed = "fast"
    first.save()
    kept = Preferences.load(saves)
    assert (kept.name, kept.introduced, kept.speed) == ("Ada", ["chefshat"], "fast")


def test_a_theme_that_no_longer_exists_gives_the_default(saves):
    saves.folder.mkdir()
    Preferences.load(saves).file.write_text(json.dumps({"theme": "gone"}))
    app = TourneyApp(saves)
    app.store.close()
    assert app.theme == "tourney-dark"


@pytest.mark.extended
async def test_home_stays_out_of_sight_until_the_game_that_was_asked_for_is_left(
    saves, store, monkeypatch
):
    monkeypatch.setattr(home, "SECONDS_HIDDEN_AT_MOST", 3600)
    begin, opening = TourneyApp.begin, left_game(saves, store)
    monkeypatch.setattr(TourneyApp, "begin", lambda *given: None)
    app = TourneyApp(saves, opening)
    async with app.run_test() as pilot:
        await until_on(pilot, Home)
        assert not screen_text(app).strip()
        begin(app, *opening)
        await until_on(pilot, PlayScreen)
        await pilot.press("escape")
        await until_shown(pilot, "Play Chef's Hat")
        await until(pilot, lambda: getattr(app.focused, "id", None) == "continue")


@pytest.mark.extended
async def test_home_comes_into_sight_if_no_game_opens(saves, store, monkeypatch):
    monkeypatch.setattr(home, "SECONDS_HIDDEN_AT_MOST", 0.2)
    monkeypatch.setattr(TourneyApp, "begin", lambda *given: None)
    async with TourneyApp(saves, left_game(saves, store)).run_test() as pilot:
        await until_shown(pilot, "Play Chef's Hat")
        await until(pilot, lambda: pilot.app.focused)
