import multiprocessing
import re
from threading import Event

import pytest

from tests.support.commands import PATIENCE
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
from tests.support.scenes import stored
from tests.tourney.games.chefshat.tui.seated import seated
from tests.tourney.results.replay.stocking import model_game, race
from tests.tourney.tui.review.planting import judgement, opened, plant, reviewing, steps_of
from tourney.results.replay import recording
from tourney.results.review.reviewing import Progress
from tourney.results.standings.tables import tournament_standings
from tourney.store import games, reviews
from tourney.store.reviews import Selection
from tourney.tui.app import TourneyApp
from tourney.tui.play.result import ResultScreen
from tourney.tui.play.screen import PlayScreen
from tourney.tui.replay.games import GamesScreen
from tourney.tui.replay.screen import ReplayScreen
from tourney.tui.review.screen import ReviewScreen
from tourney.tui.screens.player_page import PlayerPage
from tourney.tui.screens.tournament import TournamentScreen
from tourney.util.errors import TourneyError

pytestmark = pytest.mark.extended


def lost_race(saves, store):
    """`random` has a blunder, a mistake, an opinion and a loss within the noise. The other none."""
    race(saves, store)
    found = {
        3: judgement(4, "Cleave"),
        5: judgement(0.05, "Noise"),
        8: judgement(14),
        1: judgement(20, "go left", "go right", "map", is_opinion=True),
    }
    plant(store, 0, found)
    plant(store, 1, {3: judgement(0)})


async def until_replaying(pilot):
    replay = await until_on(pilot, ReplayScreen)
    await until(pilot, lambda: replay.stage and replay.stage.has_focus)
    return replay


async def test_it_says_why_and_lists_the_costliest_first_with_opinions_apart(saves, store):
    lost_race(saves, store)
    async with reviewing(saves) as (pilot, _):
        await until_shown(pilot, "2 mistakes in 3 decisions · 1 blunder")
        text = " ".join(screen_text(pilot.app).split())
        assert "No mistake was found in that fight." in text
        assert "random died to " in text and ": Strike instead of Defend (−14" in text
        order = [
            text.rindex(each) for each in ("Cleave instead", "judge's opinions", "go left instead")
        ]
        assert order == sorted(order) and "Noise" not in text
        assert "Played Strike, end turn" in text and "Better Defend, Bash, end turn" in text

        await pilot.press("down", "down")
        await until_shown(pilot, "Opinion −20")
        await pilot.press("right")
        await until_shown(pilot, "baseline won. No mistake was found in 1 decision")
        await click_on(pilot, "random")
        await until_shown(pilot, "random died to")


async def test_a_finding_leads_to_its_move_and_back(saves, store):
    lost_race(saves, store)
    async with reviewing(saves) as (pilot, screen):
        await pilot.press("down", "enter")
        replay = await until_replaying(pilot)
        assert replay.step == 3 and "▼" in line_with(pilot.app, "−4.0 HP, better: Defend")
        await pilot.press("b", "enter")
        await until_shown(pilot, "Defend, Bash, end turn")
        assert replay.step == 8 and "Blunder −14" in screen_text(pilot.app)
        await pilot.press("B", "B")
        assert replay.step == 3  # an opinion is passed over
        await pilot.press("escape")
        await until_on(pilot, ReviewScreen)
        assert screen.chosen.finding.step == 3


async def test_a_click_chooses_a_finding_and_a_double_click_replays_it(saves, store):
    lost_race(saves, store)
    async with reviewing(saves) as (pilot, screen):
        await click_on(pilot, "Cleave instead")
        assert pilot.app.screen is screen and screen.chosen.finding.step == 3
        await pilot.double_click("Rows", offset=(9, 0))
        assert (await until_replaying(pilot)).step == 8


async def test_a_rivals_better_line_is_hidden_with_its_cards(saves, store):
    stored(saves, store, games=1)
    step = steps_of(store, 1)[1]
    plant(store, 1, {step: judgement(1, best="play 7 7")})
    async with reviewing(saves, 1, LARGE) as (pilot, _):
        await pilot.press("enter")
        await until_replaying(pilot)
        await pilot.press("o")
        await until_shown(pilot, "play 7 7, Bash")
        await pilot.press("tab")
        await until_shown(pilot, "This would show a rival's cards")
        assert "Bash" not in screen_text(pilot.app) and "better" not in screen_text(pilot.app)


