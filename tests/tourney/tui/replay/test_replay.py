import sys
from contextlib import asynccontextmanager

import pytest

from tests.support.commands import command
from tests.support.driving import (
    LARGE,
    SMALL,
    click_on,
    line_with,
    screen_text,
    until,
    until_on,
    until_shown,
)
from tests.support.scenes import AWKWARD, BOTS, stored
from tests.tourney.games.spire.realgame.sessions import sit
from tests.tourney.results.replay.stocking import (
    age,
    lead_with_the_chilli,
    model_game,
    played,
    race,
)
from tourney.games.spire.tui.lookup import Lookup
from tourney.store import games
from tourney.tui.app import TourneyApp
from tourney.tui.replay.screen import ReplayScreen
from tourney.tui.replay.watching import WatchScreen
from tourney.util.errors import TourneyError


@asynccontextmanager
async def replaying(saves, size=SMALL):
    app = TourneyApp(saves)
    async with app.run_test(size=size) as pilot:
        screen = ReplayScreen(games.get(app.store, 1))
        app.push_screen(screen)
        await until(pilot, lambda: screen.stage and screen.stage.has_focus)
        yield pilot, screen


@pytest.mark.extended
async def test_the_command_opens_it_at_a_step_from_the_seat_to_move(
    capsys, saves, store, monkeypatch
):
    stored(saves, store, games=1)
    shown = []
    with monkeypatch.context() as patch:
        patch.setattr("tourney.tui.app.launch", lambda saves, showing: shown.append(showing))
        for stream in (sys.stdin, sys.stdout):
            patch.setattr(stream, "isatty", lambda: True)
        assert command(capsys, "replay", 1, "--step", 8).status == 0
    app = TourneyApp(saves)
    async with app.run_test(size=SMALL) as pilot:
        app.push_screen(screen := shown[0]())
        await until(pilot, lambda: screen.stage and screen.step == 7)
        assert screen.stage.seat == screen.frames[7].seat != 0


@pytest.mark.extended
async def test_a_table_by_move_and_match_open_or_from_one_seat(saves, store):
    stored(saves, store, games=1, options={"matches": 2}, seed=2)
    async with replaying(saves) as (pilot, screen):
        app, last = pilot.app, len(screen.frames)
        await until_shown(pilot, "esc back")
        assert "▮" not in screen_text(app)
        await pilot.press("right", "right", "left")
        assert screen.frames[1].action in line_with(app, f" 2/{last}")
        await pilot.press("down")
        frame = screen.frames[screen.step]
        assert "match 2 of 2" in screen_text(app) and frame.action in screen_text(app)
        await pilot.press("o", *["tab"] * ((frame.seat + 1) % 4))
        await until_shown(pilot, "A rival decides in secret")
        assert screen_text(app).count("▮ 17") == 3 and frame.action not in screen_text(app)
        await pilot.click(screen.timeline, offset=(78, 0))
        await until_shown(pilot, "Match 2 is over")
        await pilot.press("up", "up")
        assert screen.step == 0


@pytest.mark.extended
async def test_a_models_prompt_reply_and_faults_are_beside_its_move(saves, store):
    model_game(saves, store)
    async with replaying(saves, LARGE) as (pilot, screen):
        await pilot.press("f")
        text = screen_text(pilot.app)
        assert "Hmm [b" in text and "✗ unreadable" in text and "Moves" in text
        assert screen.names[screen.frames[screen.step].seat] == "llm"
        await pilot.press("n")
        assert "Low cards [/later]\ufffd[2J." in screen_text(pilot.app)
        await pilot.press("p")
        assert screen.recording.calls[screen.step][0].messages[0].content[:20] in screen_text(
            pilot.app
        )
        await pilot.press("tab", "o")
        await until_shown(pilot, "This would show a rival's cards")


