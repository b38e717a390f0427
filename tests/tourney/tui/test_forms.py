import sys
from types import SimpleNamespace

import pytest
from textual.widgets import Label

from players.catalog import Catalog
from players.chefshat import BUILTINS
from players.kinds.builtin import quick_rivals
from rulesets.chefshat.ruleset import ChefsHatRuleset
from rulesets.settings import Setting
from tests.plugins.installing import on_the_path, write_metadata
from tests.support.driving import click_on, line_with, screen_text, until, until_shown
from tests.support.raced import add_run
from tests.support.scenes import AWKWARD, define_awkward
from tourney.games.plugin import Plugin
from tourney.planning.experiment import make_plan
from tourney.results.standings.tables import leaderboard
from tourney.store import pools
from tourney.tui.app import TourneyApp
from tourney.tui.forms.controls import TextField
from tourney.tui.screens import tutorial
from tourney.tui.screens.player_page import PlayerPage
from tourney.tui.shell.preferences import Preferences


@pytest.fixture
def begun(monkeypatch):
    """What the forms have started, which is stored but not played."""
    monkeypatch.setattr(tutorial, "is_due", lambda *given: False)
    calls = []
    monkeypatch.setattr(TourneyApp, "begin", lambda app, _, *rest: calls.append(rest))
    return calls


async def open_form(pilot, key):
    await pilot.press(key)
    await until(pilot, lambda: any(each in screen_text(pilot.app) for each in (" × ", "A rated")))
    return pilot.app.screen


def fill(form, label, text):
    row = next(each for each in form.query(Label) if each.content == label).parent
    row.query_one(TextField).value = text


@pytest.mark.extended
async def test_a_game_is_set_up_by_keys_and_remembered(saves, begun):
    app = TourneyApp(saves)
    async with app.run_test() as pilot:
        await open_form(pilot, "n")
        await pilot.press("down", *"[/", "enter", "down", "left", "left")
        await until_shown(pilot, "give the person at rival 1 a name")
        await pilot.press("down", *"[/")
        await until_shown(pilot, "two people are both called '[/'")
        await pilot.press("b", "down", "down", "down", "right", "down", "right")
        await until_shown(pilot, "play to this many points instead")
        await pilot.press("down", "down", "down", "down", "enter")
        ((plan, _),) = await until(pilot, lambda: begun)
        names = [(each.name, each.is_person) for each in plan.entrants]
        assert names == [("[/", True), ("[/b", True), ("fewest-highest", False), ("random", False)]
        assert plan.casual and plan.options == {"variant": "gym", "target": 15}

        assert Preferences.load(saves) == app.preferences
        form = await open_form(pilot, "n")
        again = make_plan(form.experiment(), saves)
        assert (again.entrants, again.options) == (plan.entrants, plan.options)


@pytest.mark.extended
async def test_choosing_the_spire_sets_up_a_race(saves, begun):
    app = TourneyApp(saves)
    async with app.run_test() as pilot:
        await open_form(pilot, "n")
        await pilot.press("right")
        await until_shown(pilot, "A rated race on one seed")
        await pilot.press("ctrl+s")
        ((plan, _),) = await until(pilot, lambda: begun)
        assert (plan.ruleset, plan.casual) == ("spire", True)
        assert [each.name for each in plan.entrants[1:]] == list(quick_rivals("spire"))


@pytest.mark.extended
async def test_a_tournament_is_set_up_by_mouse_and_is_as_large_as_it_says(saves, begun):
    define_awkward(saves)
    app = TourneyApp(saves)
    async with app.run_test() as pilot:
        form = await open_form(pilot, "t")
        await click_on(pilot, "✕")
        await until_shown(pilot, "1 table × 24 games = 24 games; random takes 1 empty seat")
        await click_on(pilot, "larger-value")
        await until_shown(pilot, AWKWARD)
        await click_on(pilot, AWKWARD)
        for count in (4, 5):
            await until(pilot, lambda: not form.lineup.query(".-active"))
            await click_on(pilot, "+ add entrant")
            await until_shown(pilot, f"entrant {count}")
        for label, text in {"games": " 3 ", "seed": "7", "workers": "1"}.items():
            fill(form, label, text)
        await until_shown(pilot, "5 tables × 3 games = 15 games")
        fill(form, "tables", "1")
        await until_shown(pilot, "1 table cannot seat everyone")
        fill(form, "tables", "2")
        await until_shown(pilot, "2 tables × 3 games = 6 games")
        await click_on(pilot, "Start")
        ((plan, options),) = await until(pilot, lambda: begun)
        assert (plan.total_games, plan.seed, options.workers, plan.casual) == (6, 7, 1, False)
        assert plan.entrants[0].name == AWKWARD and len({each.name for each in plan.entrants}) == 5

        again = (await open_form(pilot, "t")).experiment()
        assert (again.games, again.seed) == (3, None)


@pytest.mark.extended
async def test_the_champion_is_entered_at_first_and_typing_finds_another_player(saves):
    async with TourneyApp(saves).run_test() as pilot:
        form = await open_form(pilot, "t")
        assert form.lineup.entrants() == ["champion", *quick_rivals("chefshat")]
        await pilot.press("down", "enter", "s", "backspace", "enter")
        await until(pilot, lambda: form.lineup.entrants() == ["search", *quick_rivals("chefshat")])


