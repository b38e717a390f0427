"""Keys and clicks on single views, with the test as the referee."""

import pytest

from rulesets.spire.fight_view import Monster
from rulesets.spire.narration import new_event
from rulesets.spire.view import Option
from tests.support.driving import LARGE, click_on, line_with, screen_text, until, until_shown
from tests.tourney.games.spire.tui import views
from tests.tourney.games.spire.tui.seated import answer_to, asked
from tourney.core.updates import Moved
from tourney.tui.play import pacing


async def test_numbers_follow_the_target_and_the_selection_survives_a_resize(saves):
    async with asked(saves, views.FIGHT) as (pilot, question):
        app = pilot.app
        assert "Incoming 17, you would lose 12" in screen_text(app)
        # Strike: (6 + 2 Strength) x 1.5 on the Vulnerable Jaw Worm.
        await pilot.press("right")
        assert "Deal 12" in screen_text(app)
        assert "Play Strike at Jaw Worm" in screen_text(app)
        await pilot.press("tab")
        assert "Deal 8 " in screen_text(app)
        await pilot.resize_terminal(*LARGE)
        await until_shown(pilot, "Details")
        await pilot.press("enter")
        assert answer_to(question) == "play 2 at 2"


@pytest.mark.extended
async def test_the_mouse_picks_a_card_and_a_target_and_explains(saves):
    async with asked(saves, views.FIGHT) as (pilot, question):
        app = pilot.app
        await click_on(pilot, "draw 4")
        assert "Your draw pile: 4 cards, not in the order" in screen_text(app)
        await click_on(pilot, "Relics 3")
        assert "Pen Nib (7)" in screen_text(app)
        await pilot.press("escape")
        await click_on(pilot, "Carnage")
        await click_on(pilot, "Cultist")
        await pilot.click(offset=(35, 4), button=3)
        assert "Jaw Worm: 26 of 42 HP. After your turn it will attack" in screen_text(app)
        assert "Vulnerable 2: Takes 50% more" in screen_text(app)
        await pilot.press("escape")
        assert answer_to(question) is None
        await pilot.double_click(offset=(line_with(app, "Cultist").index("Cultist"), 4))
        assert answer_to(question) == "play 5 at 2"


async def test_a_double_click_plays_the_card_that_was_first_under_the_pointer(saves):
    async with asked(saves, views.CROWD) as (pilot, question):
        lines = screen_text(pilot.app).splitlines()
        row = next(at for at, line in enumerate(lines) if "Shrug" in line)
        await pilot.double_click(offset=(lines[row].index("Shrug"), row))
        assert answer_to(question) == "play 3"


async def test_the_worst_case_fits_and_a_refusal_says_why(saves):
    async with asked(saves, views.CROWD) as (pilot, question):
        app = pilot.app
        await until_shown(pilot, "esc leave")
        lines = screen_text(app).splitlines()
        assert "End turn" in lines[22]
        for hint in ("tab aim", "e end turn", "p potion", "? help", "h hint", "esc leave"):
            assert hint in lines[23]
        assert lines[0].count("[") == 5
        assert screen_text(app).count("Attack") == 3
        await pilot.press("8")
        assert "energy" in line_with(app, "✗")
        assert answer_to(question) is None


@pytest.mark.extended
async def test_stray_keys_neither_end_the_turn_nor_spend_a_potion(saves):
    async with asked(saves, views.FIGHT) as (pilot, question):
        await pilot.press("e", "e")
        assert "You still have 3 energy and 5 cards" in screen_text(pilot.app)
        await pilot.press("enter", "p")
        assert "Deal 20 damage" in screen_text(pilot.app)
        await pilot.press("enter", "escape", "backspace", "enter")
        assert answer_to(question) is None
        await pilot.press("enter", "right", "enter")
        assert answer_to(question) == "use potion 1 at 2"


async def test_a_lethal_turn_is_not_ended_unwarned_while_a_potion_is_left(saves):
    view = views.fighting(["Strike_R"], views.FIGHT.fight.monsters, energy=0, hp=17)
    async with asked(saves, view) as (pilot, question):
        assert "LETHAL" in screen_text(pilot.app)
        await click_on(pilot, "End turn")
        assert "would kill you" in screen_text(pilot.app)
        await pilot.press("y")
        assert answer_to(question) == "end turn"


async def test_the_enemies_moves_are_shown_one_at_a_time(saves, monkeypatch):
    monkeypatch.setitem(pacing.BEAT_BY_SPEED, "slow", 3600)
    events = [
        new_event("end turn"),
        new_event("move", "Chomp", source=0, source_name="Jaw Worm"),
        new_event("lose hp", amount=6, source=0, blocked=5),
        new_event("move", "Dark Strike", source=1, source_name="Cultist"),
        new_event("lose hp", amount=6, source=1),
        new_event("turn", amount=3),
    ]
    async with asked(saves, views.FIGHT) as (pilot, question):
        app = pilot.app
        app.screen.pacer.set_speed("slow")
        await pilot.press("e", "y")
        app.screen.receive(Moved(question.leg, {0: views.FIGHT._replace(hp=46)}, events, False))
        await until_shown(pilot, "Jaw Worm uses Chomp. You lose 6 HP (5 blocked).")
        assert "52/80" in screen_text(app)
        assert "Dark Strike" not in screen_text(app)
        assert "e end turn" not in screen_text(app)
        await pilot.press("space")
        await until_shown(pilot, "46/80")
        assert "Cultist uses Dark Strike. You lose 6 HP." in screen_text(app)