@pytest.mark.extended
async def test_a_bots_fault_is_shown_in_its_own_run(saves, store):
    race(saves, store)
    with store.writing() as connection:
        connection.execute("INSERT INTO faults VALUES (1, 1, 30, 'crashed', 'KeyError [/x]', 1)")
    async with replaying(saves) as (pilot, screen):
        await pilot.press("down", "down", "d")
        await until_on(pilot, Lookup)
        await pilot.press("escape", "h")
        await until_shown(pilot, "victory")
        assert not screen.recording.faults
        await pilot.press("down", "enter")
        await until_shown(pilot, "baseline: ")
        assert "floor 2" in screen_text(pilot.app)
        await pilot.press("f", "enter")
        assert screen.step == 30 and "✗ crashed: KeyError [/x]" in screen_text(pilot.app)
        await pilot.press("f")
        said = [each.message for each in pilot.app._notifications]
        assert screen.step == 30 and said == ["There is no fault after this move."]


@pytest.mark.extended
async def test_a_defects_run_shows_its_orbs_and_explains_them(saves, store):
    race(saves, store, ["random"], character="defect")
    async with replaying(saves) as (pilot, screen):
        fights = [frame.position.view.fight for frame in screen.frames]
        await pilot.press(*["right"] * next(at for at, f in enumerate(fights) if f and f.orbs))
        await until_shown(pilot, "▶Lightning 3/8  ( )  ( )")
        await click_on(pilot, "▶Lightning")
        await until_shown(pilot, "It is the next to be evoked.")


async def test_a_run_with_a_card_that_no_longer_exists(saves, store):
    race(saves, store, ["random"])
    age(store, lambda log: log.replace("Strike_R", "Gone"))
    async with replaying(saves) as (pilot, screen):
        await pilot.press("down", "right", "d")
        assert pilot.app.screen is screen
        assert "Today's rules cannot draw this" in screen_text(pilot.app)
        assert "Floor 1: " in screen_text(pilot.app)


@pytest.mark.slow
async def test_a_seed_that_is_not_to_be_shown_gives_the_reason(saves, store):
    race(saves, store, ["random"])
    race(saves, store, ["human:Ada"], played=False)
    app = TourneyApp(saves)
    async with app.run_test() as pilot:
        app.push_screen(ReplayScreen(games.get(store, 1)))
        await until_shown(pilot, "hidden until a person")
        assert ReplayScreen not in map(type, app.screen_stack)


@pytest.mark.extended
async def test_watching_follows_the_log_and_can_be_paused(saves):
    logs = [(game.log(), game.over) for game, _ in played("chefshat", 1, matches=1)]
    latest = [(None, False)]

    def fetch():
        if isinstance(latest[0], Exception):
            raise latest[0]
        return latest[0]

    app = TourneyApp(saves)
    screen = WatchScreen("chefshat", [AWKWARD, *BOTS[:3]], fetch, fetch_seconds=0.05)
    app.preferences.speed = "instant"
    async with app.run_test(size=SMALL) as pilot:
        app.push_screen(screen)
        await until_shown(pilot, "Waiting for the game to begin")
        await pilot.press("right", "down")
        screen.playing = True
        latest[0] = logs[5]
        await until_shown(pilot, "Waiting for the next move")
        latest[0] = TourneyError("the runner [/has] gone")
        await until_shown(pilot, "the runner [/has] gone")
        latest[0] = logs[7]
        await until_shown(pilot, " 8/8 ")
        await pilot.press("left")
        latest[0] = logs[-1]
        await until_shown(pilot, f" 7/{len(logs)} ")
        await pilot.press("end")
        await until(pilot, lambda: not screen.playing and "The end" in screen_text(app))


@pytest.mark.slow
@pytest.mark.parametrize("size", [SMALL, LARGE])
@pytest.mark.parametrize("source", ["gym", "older", "race", "real"])
async def test_every_frame_is_drawn(saves, store, source, size):
    if source == "race":
        race(saves, store, ["baseline"])
    elif source == "real":
        sit(saves)
    else:
        stored(saves, store, games=1, options={"matches": 2, "variant": "gym"})
    if source == "older":
        age(store, lead_with_the_chilli)
    async with replaying(saves, size) as (pilot, screen):
        for step in range(len(screen.frames)):
            screen.go(step)
            text = screen_text(pilot.app)
            assert f" {step + 1}/{len(screen.frames)} " in text and "cannot draw" not in text
