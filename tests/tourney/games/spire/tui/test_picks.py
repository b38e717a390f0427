"""Picks are marked, taken back and confirmed on the screen, and only then reach the run."""

import pytest

from rulesets.rng import Rng
from rulesets.spire import RULESET
from rulesets.spire.actions import CHOOSE, move
from rulesets.spire.view import Option, Outcome
from tests.support.driving import LARGE, click_on, line_with, screen_text, until, until_shown
from tests.tourney.games.spire.tui import views
from tests.tourney.games.spire.tui.seated import playing, press
from tests.tourney.games.spire.tui.sweeping import long_run
from tourney.games.spire.tui import picks
from tourney.games.spire.tui.screen import RunScreen

pytestmark = pytest.mark.extended
CURSED = views.SHOP._replace(deck=(*views.DECK, views.cards("Regret")[0]._replace(uid=99)))


async def test_a_removal_costs_nothing_until_it_is_confirmed(saves):
    async with playing(saves, CURSED) as (pilot, made):
        app = pilot.app
        await click_on(pilot, "Card removal")
        await press(pilot, "enter")
        assert "▶ 1 Regret" in screen_text(app)
        assert "112 gold" in screen_text(app)
        await press(pilot, "enter")
        assert "Remove Regret for 75 gold?" in screen_text(app)
        await press(pilot, "enter", "enter", "escape", "escape")
        assert "▶14 Card removal" in screen_text(app)
        assert made == []
        await press(pilot, "enter", "2", "enter", "y")
        await until(pilot, lambda: "Strike leaves your deck" in screen_text(app))
        assert "37 gold" in screen_text(app)
        assert "(sold)" in line_with(app, "▶14 Card removal")
        assert made == ["choose 14", "choose 1"]


async def test_smith_can_be_left_for_a_rest_and_shows_whole_cards_where_there_is_room(saves):
    async with playing(saves, views.REST, LARGE) as (pilot, made):
        await press(pilot, "2", "enter", "down")
        assert "Smith: Pick a card to upgrade" in screen_text(pilot.app)
        assert screen_text(pilot.app).count("Deal 6") == 4
        assert pilot.app.screen.scene.columns == 5
        await press(pilot, "escape", "1", "enter")
        await until(pilot, lambda: made)
        assert made[0] == "choose 1"


async def test_a_hint_on_a_pick_that_is_held_back_only_marks_its_card(saves):
    class Judging:
        async def run(self, job, *decision):
            return job(*decision)

    async with playing(saves, CURSED) as (pilot, made):
        await click_on(pilot, "Card removal")
        await press(pilot, "enter")
        pilot.app.screen.open_hint(pilot.app.screen.question, Judging())
        await until_shown(pilot, "best")
        await pilot.press("enter")
        await until_shown(pilot, "Remove Regret for 75 gold?")
        assert made == []


async def test_a_pick_of_one_card_that_the_referee_makes_unasked_needs_no_further_key(saves):
    async with playing(saves, views.REST._replace(deck=views.cards("Bash"))) as (pilot, made):
        await press(pilot, "2", "enter", "enter", "y")
        await until(pilot, lambda: pilot.app.screen.scene.view.screen == "map")
        assert made[:2] == ["choose 2", "choose 1"]


async def test_several_cards_are_sent_together_and_escape_never_leaves(saves):
    view = views.fighting(["Purity", "Bash", "Anger", "Cleave"], views.FIGHT.fight.monsters)
    async with playing(saves, view) as (pilot, made):
        app = pilot.app
        await press(pilot, "1", "2", "escape", "escape", "escape")
        assert isinstance(app.screen, RunScreen)
        assert "press y to pick none" in screen_text(app)
        await press(pilot, "1", "3")
        assert screen_text(app).count("✓ picked") == 2
        assert made == ["play 1"]
        await press(pilot, "y")
        await until(pilot, lambda: app.screen.scene.view.screen == "fight")
        assert made == ["play 1", "choose 1", "choose 2", "done"]
        assert [card.id for card in app.screen.scene.view.fight.hand] == ["Anger"]


async def test_enter_goes_on_to_the_next_card_while_more_must_be_picked(saves):
    view = views.fighting(
        ["Concentrate", "Bash", "Anger", "Cleave", "Flex"], views.FIGHT.fight.monsters
    )
    async with playing(saves, view) as (pilot, made):
        await press(pilot, "1", "enter", "enter", "enter")
        assert "Discard 3 cards?" in screen_text(pilot.app)
        assert made == ["play 1"]


async def test_the_hand_can_be_read_beside_a_potions_offer(saves):
    async with playing(saves, views.FIGHT._replace(potions=("AttackPotion",))) as (pilot, made):
        await press(pilot, "p", "enter")
        assert made == ["use potion 1"]
        assert "Bash+(2) Strike(1) Defend(1)" in line_with(pilot.app, "Hand:")
        assert "Incoming 17" in screen_text(pilot.app)


@pytest.mark.parametrize(
    "outcomes",
    [
        (Outcome("curse"), Outcome("remove", 2)),
        (Outcome("remove", chance=0.5),),
        (Outcome("card_choice"),),
        (Outcome("other"),),
    ],
)
def test_nothing_is_held_back_if_luck_comes_before_its_pick(outcomes):
    assert picks.foreseen(views.EVENT, Option("event", outcomes=outcomes)) is None


def test_a_foreseen_pick_is_the_one_that_the_run_opens():

    causes = set()
    for seed in (1, 2, 3):
        for view, moves, _ in long_run(seed):
            for at, option in enumerate(view.options):
                if move(CHOOSE, at) in moves and (foreseen := picks.foreseen(view, option)):
                    game = RULESET.sample(view, Rng(seed))
                    game.apply(move(CHOOSE, at))
                    assert (game.view().pick, game.view().options) == (
                        foreseen.pick,
                        foreseen.options,
                    )
                    causes.add(option.kind)
    assert causes == {"rest", "removal", "event"}
