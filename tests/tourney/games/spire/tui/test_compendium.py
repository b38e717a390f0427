"""The compendium holds all that the rules define, and is reached from wherever it is wanted."""

import pytest

from rulesets.spire.cards.base import CARDS, can_upgrade, card_text, new_card
from rulesets.spire.cards.keywords import KEYWORDS
from rulesets.spire.monsters.base import MONSTERS
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.powers.base import POWERS
from rulesets.spire.relics.base import RELICS
from tests.support.driving import SMALL, click_on, screen_text, until, until_on, until_shown
from tests.tourney.games.spire.tui.seated import answer_to, asked, make_app
from tests.tourney.games.spire.tui.sweeping import long_run
from tests.tourney.games.spire.tui.views import EVENT, FIGHT, MAP, ORBS, SHOP, WAYS, WRATH, meeting
from tourney.games.spire.tui.compendium.articles import article
from tourney.games.spire.tui.compendium.entries import entries, entry_for, search
from tourney.games.spire.tui.compendium.page import Compendium
from tourney.games.spire.tui.compendium.subjects import subject_of
from tourney.games.spire.tui.dialogs import Inspector
from tourney.games.spire.tui.scene import HERO, Scene, Spot
from tourney.games.spire.tui.screen import RunScreen
from tourney.tui.screens.home import Home

NARROW = 49  # an article's width at 80 columns


def read(section, id, ascension=0, width=120):
    return "\n".join(line.plain for line in article(entry_for(section, id), ascension, width))


def names(query):
    return [entry.name for entry in search(query)]


def test_everything_that_the_rules_define_has_an_entry():
    registries = {
        "card": CARDS,
        "relic": RELICS,
        "potion": POTIONS,
        "power": POWERS,
        "monster": MONSTERS,
    }
    for section, registry in registries.items():
        assert [entry_for(section, id).name for id in registry] == [
            kind.name for kind in registry.values()
        ]
    assert [each.name for each in entries() if each.section == "keyword"] == list(KEYWORDS)
    assert names("the bomb").count("The Bomb") == 2  # the card, and its twenty like powers


@pytest.mark.extended
def test_every_article_fits_a_small_terminal_and_cuts_no_card_short():
    for entry in entries():
        lines = article(entry, 20, NARROW)
        assert max(line.cell_length for line in lines) <= NARROW, entry.key
        text = " ".join(line.plain for line in lines)
        assert "{" not in text, entry.key
        if entry.section == "card":
            best = new_card(entry.id, int(can_upgrade(new_card(entry.id))))
            assert all(word in text for word in card_text(best).replace("-", " ").split()), (
                entry.key
            )


def test_a_card_stands_beside_its_upgrade():
    text = read("card", "Bash")
    assert all(part in text for part in ("Bash+", "Deal 8 damage.", "Deal 10 damage."))
    assert "Vulnerable: Takes 50% more from attacks." in text
    assert "Wound+" not in read("card", "Wound")


def test_a_monster_changes_with_the_ascension():
    easy, hard = read("monster", "GremlinNob"), read("monster", "GremlinNob", 18)
    for part in ("82–86 HP", "Rush: Deals 14 damage.", "Otherwise: Rush 67%, Skull Bash 33%"):
        assert part in easy
    for part in ("85–90 HP", "Rush: Deals 16 damage.", "Turns 2, 5, 8…: Skull Bash"):
        assert part in hard
    assert "Changes at Ascension 3, 8, 18" in easy
    assert "Changes" not in read("monster", "Dagger")


def test_a_search_wants_every_word_and_puts_names_first():
    assert names("  STRIKE ")[:5] == ["Strike"] * 5  # four cards and the keyword
    assert "Corpse Explosion" in names("silent rare poison")
    assert "Deadly Poison" not in names("silent rare poison")
    assert names("hyper beam") == ["Hyperbeam", "Bronze Automaton"]
    assert names("x[/]") == []


@pytest.mark.parametrize(
    ("view", "spot", "key"),
    [
        (FIGHT, Spot("card", 0), "card Bash"),
        (FIGHT, Spot("monster", 1), "monster Cultist"),
        (FIGHT, Spot("relic", 2), "relic Pen Nib"),
        (FIGHT, Spot("potion", 0), "potion Fire Potion"),
        (FIGHT, HERO, "power Strength"),
        (WRATH, HERO, "keyword Wrath"),
        (ORBS, Spot("orb", 1), "keyword Dark"),
        (SHOP, Spot("option", 7), "relic Vajra"),
        (SHOP, Spot("option", 13), None),
        (EVENT, Spot("option", 2), "card Regret"),
        (WAYS, Spot("node", len(MAP) - 1), "monster Hexaghost"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_spot_leads_to_its_entry(view, spot, key):
    entry = subject_of(Scene(view), spot)
    assert (entry and entry.key) == key


@pytest.mark.extended
def test_what_a_whole_run_offers_is_found():
    for view, _, _ in long_run(1, "watcher"):
        for at, option in enumerate(view.options):
            entry = subject_of(Scene(view), Spot("option", at))
            if option.kind in ("card", "relic", "potion"):
                assert entry.section == option.kind


@pytest.mark.extended
async def test_inspect_opens_it_on_the_enemy_at_the_runs_level_and_costs_nothing(saves):
    async with asked(saves, meeting("Champ", 19)) as (pilot, question):
        await pilot.press("up", "i", "c")
        await until_shown(pilot, "Anger: Sheds its debuffs. Gains 12 Strength.")
        await pilot.press("minus")
        await until_shown(pilot, "Gains 9 Strength.")
        await pilot.press("e", "1", "escape")
        await until_on(pilot, RunScreen)
        assert answer_to(question) is None

        pilot.app.push_screen(Inspector(Scene(ORBS), Spot("orb", 0)))
        await until_shown(pilot, "Compendium (c)")
        await click_on(pilot, "Compendium (c)")
        await until_shown(pilot, "An orb that gives 2 Block")
        await pilot.press("escape")
        await until_on(pilot, RunScreen)

        await pilot.press("ctrl+p", *"compend")
        await until_shown(pilot, "relics, potions and monsters")
        await pilot.press("enter")
        await until_shown(pilot, "Keywords")
        await pilot.press("left")
        await until_shown(pilot, "Ascension 19")


@pytest.mark.extended
async def test_it_is_browsed_from_home_by_keys_and_by_mouse(saves):
    app, _ = make_app(saves)
    async with app.run_test(size=SMALL) as pilot:
        await until_on(pilot, Home)
        await pilot.press("m")
        await until(pilot, lambda: isinstance(app.screen, Compendium))
        await pilot.press("g")
        await until_shown(pilot, "Silent · rare · power")
        await click_on(pilot, "Relics")
        await until_shown(pilot, "Akabeko")
        await click_on(pilot, "Anchor")
        await until_shown(pilot, RELICS["Anchor"].text[:30])

        await pilot.press("slash", *"louse", "down")
        await until_shown(pilot, "Grow: Gains 3 Strength.")
        await pilot.press(*"[/]")
        await until_shown(pilot, "Nothing has all")
        await pilot.press("down", "enter", "plus", "g", "escape")
        await until_shown(pilot, f"{len(MONSTERS)} monsters")
        assert "Nothing has all" not in screen_text(app)
        await pilot.press("escape")
        await until_on(pilot, Home)
