"""Rewards, shops, rest sites and the map."""

import re

import pytest
from textual.events import Key

from rulesets.spire.view import Option, Relic
from tests.support.driving import LARGE, click_on, line_with, screen_text, until
from tests.tourney.games.spire.tui import views
from tests.tourney.games.spire.tui.seated import answer_to, asked, playing, press
from tests.tourney.games.spire.tui.sweeping import text_of
from tourney.games.spire.tui import cursor, routes
from tourney.games.spire.tui.scene import Scene
from tourney.games.spire.tui.shelf import restocked, slots_of
from tourney.tui.play import pacing

NODES = {(node.row, node.column): node for node in views.MAP}


@pytest.mark.extended
async def test_a_shop_tags_its_sale_and_keeps_its_numbers(saves, monkeypatch):
    async with playing(saves, views.SHOP) as (pilot, made):
        app = pilot.app
        assert "$36 SALE" in screen_text(app)
        await press(pilot, "2", "enter")
        assert "sold" in screen_text(app)
        assert "┃" in line_with(app, "Uppercut")
        assert "11 Weak Potion" in screen_text(app)
        await press(pilot, "enter")
        assert made == ["choose 2"]
        monkeypatch.setattr(pacing, "NUMBER_SECONDS", 3600)
        await press(pilot, "1")
        assert "For 10 and up, type the next digit" in screen_text(app)
        await press(pilot, "2", "enter")
        assert made == ["choose 2", "choose 11"]
        assert "(sold)" in line_with(app, "12 Swift Potion")


def test_of_two_like_things_the_one_that_was_chosen_is_gone():
    potion, removal = Option("potion", "Weak Potion"), Option("removal")
    shelf = slots_of(views.SHOP._replace(options=(potion, potion, removal)))
    after = views.SHOP._replace(options=(potion, removal))
    assert [slot.is_gone for slot in restocked(shelf, views.SHOP, after, 0)] == [True, False, False]
    assert [slot.is_gone for slot in restocked(shelf, views.SHOP, after, 1)] == [False, True, False]


def test_the_card_that_was_taken_is_told_from_those_that_went_with_it():
    before = views.REWARDS
    after = before._replace(options=before.options[:2], deck=(*before.deck, before.options[3].card))
    scene = cursor.carried_over(cursor.carried_over(Scene(views.FIGHT), before), after)
    assert re.findall("taken|gone", text_of(scene)) == ["gone", "taken", "gone"]


@pytest.mark.extended
async def test_rewards_count_from_one_and_enter_does_not_run_on_into_a_card(saves):
    async with playing(saves, views.REWARDS) as (pilot, made):
        assert "▶ 1 17 gold" in screen_text(pilot.app)
        await press(pilot, "enter", "enter", "enter")
        assert made == ["choose 1", "choose 1"]
        await press(pilot, "5")
        assert "Take Demon Form" in screen_text(pilot.app)


@pytest.mark.extended
async def test_no_doubled_enter_takes_a_card(saves, monkeypatch):
    monkeypatch.setattr(pacing, "DOUBLED_KEY_SECONDS", 3600)
    async with playing(saves, views.REWARDS) as (pilot, made):
        await press(pilot, "t")
        await until(pilot, lambda: len(made) == 2 and pilot.app.screen.moves)
        await press(pilot, "1", "enter", "enter")
        assert "Take Pommel Strike" in screen_text(pilot.app)

        # An Enter that finds nothing on offer must not act on what is offered just after it.
        screen = pilot.app.screen
        await press(pilot, "3")
        moves, screen.moves = screen.moves, ()
        screen.post_message(Key("enter", None))
        screen.call_later(screen.offer, moves)
        await press(pilot, "right")
        assert len(made) == 2


