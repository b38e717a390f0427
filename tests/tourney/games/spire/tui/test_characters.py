"""Poison, orbs, stances, Retain and Scry on the screen."""

import pytest

from rulesets.rng import Rng
from rulesets.spire import RULESET
from rulesets.spire.actions import END_TURN
from rulesets.spire.fight_view import Monster, Orb, Pick
from rulesets.spire.narration import new_event
from tests.support.driving import LARGE, SMALL, click_on, line_with, screen_text, until, until_shown
from tests.tourney.games.spire.tui import views
from tests.tourney.games.spire.tui.seated import answer_to, asked, make_app, playing, press, put
from tests.tourney.games.spire.tui.sweeping import text_of
from tourney.games.spire.tui import choices, cursor, facts, notes
from tourney.games.spire.tui.pictures.area import Area
from tourney.games.spire.tui.pictures.cards import draw_card, face_of
from tourney.games.spire.tui.pictures.pages import draw
from tourney.games.spire.tui.scene import HERO, Scene, Spot, enemy_moves

# With Focus 12.
TEN_ORBS = "▶D18/132 L15/20 F14/17 L15/20 F14/17 L15/20 F14/17 P1/2 D18/24 F14/17"


def with_fight(view, **fields):
    return view._replace(fight=view.fight._replace(**fields))


