import threading
from time import monotonic

import pytest

from players.chefshat.heuristics import LargerValue
from rulesets.chefshat.cards import CHEF, JOKER
from rulesets.chefshat.moves import DECLINE
from rulesets.chefshat.view import EXCHANGE, SPECIAL, Event
from tests.support.driving import (
    LARGE,
    SMALL,
    click_on,
    line_with,
    screen_text,
    until,
    until_shown,
)
from tests.tourney.games.chefshat.tui.seated import (
    RIVALS,
    go_on,
    play_out,
    press,
    seated,
    shown_view,
    until_wanted,
)
from tourney.games.chefshat.tui import controls
from tourney.games.chefshat.tui.screen import TableScreen
from tourney.store import games, tournaments
from tourney.tui.play import pacing
from tourney.tui.play.result import ResultScreen
from tourney.tui.shell.preferences import Preferences

# Ada holds 3 3 4 5 6 6 6 7 8 8 9 9 9 10 11 11 J, and must beat two 7s.
FACING_SEVENS = 2
# Ada holds 1 4 7 7 8 8 8 8 9 9 9 10 10 11 11 11 J, with the golden 11.
OPENING = 4
# With four people, Ada is Chef in match 2, and Bo is dealt both jokers.
JOKERS_AT_ONE_KEYBOARD = 36


def own_turns(app):
    view = shown_view(app)
    return [e for e in view.history if e.seat == view.seat and e.kind in ("play", "pass")]


@pytest.mark.parametrize("matches", [1, pytest.param(5, marks=pytest.mark.slow)])
@pytest.mark.extended
async def test_a_whole_game_by_keys_is_rated_and_can_be_played_again(saves, matches):
    async with seated(saves, 3, matches=matches) as pilot:
        app = pilot.app
        await play_out(pilot)
        [game] = games.in_rated_order(app.store)
        assert sum(seat.score for seat in game.seats) == 6 * matches
        for seat in game.seats:
            assert f"{seat.after.conservative:.1f}" in line_with_rating(app, seat.name)
        finished, result = app.screen_stack[-2:]
        await pilot.press("enter", "enter")  # as if the one that opened it were doubled
        assert app.screen is result and not tournaments.unfinished(app.store)
        await pilot.press("right", "enter")
        await until(pilot, lambda: isinstance(app.screen, TableScreen) and app.screen != finished)
        [again] = tournaments.unfinished(app.store)
        assert again.names == ["Ada", *RIVALS]
        assert (again.pool.id, again.casual) == (game.pool_id, True)
        assert again.seed != 3


@pytest.mark.extended
async def test_a_doubled_enter_plays_nothing_after_a_move_or_a_dialog(saves, monkeypatch):
    async with seated(saves, FACING_SEVENS) as pilot:
        app, now = pilot.app, monotonic() + 1000
        monkeypatch.setattr(pacing, "DOUBLED_KEY_SECONDS", 0.3)
        monkeypatch.setattr(controls, "monotonic", lambda: now)
        await press(pilot, "enter")
        asked = app.screen.question
        await pilot.press("enter")
        assert app.screen.question is asked and own_turns(app)
        now += 1
        await pilot.press("r", "enter", "enter")  # the question whether to resign is declined
        assert app.screen.question is asked
        now += 1
        await press(pilot, "enter")
        assert app.screen.question is not asked


def line_with_rating(app, name):
    return next(line for line in screen_text(app).splitlines() if name in line and "→" in line)


@pytest.mark.extended
async def test_keys_build_a_set_and_the_selection_survives_a_resize(saves):
    async with seated(saves, FACING_SEVENS) as pilot:
        app = pilot.app
        assert "Beat it: 2 or more, below 7" in screen_text(app)
        await press(pilot, "1", "1")
        assert "11 is not below 7" in screen_text(app)
        await press(pilot, "3", "up")
        await pilot.resize_terminal(*LARGE)
        await until_shown(pilot, "Still unseen")
        assert "Play two 3s + a joker" in screen_text(app)
        await press(pilot, "enter")
        assert Event("play", 0, (3, 3, JOKER)) in own_turns(app)


@pytest.mark.extended
async def test_the_mouse_selects_plays_and_passes(saves):
    async with seated(saves, FACING_SEVENS) as pilot:
        app = pilot.app
        await click_on(pilot, "Tom")
        await until_shown(pilot, "10 is not below 7")
        await click_on(pilot, "Oli")
        await click_on(pilot, "Play two 6s")
        await until(pilot, lambda: Event("play", 0, (6, 6)) in own_turns(app))
        await until_wanted(pilot)
        while " Pass " not in screen_text(app):
            await press(pilot, "enter")
        turns = len(own_turns(app))
        await click_on(pilot, "Pass")
        await until(pilot, lambda: len(own_turns(app)) > turns)
        assert own_turns(app)[turns] == Event("pass", 0)