@pytest.mark.extended
async def test_take_all_leaves_the_cards_and_a_potion_without_a_slot(saves):
    more = (Option("relic", "Vajra"), Option("potion", "Weak Potion"))
    view = views.REWARDS._replace(options=more + views.REWARDS.options, potions=(None,))
    async with playing(saves, view, LARGE) as (pilot, made):
        assert "4×Strike" in screen_text(pilot.app)
        await press(pilot, "t")
        await until(pilot, lambda: len(made) == 3 and pilot.app.screen.question)
        after = pilot.app.screen.scene.view
        assert (after.gold, after.potions, after.relics[-1].id) == (129, ("Weak Potion",), "Vajra")
        assert [option.kind for option in after.options] == ["potion", "card", "card", "card"]


@pytest.mark.extended
async def test_at_full_hp_a_rest_site_opens_on_smith_and_asks_before_a_rest(saves):
    async with asked(saves, views.REST._replace(hp=80)) as (pilot, question):
        assert "Smith…" in screen_text(pilot.app)
        await pilot.press("1", "enter")
        assert "Rest all the same?" in screen_text(pilot.app)
        assert answer_to(question) is None


@pytest.mark.parametrize(("hp", "option"), [(68, 0), (69, 1)])
def test_a_rest_site_opens_on_smith_if_most_of_a_rest_would_be_wasted(hp, option):
    assert cursor.opened(Scene(views.REST._replace(hp=hp))).cursor.at == option


@pytest.mark.parametrize(
    ("relic", "why"),
    [("Fusion Hammer", "Fusion Hammer forbids it."), ("Anchor", "No card qualifies.")],
)
def test_a_rest_site_says_why_an_option_is_off(relic, why):
    rest, smith = views.REST.options
    view = views.REST._replace(
        options=(rest, smith._replace(enabled=False)), relics=(Relic(relic),)
    )
    assert f"Upgrade a card. {why}" in text_of(Scene(view))


def test_a_small_map_has_a_line_between_its_lanes():
    lines = text_of(cursor.opened(Scene(views.WAYS)), (80, 21)).splitlines()
    assert [" T " in line for line in lines[3:16]] == [True, False] * 6 + [True]


@pytest.mark.extended
async def test_the_map_gives_the_odds(saves):
    odds = views.WAYS.odds._replace(potion=60, rare_offset=-2, fight=20)
    async with asked(saves, views.WAYS._replace(odds=odds)) as (pilot, _):
        line = line_with(pilot.app, "Rare card")
        assert "Potion 60%" in line
        assert "% at elites)" in line
        assert "? fight 20%, shop 3%, chest 2%" in line
        await pilot.press("i")
        assert "the chance of a potion is 60%" in screen_text(pilot.app)


@pytest.mark.extended
async def test_a_marked_route_is_followed_guarded_and_kept(saves):
    async with asked(saves, views.WAYS) as (pilot, question):
        await pilot.press("m", "right", "down", "enter", "escape")
        assert pilot.app.screen.scene.route == {NODES[8, 4]}
        assert "{?}" in screen_text(pilot.app)
        await pilot.press("enter")
        assert "off the route" in screen_text(pilot.app)
        assert answer_to(question) is None
    async with asked(saves, views.WAYS) as (pilot, question):
        assert "{?}" in screen_text(pilot.app)
        await pilot.press("enter")
        assert answer_to(question) == "choose 2"


@pytest.mark.extended
async def test_the_mouse_marks_a_room_and_unmarks_it(saves):
    async with asked(saves, views.WAYS) as (pilot, question):
        await click_on(pilot, "$ ")
        await click_on(pilot, "Mark for your route")
        assert "{$}" in screen_text(pilot.app)
        await click_on(pilot, "Unmark")
        assert not pilot.app.screen.scene.route
        assert answer_to(question) is None


def test_a_route_holds_only_rooms_that_lead_through_every_mark():
    starts, marks = [NODES[7, 2], NODES[7, 3]], frozenset()
    for place in ((8, 4), (11, 3), (10, 3)):
        marks = routes.with_mark(views.MAP, marks, NODES[place])
    way = routes.marked_way(views.MAP, starts, marks)
    assert sorted(node[:2] for node in way) == [(7, 3), (8, 4), (9, 3), (10, 3), (11, 3)]
    assert routes.with_mark(views.MAP, marks, NODES[8, 2]) == marks - {NODES[8, 4]} | {NODES[8, 2]}