async def test_a_move_that_was_made_unasked_is_explained_and_waits_for_a_key(saves):
    monsters = (Monster("Cultist", 45, 50, intent="BUFF"),)
    spent = views.fighting(["Bash"], monsters, energy=0, potions=(None,) * 3)
    async with asked(saves, views.FIGHT) as (pilot, question):
        app = pilot.app
        await pilot.press("enter")
        app.screen.receive(Moved(question.leg, {0: spent}, (), False))
        app.screen.receive(Moved(question.leg, {0: spent._replace(hp=33)}, (), False))
        await until_shown(pilot, "No card can be played.")
        assert "58/80" in screen_text(app)
        await pilot.press("enter")
        await until_shown(pilot, "33/80")


async def test_free_rewards_are_not_left_unwarned(saves):
    async with asked(saves, views.REWARDS) as (pilot, question):
        await pilot.press("e")
        assert "You have not taken: 17 gold, Block Potion." in screen_text(pilot.app)
        await pilot.press("enter", "down", "down", "right", "enter")
        assert answer_to(question) == "choose 4"


async def test_a_shop_names_the_price_that_cannot_be_paid(saves):
    async with asked(saves, views.SHOP) as (pilot, question):
        await click_on(pilot, "Kunai")
        await pilot.press("enter")
        assert "It costs 153 gold, and you have 112." in screen_text(pilot.app)
        await click_on(pilot, "Card removal")
        await click_on(pilot, "Buy Card removal")
        await click_on(pilot, "Strike")
        await click_on(pilot, "Remove (y)")
        assert answer_to(question) == "choose 14"


@pytest.mark.extended
async def test_a_full_belt_says_how_to_make_room(saves):
    options = (Option("potion", "Block Potion", enabled=False),)
    view = views.REWARDS._replace(options=options, potions=("Fire Potion",) * 3)
    async with asked(saves, view) as (pilot, question):
        await pilot.press("enter")
        assert "No free slot" in screen_text(pilot.app)
        await pilot.press("p", "p")
        await click_on(pilot, "Discard")
        await pilot.press("y")
        await until(pilot, lambda: answer_to(question))
        assert answer_to(question) == "discard potion 2"


@pytest.mark.parametrize(
    ("name", "keys", "shown", "answer"),
    [
        ("map", ["down"], ["Burning elite", "Boss Hexaghost", "E* burning"], "choose 2"),
        ("smith", ["enter", "left"], ["Cleave+", "Deal 8 ", "Deal 11 "], "choose 11"),
        ("event", ["3"], ["Big Fish", "Gain 5 max HP."], "choose 3"),
        ("exhausting", ["down"], ["Pick up to 3 cards to exhaust"], "done"),
    ],
)
@pytest.mark.extended
async def test_screens_show_what_a_choice_needs(saves, name, keys, shown, answer):
    async with asked(saves, views.VIEWS[name]) as (pilot, question):
        await pilot.press(*keys)
        for text in shown:
            assert text in screen_text(pilot.app)
        await pilot.press("enter")
        assert answer_to(question) == answer


@pytest.mark.extended
async def test_inspecting_and_help_explain_things(saves):
    async with asked(saves, views.EVENT) as (pilot, _):
        app = pilot.app
        await pilot.press("3", "i")
        assert "Regret: Unplayable." in screen_text(app)
        assert "It cannot be played." in screen_text(app)
        await pilot.press("escape", "d")
        assert "Your deck: 12 cards" in screen_text(app)
        await pilot.press("m")
        assert "Boss Hexaghost" in screen_text(app)
        await pilot.press("m", "question_mark")
        await until_shown(pilot, "Climb as high as you can.")


@pytest.mark.extended
async def test_the_arrows_and_enter_discard_a_potion_that_cannot_be_used(saves):
    async with asked(saves, views.REWARDS._replace(potions=("Fire Potion",) * 3)) as (pilot, asks):
        while pilot.app.screen.scene.cursor.kind != "potion":
            await pilot.press("up")
        assert screen_text(pilot.app).count("Discard") == 1
        await pilot.press("enter")
        await until_shown(pilot, "Throw away your Fire Potion?")
        await pilot.press("enter")
        assert answer_to(asks) is None
        await pilot.press("enter", "left", "enter")
        assert (await until(pilot, lambda: answer_to(asks))).startswith("discard potion")


@pytest.mark.extended
async def test_confirming_with_nothing_picked_says_what_to_do(saves):
    async with asked(saves, views.SMITH) as (pilot, question):
        await pilot.press("2", "y")
        assert "Pick with Enter first" in screen_text(pilot.app) and not answer_to(question)