@pytest.mark.extended
async def test_a_leader_has_no_pass_key_and_is_told_why(saves):
    async with seated(saves, OPENING) as pilot:
        assert "Gold" in screen_text(pilot.app)
        assert "pass" not in screen_text(pilot.app).splitlines()[-1]
        await press(pilot, "p")
        assert "Whoever leads must play" in screen_text(pilot.app)
        await pilot.press("question_mark")
        await until_shown(pilot, "Be the first")


@pytest.mark.extended
async def test_the_chef_chooses_gifts_and_sees_what_came_back(saves):
    # Ada holds 2 2 6 6 7 8 9 10 10 10 11 11 11 11 11 11 J.
    async with seated(saves, 5, skip_to=lambda view: view.phase == EXCHANGE) as pilot:
        app = pilot.app
        await press(pilot, "enter")  # past the result of the match before
        assert "Choose 2 cards to give" in screen_text(app)
        await press(pilot, "9", "up", "7", "up", "down", "8", "enter")
        assert "Give one 8 + one 9" in screen_text(app)
        await press(pilot, "enter")
        assert shown_view(app).gave == (8, 9)
        assert "You got" in line_with(app, "You gave")


@pytest.mark.extended
async def test_a_forced_gift_is_shown_after_the_match_result(saves):
    async with seated(saves, 3, skip_to=lambda view: len(view.hand) <= 3) as pilot:
        app = pilot.app
        while "Match 1 is over" not in screen_text(app):
            await go_on(pilot)
        place = shown_view(app).finished.index(0)
        assert place >= 2
        assert ("Waiter", "Dishwasher")[place - 2] in line_with(
            app, ("3rd Ada", "4th Ada")[place - 2]
        )
        await press(pilot, "enter")
        assert "You got" in line_with(app, "You had to give")


async def test_a_food_fight_makes_the_dishwasher_chef(saves):
    async with seated(saves, 4, skip_to=lambda view: view.phase == SPECIAL) as pilot:
        await press(pilot, "enter")
        assert "You hold both jokers" in screen_text(pilot.app)
        await press(pilot, "enter")
        assert shown_view(pilot.app).roles[0] == CHEF
        assert "Choose 2 cards to give" in screen_text(pilot.app)


@pytest.mark.extended
async def test_a_special_action_can_be_declined(saves):
    async with seated(saves, 2, skip_to=lambda view: view.phase == SPECIAL) as pilot:
        await press(pilot, "enter")
        assert "Dinner is served!" in screen_text(pilot.app)
        await press(pilot, "enter")
        assert "Choose 2 cards to give" in screen_text(pilot.app)


@pytest.mark.extended
async def test_people_at_one_keyboard_see_only_their_own_hands(saves):
    people = ("human:Ada", "human:Bo", "human:Cy", "human:Di")
    async with seated(saves, OPENING, entrants=people) as pilot:
        app = pilot.app
        for name in ("Ada", "Bo"):
            hidden = screen_text(app)
            assert f"Over to {name}." in hidden
            hand_rows = "".join(hidden.splitlines()[15:21])
            assert not any(character.isalnum() for character in hand_rows)
            assert "unseen" not in hidden
            await press(pilot, "enter")
            assert f"▶ {name}" in screen_text(app).splitlines()[14]
            assert "unseen" in screen_text(app)
            await press(pilot, "enter")


@pytest.mark.extended
@pytest.mark.parametrize("just_dealt", [False, True])
async def test_the_keyboard_goes_round_alike_whoever_holds_both_jokers(saves, just_dealt):
    people = ("human:Ada", "human:Bo", "human:Cy", "human:Di")

    def there(view):
        return view.match == 2 if just_dealt else len(view.finished) == 2 and len(view.hand) == 1

    async with seated(saves, JOKERS_AT_ONE_KEYBOARD, entrants=people, skip_to=there) as pilot:
        while shown_view(pilot.app).match == 1:
            await press(pilot, "enter")
        offered = []
        for name in ("Ada", "Bo", "Cy", "Di"):
            hidden = screen_text(pilot.app)
            assert f"Over to {name}." in hidden and "▶" not in hidden
            await press(pilot, "enter")
            if "You hold both jokers" in screen_text(pilot.app):
                offered.append(name)
                pilot.app.screen.answer(DECLINE)
                await until(pilot, lambda: "Over to" in screen_text(pilot.app))
            else:
                assert "Your new hand" in screen_text(pilot.app)
                await press(pilot, "enter")
        assert offered == ["Bo"]
        await press(pilot, "enter")
        assert "As Chef you get" in screen_text(pilot.app)