@pytest.mark.extended
@pytest.mark.parametrize("look", ["dark", "light", "no colour"])
async def test_ten_orbs_ten_cards_and_five_enemies_by_keys_and_mouse(saves, monkeypatch, look):
    monkeypatch.delenv("NO_COLOR", raising=False)
    if look == "no colour":
        monkeypatch.setenv("NO_COLOR", "1")
    app, plan = make_app(saves)
    app.theme = "tourney-light" if look == "light" else "tourney-dark"
    async with app.run_test(size=SMALL) as pilot:
        question = await put(pilot, plan, views.TEN_ORBS)
        assert TEN_ORBS in screen_text(app)
        assert all(each in screen_text(app) for each in ("Calm", "Focus 12", "164/170", "45/50"))
        for kind, count in (("orb", 10), ("card", 10), ("monster", 5)):
            for at in (0, count - 1):
                place = draw(app.screen.scene, *app.screen.board.size).region_of(Spot(kind, at))
                await pilot.click(offset=(place.x + 2, place.y + place.height // 2))
                assert app.screen.scene.cursor == Spot(kind, at)
        await pilot.press("down")
        assert "Stores 18 more as your turn ends. Evoked, it deals 132" in screen_text(app)
        await pilot.press("left")
        assert "Frost: Gives 14 Block as your turn ends, and 17 when evoked." in screen_text(app)
        await pilot.press("9", "left", "enter")
        assert answer_to(question) == "play 9 at 4"


def test_the_worst_case_leaves_room_for_a_banner_and_the_rivals():
    text = text_of(cursor.opened(Scene(views.TEN_ORBS)), (80, 20))
    assert TEN_ORBS in text
    assert "Ball Lightning+" in text
    assert "Energy 2" in text


@pytest.mark.parametrize(
    ("size", "shown"),
    [
        ((80, 22), ["▶Frost 3/6  Dark +7/20  ( )", "each turn/evoked"]),
        ((140, 38), ["turn     3 Block", "evoke  20 damage", " next ", "empty"]),
    ],
)
def test_orbs_show_their_numbers_with_focus_and_the_empty_slots(size, shown):
    text = text_of(Scene(views.ORBS), size)
    assert [each for each in shown if each not in text] == []


def test_lightning_that_may_not_kill_is_not_counted_on():
    lice = [Monster("FuzzyLouseNormal", hp, 12, 0, (), "ATTACK", 6, 1) for hp in (3, 12)]
    view = with_fight(views.ORBS, monsters=tuple(lice), orbs=(Orb("Lightning"),), block=0)
    assert "you could lose 12" in text_of(Scene(view))
    assert "LETHAL?" in text_of(Scene(view._replace(hp=7)))
    alone = with_fight(view, monsters=tuple(lice[:1]))
    assert "you lose no HP" in text_of(Scene(alone))


def test_poison_that_kills_replaces_the_intent_whatever_the_block():
    text = text_of(Scene(views.POISONED))
    assert "Will die" in text
    assert "Attack 11" not in text
    assert "Incoming 6, you would lose 1" in text
    assert facts.poison_losses(views.POISONED) == (9, 12)


def test_poison_that_intangible_blunts_does_not_kill():
    ghost = views.POISONED.fight.monsters[0]._replace(powers=views.powers(Intangible=1, Poison=9))
    assert facts.poison_losses(with_fight(views.POISONED, monsters=(ghost,))) == (1,)


def test_the_enemies_turn_shows_what_poison_has_done():
    game = RULESET.sample(views.POISONED, Rng(0))
    game.run.logging = game.run.fight.logging = True
    game.apply(END_TURN)
    [scene] = enemy_moves(Scene(views.POISONED), game.recent_events())
    assert [monster.hp for monster in scene.view.fight.monsters] == [0, 33]


def test_the_enemies_are_seen_to_move_when_a_long_pick_ends_the_turn():
    pick = Pick("to_hand", "discard", 1, 1, "Meditate")
    view = views.WRATH._replace(screen="pick", pick=pick, options=views.SMITH.options)
    events = [new_event("move", "Chomp", source=0, source_name="Jaw Worm")]
    [scene] = enemy_moves(Scene(view, picked=(0,)), events)
    assert "Jaw Worm uses Chomp." in text_of(scene)
    assert "26/42" in text_of(scene)


def test_the_watchers_stance_mantra_retained_cards_and_next_draws():
    scene = Scene(views.WRATH)
    text = text_of(scene)
    assert all(each in text for each in ("Watcher", "Wrath", "Mantra 6/10"))
    assert text.count(" retain ") == 2
    assert "Next draws: Strike, Strike" in text
    assert {"Wrath", "Mantra 6", "Divinity"} <= {n.title for n in notes.notes_on(scene, HERO)}


@pytest.mark.parametrize(
    ("hand", "hp", "warning"),
    [
        (["Miracle"], 58, ""),
        (["Miracle", "Defend_P"], 58, "You still have 3 energy and 1 card that you can play."),
        (["Miracle"], 1, "would kill you. You still have 3 energy and 1 card"),
    ],
)
def test_a_retained_card_is_no_reason_to_ask_unless_the_turn_is_lethal(hand, hp, warning):
    view = with_fight(views.WRATH, hand=views.cards(*hand))._replace(hp=hp)
    asked = choices.onward(Scene(view), RULESET.sample(view, Rng(0)).legal_actions()).warning
    assert warning in asked if warning else not asked


def test_a_blasphemer_is_warned_before_the_turn_ends():
    view = with_fight(views.WRATH, powers=views.powers(EndTurnDeath=1), hand=views.cards("Miracle"))
    moves = RULESET.sample(view, Rng(0)).legal_actions()
    assert "BLASPHEMER" in text_of(Scene(view))
    assert "you die as your next turn starts" in choices.onward(Scene(view), moves).warning


@pytest.mark.extended
async def test_a_scry_shows_its_cards_in_order_and_what_is_kept_stays_known(saves):
    async with playing(saves, with_fight(views.WRATH, draw_top=views.DECK[:4])) as (pilot, made):
        app = pilot.app
        await press(pilot, "4")
        assert "next" in line_with(app, "2nd")
        assert "Keep all (y)" in screen_text(app)
        await press(pilot, "2", "y")
        await until_shown(pilot, "Next draws: Strike, Strike, Strike")
        assert made == ["play 4", "choose 2", "done"]


@pytest.mark.extended
async def test_a_wish_is_chosen_like_a_card(saves):
    async with playing(saves, views.WRATH, LARGE) as (pilot, made):
        await press(pilot, "5")
        assert "Wish: Choose one" in screen_text(pilot.app)
        await click_on(pilot, "Fame and Fortune")
        await click_on(pilot, "Choose (y)")
        await until(pilot, lambda: pilot.app.screen.scene.view.gold > views.WRATH.gold)
        assert len(made) == 2


def test_a_cards_edge_has_its_characters_colour():
    def edge(id):
        area = Area.blank(16, 7)
        draw_card(area, face_of(views.cards(id)[0]))
        return area.picture()[0].spans[0].style

    assert len({edge(f"Strike_{letter}") for letter in "RGBP"} | {edge("Swift Strike")}) == 5
    assert edge("Strike_G") == edge("Defend_G")


@pytest.mark.extended
async def test_help_explains_the_character(saves):
    async with asked(saves, views.ORBS, LARGE) as (pilot, _):
        await pilot.press("question_mark")
        await until_shown(pilot, "The orb on the left is evoked next")