@pytest.mark.extended
async def test_a_wrong_field_is_named_and_nothing_starts(saves, begun):
    saves.folder.mkdir()
    saves.players_file.write_text('[players.odd]\nkind = "builtin"\nplayer = "randon"\n')
    app = TourneyApp(saves)
    async with app.run_test() as pilot:
        form = await open_form(pilot, "t")
        for label, text, message in [
            ("workers", "0", "workers must be at least 1, not 0"),
            ("games", "[/x", "games must be a whole number, not '[/x'"),
        ]:
            fill(form, label, text)
            await until_shown(pilot, message)
            await pilot.press("ctrl+s")
            fill(form, label, "")
        form.lineup.rows[0].player.value = "odd"
        await pilot.press("ctrl+s")
        await until(pilot, lambda: "the nearest is 'random'" in " ".join(screen_text(app).split()))
        assert not begun and app.screen is form
        assert app.preferences.setups == {}


async def test_a_damaged_last_set_up_still_gives_a_form_that_starts(saves, begun):
    app = TourneyApp(saves)
    app.preferences.setups = {
        "NewGame chefshat": {"entrants": ["gone", 3, "most-lowest"], "options": {"variant": []}}
    }
    async with app.run_test() as pilot:
        await open_form(pilot, "n")
        await pilot.press("ctrl+s")
        ((plan, _),) = await until(pilot, lambda: begun)
        assert [each.name for each in plan.entrants[:2]] == ["human", "most-lowest"]
        assert plan.options == {"variant": "rulebook", "matches": 5}


@pytest.fixture
def race(tmp_path, monkeypatch):
    """One more game, with one seat, that is known only by its entry point."""
    options = (Setting("ascension", int, "how hard it is", default=0, low=0, high=20),)
    ruleset = ChefsHatRuleset(
        name="climb", title="The Climb", version=1, seats=1, score_name="floor", options=options
    )
    plugin = Plugin(lambda: ruleset, lambda: Catalog({"walker": BUILTINS["random"]}, ("walker",)))
    monkeypatch.setitem(sys.modules, "climb", SimpleNamespace(PLUGIN=plugin))
    write_metadata(tmp_path / "site", "climb", {"climb": "climb:PLUGIN"})
    with on_the_path(tmp_path / "site"):
        yield


@pytest.mark.extended
async def test_a_race_gets_its_own_forms(saves, begun, race):
    app = TourneyApp(saves)
    async with app.run_test() as pilot:
        await open_form(pilot, "n")
        await pilot.press("right", "right")
        await until_shown(pilot, "A rated race on one seed against 1 rival.")
        assert "how hard it is" in line_with(app, "ascension")
        await click_on(pilot, "+ add rival")
        await until_shown(pilot, "against 2 rivals")
        await pilot.press("ctrl+s")
        ((plan, _),) = await until(pilot, lambda: begun)
        assert [each.name for each in plan.entrants] == ["human", "walker", "walker"]
        assert (plan.ruleset, plan.options) == ("climb", {"ascension": 0})

        await open_form(pilot, "t")
        assert "2 entrants × 24 seeds = 48 runs" in screen_text(app)
        assert "seating" not in screen_text(app)


@pytest.mark.extended
@pytest.mark.parametrize(("key", "label"), [("n", "seed"), ("t", "seeds")])
async def test_the_real_games_seeds_are_asked_for_with_its_luck(saves, begun, key, label):
    app = TourneyApp(saves)
    app.preferences.ruleset = "spire"
    async with app.run_test(size=(120, 40)) as pilot:
        form = await open_form(pilot, key)
        assert "From the real game" not in screen_text(app)
        form.rules.fill("luck", "game")
        await until_shown(pilot, "From the real game" if key == "t" else "Same seed again")
        fill(form, label, "3k-")
        await until_shown(pilot, "only letters and digits")
        fill(form, label, "7o")
        await until(pilot, lambda: "✗" not in screen_text(app))
        await pilot.press("ctrl+s")
        await until(pilot, lambda: begun)
    assert begun[0][0].design.seeds == (245,)


@pytest.mark.extended
async def test_a_persons_page_offers_a_race_against_their_runs(saves, store, begun):
    for day, seed in enumerate("ABC", start=1):
        add_run(store, seed, day, ascension=3)
    standings = leaderboard(store, pools.get(store, 1))
    app = TourneyApp(saves)
    async with app.run_test() as pilot:
        await app.push_screen(PlayerPage(standings, standings.rows[0]))
        await until_shown(pilot, "Race")
        await pilot.press("r")
        await until_shown(pilot, "against all the runs")
        fill(app.screen, "latest", "2")
        await until_shown(pilot, "against up to 2 runs")
        await pilot.press("ctrl+s")
        await until(pilot, lambda: begun)
    plan = begun[0][0]
    assert (plan.design.person, plan.design.seeds, plan.options["ascension"]) == (
        "Ann",
        (11, 12),
        3,
    )


@pytest.mark.extended
async def test_a_player_is_not_offered_for_a_character_that_it_does_not_play(saves, begun):
    app = TourneyApp(saves)
    app.preferences.ruleset = "spire"
    async with app.run_test() as pilot:
        form = await open_form(pilot, "t")
        first, second, *_ = (row.player for row in form.lineup.rows)
        assert first.text == "champion" and "champion" in second.values
        form.rules.fill("character", "silent")
        await until_shown(pilot, "champion does not play character=silent")
        assert "champion" not in second.values
        first.value = "random"
        await until_shown(pilot, " × ")
        assert "champion" not in first.values
        form.rules.fill("character", "ironclad")
        await until(pilot, lambda: "champion" in first.values)