async def test_a_models_reasoning_is_beside_its_mistake(saves, store):
    model_game(saves, store)
    game = games.get(store, 1)
    seat = [each.name for each in game.seats].index("llm")
    plant(store, seat, {max(recording.load(store, game, 0).calls): judgement(1, "[/x]")})
    async with reviewing(saves, seat) as (pilot, _):
        await until_shown(pilot, "Low cards [/later]\ufffd[2J.")
        assert "[/x] instead of" in screen_text(pilot.app)


async def test_rows_arrive_under_a_still_cursor_and_leaving_stops_the_judge(
    saves, store, monkeypatch
):
    stopped = Event()

    def slow_judge(store, selection, listen, stop):
        listen(Progress(1, 4))
        stop.on_request(stopped.set)
        stopped.wait(PATIENCE)

    monkeypatch.setattr("tourney.tui.review.job.review", slow_judge)
    race(saves, store)
    plant(store, 0, {20: judgement(3)}, from_step=20)
    async with reviewing(saves) as (pilot, screen):
        await until_shown(pilot, "25%")
        assert "so far" in screen_text(pilot.app)
        plant(store, 0, {15: judgement(5, "Second")}, from_step=15)
        await until_shown(pilot, "Second")
        assert screen.chosen.finding.step == 15  # still on the first row
        await pilot.press("down")
        plant(store, 0, {10: judgement(9, "Third")}, from_step=10)
        await until_shown(pilot, "Third")
        assert screen.chosen.finding.step == 20 and not stopped.is_set()
        await pilot.press("escape")
        await until(pilot, stopped.is_set)


async def test_a_finished_review_shows_as_that_without_waiting_for_the_job(
    saves, store, monkeypatch
):
    def slow_to_start(store, selection, listen, stop):
        stop.on_request((stopped := Event()).set)
        stopped.wait(PATIENCE)

    monkeypatch.setattr("tourney.tui.review.job.review", slow_to_start)
    lost_race(saves, store)
    async with reviewing(saves) as (pilot, screen):
        assert screen.data.progress is None and "reviewing" not in screen_text(pilot.app)


async def test_a_review_that_fails_says_why_and_claims_no_clean_game(saves, store, monkeypatch):
    def failing(*arguments):
        raise TourneyError("the disk is [/full]")

    monkeypatch.setattr("tourney.tui.review.job.review", failing)
    race(saves, store)
    plant(store, 0, {20: judgement(0)}, from_step=20)
    async with reviewing(saves) as (pilot, _):
        await until_shown(pilot, "The review has stopped: the disk is [/full]")
        assert "No mistake" not in screen_text(pilot.app)


async def test_a_game_whose_seed_a_person_has_yet_to_play_is_not_reviewed(saves, store):
    race(saves, store, ["random"])
    race(saves, store, ["human:Ada"], played=False)
    async with opened(saves) as pilot:
        pilot.app.review(games.get(store, 1))
        await until_shown(pilot, "hidden until a person")
        assert ReviewScreen not in map(type, pilot.app.screen_stack)


async def test_the_ways_in_from_the_list_a_replay_and_a_tournament(saves, store):
    lost_race(saves, store)
    async with opened(saves) as pilot:
        app = pilot.app
        app.push_screen(GamesScreen())
        await until_shown(pilot, "baseline 17")
        await pilot.press("v", "v")
        await until_shown(pilot, "random died to")
        await pilot.press("escape")
        await until_on(pilot, GamesScreen)

        await pilot.press("enter")
        await until_replaying(pilot)
        await pilot.press("tab")
        await until_shown(pilot, "baseline: ")
        await pilot.press("v")
        await until_shown(pilot, "baseline won.")

        app.push_screen(TournamentScreen(1))
        await until_shown(pilot, "v Review")
        await pilot.press("v")
        await until_shown(pilot, "was random's, at game 1, floor")
        await pilot.press("right")
        await until_shown(pilot, "No mistake was found")


async def test_the_palette_reviews_the_latest_game_and_any_tournament(saves, store):
    lost_race(saves, store)
    async with opened(saves) as pilot:
        await pilot.press("ctrl+p")
        await until_shown(pilot, "Search for commands")
        await pilot.press(*"revi")
        await until_shown(pilot, "Review tournament 1")
        await click_on(pilot, "Review the latest game")
        await until_shown(pilot, "random died to")


