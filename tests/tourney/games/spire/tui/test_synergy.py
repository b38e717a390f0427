"""The card browser, and the fit of a run's offers."""

import multiprocessing
from multiprocessing import resource_tracker

import pytest

from players.spire.synergy.fit import pairs_for_fit
from players.spire.synergy.verdict import judge_all
from tests.support.driving import SMALL, click_on, line_with, screen_text, until, until_shown
from tests.tourney.games.spire.tui.seated import answer_to, make_app, put
from tests.tourney.games.spire.tui.views import REST, REWARDS, cards, offered
from tourney.games.spire.synergy import simulator
from tourney.games.spire.synergy.cards import STUDY_CARDS
from tourney.games.spire.tui.synergy import browser
from tourney.games.spire.tui.synergy.measuring import Measuring
from tourney.games.spire.tui.synergy.pair_map import PairMap
from tourney.store import fair_play, tournaments
from tourney.tui.app import TourneyApp

KNOWN = [("Bash", "Heavy Blade"), ("Heavy Blade", "Bash"), ("Clash", "Rage"), ("Rage", "Clash")]


@pytest.fixture(autouse=True)
def tracker():
    resource_tracker.ensure_running()


@pytest.mark.extended
async def test_the_browser_shows_a_pair_and_a_cards_partners(saves, monkeypatch):
    simulator.keep(saves, judge_all(KNOWN))
    monkeypatch.setattr(browser, "Measuring", lambda saves, pairs: Measuring(saves, KNOWN))
    async with TourneyApp(saves).run_test(size=SMALL) as pilot:
        await pilot.press("s")
        await until_shown(pilot, "Not measured yet")
        pairs = pilot.app.screen.query_one(PairMap)
        await pilot.press("down")
        await until_shown(pilot, "Bash: best partners (1)")
        await click_on(pilot, "before Heavy Blade")
        await until_shown(pilot, "Synergy. Played a turn apart")
        assert line_with(pilot.app, "Bash  ").split() == ["Bash", "#"]
        await pilot.press("space")
        await until_shown(pilot, "No synergy.")
        assert pairs.pair == ("Heavy Blade", "Bash")

        await pilot.press("slash", "r", "a", "g", "escape")
        await until_shown(pilot, "Rage: worst partners (1)")
        await pilot.press("tab", "tab", "enter")
        await until_shown(pilot, "Anti-synergy.")
        assert pairs.pair == ("Clash", "Rage")
        await click_on(pilot, "Cleave")
        assert pairs.pair == ("Cleave", "Rage")


@pytest.mark.extended
async def test_the_browser_goes_round_the_characters(saves, monkeypatch):
    known = [("Deadly Poison", "Catalyst")]
    simulator.keep(saves, judge_all(known))
    monkeypatch.setattr(browser, "Measuring", lambda saves, pairs: Measuring(saves, known))
    async with TourneyApp(saves).run_test(size=SMALL) as pilot:
        await pilot.press("s")
        await until_shown(pilot, "Card synergy · Ironclad")
        await pilot.press("c")
        await until_shown(pilot, "Card synergy · Silent")
        await pilot.press("slash", *"reflex", "enter")
        await until_shown(pilot, "Reflex (-)")
        await pilot.press("slash", *"catal", "enter")
        await until_shown(pilot, "after Deadly Poison")
        for name in ("Defect", "Watcher", "Ironclad"):
            await pilot.press("c")
            await until_shown(pilot, f"Card synergy · {name}")
        await pilot.press("escape")
        await until(pilot, lambda: not isinstance(pilot.app.screen, browser.CardBrowser))


@pytest.mark.slow
async def test_leaving_the_browser_ends_its_workers_and_keeps_their_verdicts(saves, monkeypatch):
    monkeypatch.setattr(simulator, "default_workers", lambda: 1)
    others = set(multiprocessing.active_children())
    async with TourneyApp(saves).run_test(size=SMALL) as pilot:
        await pilot.press("s")
        await until_shown(pilot, "No synergy.")
        assert "playing pairs" in screen_text(pilot.app)
        await pilot.press("escape")
        await until(pilot, lambda: set(multiprocessing.active_children()) <= others)
    assert 0 < len(simulator.cached_verdicts(saves)) < len(STUDY_CARDS) ** 2


@pytest.mark.extended
async def test_the_fit_of_a_reward_is_a_hint(saves):
    view = REWARDS._replace(deck=cards("Defend_R"), options=offered("Cleave", "Entrench"))
    simulator.keep(saves, judge_all(pairs_for_fit(view)))
    app, plan = make_app(saves)
    async with app.run_test(size=SMALL) as pilot:
        game = (app.store, tournaments.create(app.store, plan), 1)
        question = await put(pilot, plan, view)
        await pilot.press("f")
        await until_shown(pilot, "Take a hint")
        await pilot.press("n")
        assert not fair_play.has_hint(*game) and "fit your deck" not in screen_text(app)

        await pilot.press("f")
        await until_shown(pilot, "Take a hint")
        await pilot.press("y")
        await until_shown(pilot, "+5.0 after Defend")
        assert fair_play.has_hint(*game)
        shown = screen_text(app)
        assert shown.index("+5.0 Entrench") < shown.index("+0.0 Cleave  no effect")
        await pilot.press("enter")
        assert answer_to(question) is None

        await put(pilot, plan, REST)
        assert not app.screen.check_action("fit", ())