@pytest.mark.extended
async def test_leaving_saves_the_game_and_it_continues_where_it_was(saves, monkeypatch):
    monkeypatch.setitem(pacing.BEAT_BY_SPEED, "slow", 0)
    async with seated(saves, FACING_SEVENS) as pilot:
        app = pilot.app
        await press(pilot, "enter")
        left_at = shown_view(app)
        await pilot.press("s", "escape")
        await until(pilot, lambda: not app.playing and not isinstance(app.screen, TableScreen))
        [saved] = tournaments.unfinished(app.store)
        app.resume(saved.id)
        await until_wanted(pilot)
        assert shown_view(app) == left_at
        assert "speed: slow" in screen_text(app)
    assert Preferences.load(saves).speed == "slow"


@pytest.mark.extended
async def test_resigning_asks_first_and_skips_to_a_last_place(saves, monkeypatch):
    # Any pacing would hang the test.
    monkeypatch.setitem(pacing.BEAT_BY_SPEED, "instant", 3600)
    async with seated(saves, OPENING) as pilot:
        app = pilot.app
        await pilot.press("r")
        await until_shown(pilot, "Resign this game?")
        await press(pilot, "enter")
        assert shown_view(app).resigned == ()
        await pilot.press("r", "y")
        await until(pilot, lambda: isinstance(app.screen, ResultScreen))
        assert "4th" in line_with_rating(app, "Ada")


@pytest.mark.extended
async def test_moves_are_held_one_at_a_time_and_explained(saves, monkeypatch):
    frames = []
    hold = TableScreen.hold

    async def noting_hold(screen, beats):
        prompt = str(screen.prompt.query_one("#words").content)
        frames.append((screen.table.scene.view, prompt))
        await hold(screen, beats)

    monkeypatch.setattr(TableScreen, "hold", noting_hold)
    async with seated(saves, 1, variant="gym", matches=1) as pilot:
        while not any("random:" in prompt for _, prompt in frames):
            await press(pilot, "p")
    held = {len(view.history) for view, _ in frames}
    history = frames[-1][0].history
    for index, event in enumerate(history):
        if event.kind in ("play", "pass") and event.seat != 0:
            assert index in held, "a rival moved without a pause before it"
        if event.kind == "pizza":
            finished = [view for view, _ in frames if len(view.history) == index]
            assert finished[-1].board, "the finished pizza was not held"
    assert any("You could not beat" in prompt for _, prompt in frames)


@pytest.mark.extended
async def test_space_skips_the_wait_and_a_slow_rival_shows_its_time(saves, monkeypatch):
    monkeypatch.setitem(pacing.BEAT_BY_SPEED, "instant", 3600)
    release, choose = threading.Event(), LargerValue.choose

    def slowly(player, view, actions):
        release.wait(60)
        return choose(player, view, actions)

    monkeypatch.setattr(LargerValue, "choose", slowly)
    async with seated(saves, OPENING) as pilot:
        await pilot.press("down", "down", "enter")
        await until_shown(pilot, "thinking ")
        release.set()
        await until(pilot, lambda: "thinking" not in screen_text(pilot.app))
        assert shown_view(pilot.app).to_move == 1
        await press(pilot, "space")
        assert shown_view(pilot.app).to_move == 0


@pytest.mark.parametrize("size", [SMALL, pytest.param(LARGE, marks=pytest.mark.slow)])
@pytest.mark.extended
async def test_awkward_names_are_shown_literally_and_everything_still_fits(saves, size):
    names = ("[/INST]", "[/", "[b", "寿司職人" * 10)
    people = [f"human:{name}" for name in names]

    def last_turn(view):
        return len(view.finished) == 2 and len(view.hand) == 1

    async with seated(saves, 1, size, entrants=people, matches=1, skip_to=last_turn) as pilot:
        await press(pilot, "enter")
        lines = screen_text(pilot.app).splitlines()
        assert "esc leave" in lines[-1]
        assert "Play " in lines[-2]
        for name in ("[/INST] ", "[/ ", "[b ", "寿司職人"):
            assert name in "\n".join(lines)
        await play_out(pilot)
        for name in ("[/INST] ", "[/ ", "[b ", "寿司職人"):
            assert line_with_rating(pilot.app, name)


@pytest.mark.extended
async def test_a_double_click_plays_the_clicked_card_and_those_on_it(saves):
    async with seated(saves, FACING_SEVENS) as pilot:
        lines = screen_text(pilot.app).splitlines()
        await pilot.double_click(offset=(lines[19].index("Bas"), 19))
        await until(pilot, lambda: Event("play", 0, (3, 3)) in own_turns(pilot.app))