async def test_the_mistake_in_the_fatal_fight_comes_first_though_another_cost_more(saves, store):
    race(saves, store)
    last = steps_of(store, 0)[-1]
    plant(store, 0, {3: judgement(14), last: judgement(2, "Flex", "Iron Wave")})
    async with reviewing(saves) as (pilot, screen):
        await until_shown(pilot, "judged by")
        text = " ".join(screen_text(pilot.app).split())
        assert re.search(r"of that fight was at turn \d+: Flex instead of Iron Wave", text)
        assert "A costlier one came earlier, at floor 1 (−14.0 HP)" in text
        assert screen.chosen.finding.step == last


async def test_contexts_and_the_comparison_of_runs_are_a_key_away(saves, store):
    lost_race(saves, store)
    async with reviewing(saves) as (pilot, _):
        await pilot.press("c")
        await until_shown(pilot, "map (opinion)")
        assert line_with(pilot.app, "│ fight ").split()[2:6] == ["3", "6.00", "66.7%", "33.3%"]
        assert "A blunder loses" in " ".join(screen_text(pilot.app).split())
        await pilot.press("escape", "f")
        await until_shown(pilot, "Choose a floor")
        await pilot.press("home", "down", "down", "enter")
        replay = await until_replaying(pilot)
        assert replay.frames[replay.step].chapter == replay.frames[replay.step - 1].chapter + 1 == 2


async def test_a_finding_can_be_tried_again_and_the_list_is_still_there(saves, store):
    stored(saves, store, games=1)
    step = steps_of(store, 2)[1]
    plant(store, 2, {step: judgement(1)})
    frames = recording.frames_of(store, games.get(store, 1), 0)
    async with reviewing(saves, 2) as (pilot, screen):
        pilot.app.preferences.speed = "instant"
        await until_shown(pilot, "t Try it")
        await pilot.press("t")
        await until_shown(pilot, f"move {step + 1}")
        await pilot.press("enter")
        table = await until_on(pilot, PlayScreen)
        assert table.opened.views[2].hand == frames[step].position.view(2).hand
        await pilot.press("escape")
        await until(pilot, lambda: pilot.app.screen is screen and not pilot.app.is_mid_game)
        await pilot.press("r")
        table = await until_on(pilot, PlayScreen)
        assert len(table.opened.views[2].hand) == 17


async def test_a_players_page_shows_what_was_reviewed_and_leads_to_the_review(saves, store):
    lost_race(saves, store)
    standings = tournament_standings(store, 1)
    async with opened(saves, (140, 90)) as pilot:
        pilot.app.push_screen(PlayerPage(standings, standings.find("random")))
        await until_shown(pilot, "Costliest decisions")
        assert "map (opinion)" in screen_text(pilot.app) and "14.0 HP" in screen_text(pilot.app)
        await pilot.press("v")
        await until_shown(pilot, "Strike instead of Defend")
        await pilot.press("escape")
        await until_on(pilot, PlayerPage)
        await until(pilot, lambda: screen_text(pilot.app).count("Costliest decisions") == 1)


async def test_a_persons_game_ends_with_why_by_the_real_judge(saves):
    multiprocessing.resource_tracker.ensure_running()  # as `launch` does
    async with seated(saves, 2, matches=1, skip_to=lambda view: len(view.hand) < 9) as pilot:
        app = pilot.app
        await pilot.press("r", "y")
        await until_shown(pilot, "Why? (v)")
        others = set(multiprocessing.active_children())
        await pilot.press("v")
        await until_shown(pilot, "judged by champion")
        (worst,) = reviews.worst(
            app.store, Selection.of_game(app.store, games.get(app.store, 1)), 1
        )
        assert worst.player == "Ada" and app.screen.chosen.finding == worst
        assert "You " in line_with(app, "The costliest decision")
        await until(pilot, lambda: set(multiprocessing.active_children()) <= others)
        await pilot.press("escape")
        await until_on(pilot, ResultScreen)


@pytest.mark.parametrize(("size", "theme"), [(SMALL, "dark"), (LARGE, "light")], ids=["80", "140"])
def test_picture(snap_compare, saves, store, monkeypatch, size, theme):
    monkeypatch.delenv("NO_COLOR", raising=False)
    lost_race(saves, store)
    app = TourneyApp(saves)
    app.theme = f"tourney-{theme}"

    async def review(pilot):
        app.review(games.get(store, 1))
        await until_shown(pilot, "judged by")
        await until_shown(pilot, "⏎ Replay")

    assert snap_compare(app, terminal_size=size, run_before=review)
