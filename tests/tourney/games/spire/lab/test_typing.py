"""Names and lists as people type them."""

import re
from collections import Counter

import pytest

from rulesets.errors import InputError
from rulesets.spire.cards.base import new_card
from rulesets.spire.characters.base import CHARACTERS, IRONCLAD
from rulesets.spire.encounters import ENCOUNTERS
from tourney.games.spire.lab import lists
from tourney.games.spire.lab.changes import Change, changes_in
from tourney.games.spire.lab.encounters import encounters_of
from tourney.games.spire.lab.trial import Trial


@pytest.mark.parametrize(
    ("typed", "deck"),
    [
        ("Strike*5,Defend*4,Bash+", "Strike*5, Defend*4, Bash+"),
        (" 5x strike, 4 DEFENDS ,, bash + ,", "Strike*5, Defend*4, Bash+"),
        ("Strike_R x5; 2*Defend_R\n2 Bashes+", "Strike*5, Defend*2, Bash+*2"),
        ("Strike+×2, Strike*2+, Strike+1, 3xFlex, Flex x 2", "Strike+*5, Flex*5"),
        ("Searing Blow+3*2, searingblow+", "Searing Blow+3*2, Searing Blow+1"),
        ("shrug-it-off, ascenders bane, Ascender’s Bane", "Shrug It Off, Ascender's Bane*2"),
        (
            "jax, J.A.X.*2, Ghostly, pommel, 2 Injuries",
            "J.A.X.*3, Apparition, Pommel Strike, Injury*2",
        ),
        (
            "Bash (Bottled), 2 Ritual Dagger+ (grown 6)",
            "Bash (bottled), Ritual Dagger+ (grown 6)*2",
        ),
        ("2 Strikes\rBash\r\nFlex\r", "Strike*2, Bash, Flex"),
        ("starter, Inflame", "Strike*5, Defend*4, Bash, Inflame"),
    ],
)
def test_a_deck(typed, deck):
    cards = lists.read_deck(typed, 0, IRONCLAD)
    assert lists.deck_text(cards, IRONCLAD) == deck
    assert Counter(lists.read_deck(deck, 0, IRONCLAD)) == Counter(cards)


@pytest.mark.parametrize("character", CHARACTERS)
def test_every_name_and_id_is_read_as_itself(character):
    *kinds, anything = lists.vocabulary(character)
    own = {"Strike": CHARACTERS[character].strike, "Defend": CHARACTERS[character].defend}
    for names in kinds:
        for id, shown in names.shown.items():
            for typed in (id, shown, shown.upper()):
                meant = own.get(typed.title(), id)
                assert lists.read_entry(typed, names)[1:3] == (meant, 1)
                assert lists.read_entry(typed, anything).id == meant


def test_a_deck_of_any_colours_is_written_as_it_is_read():
    deck = lists.read_deck("2 Strikes, Strike_R+, Defend_P, zap, Bash, shiv", 0, "silent")
    assert deck[1:3] == (new_card("Strike_G"), new_card("Strike_R", 1))
    text = lists.deck_text(deck, "silent")
    assert text == "Strike*2, Strike_R+, Defend_P, Zap, Bash, Shiv"
    assert lists.read_deck(text, 0, "silent") == deck


@pytest.mark.parametrize(
    ("character", "deck", "relic", "hp"),
    [
        ("silent", "Strike*5, Defend*5, Survivor, Neutralize", "Ring of the Snake", 70),
        ("defect", "Strike*4, Defend*4, Zap, Dualcast", "Cracked Core", 75),
        ("watcher", "Strike*4, Defend*4, Eruption, Vigilance", "Pure Water", 72),
    ],
)
def test_the_defaults_are_the_characters(character, deck, relic, hp):
    changes = [Change("upgrade", "strike"), Change("remove", "defend")]
    trial = Trial("Cultist", options={"Character": character.title()}, changes=changes)
    hero = trial.hero
    assert (lists.deck_text(hero.deck, character), hero.hp) == (deck, hp)
    assert lists.relics_text(hero.relics) == relic
    assert list(trial.heroes) == ["", "upgrade Strike", "remove Defend"]
    start = trial.experiment(["baseline"], 1).starts[0]
    assert Trial(start=start, deck="starter").hero == hero


def test_every_encounter_is_read_as_itself():
    assert [encounters_of(name.lower()) for name in ENCOUNTERS] == [(n,) for n in ENCOUNTERS]


@pytest.mark.parametrize(
    ("typed", "encounters"),
    [
        ("nob", ["Gremlin Nob"]),
        ("GremlinNob", ["Gremlin Nob"]),
        ("slavers", ["Slavers"]),
        ("heart", ["The Heart"]),
        ("Corrupt Heart", ["The Heart"]),
        ("guardian", ["The Guardian"]),
        ("the champ", ["Champ"]),
        ("three sentries", ["3 Sentries"]),
        ("deca & donu", ["Donu and Deca"]),
        ("Act 1 Elites", ["Gremlin Nob", "Lagavulin", "3 Sentries"]),
        ("act1-elite", ["Gremlin Nob", "Lagavulin", "3 Sentries"]),
        ("act three boss", ["Awakened One", "Time Eater", "Donu and Deca"]),
        ("act 1 easy", ["Cultist", "Jaw Worm", "2 Louse", "Small Slimes"]),
        ("act 4", ["Shield and Spear", "The Heart"]),
    ],
)
def test_an_encounter_or_a_pool(typed, encounters):
    assert list(encounters_of(typed)) == encounters


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"encounter": "Gremlin Knob"}, "the nearest is 'Gremlin Nob'"),
        ({"encounter": "gremlin"}, "could be Gremlin Gang, Gremlin Nob, Gremlin Leader"),
        ({"encounter": "act 5 elites"}, "unknown encounter"),
        ({"encounter": " , "}, "name an encounter"),
        ({"deck": "Strik*5"}, "the nearest is 'Strike'"),
        ({"deck": "Strike*1000000000"}, "copies must be from 1 to 500"),
        ({"deck": "Strike*0"}, "copies must be from 1 to 500"),
        ({"deck": "Strike*-2"}, "copies must be from 1 to 500"),
        ({"deck": "Strike*" + "9" * 5000}, "too long"),
        ({"deck": "Strike*300,Defend*300"}, "at most 500"),
        ({"deck": "Strike*two"}, "cannot read"),
        ({"deck": "Bash++"}, "cannot read"),
        ({"deck": "Bash+2"}, "Bash can be upgraded only once"),
        ({"deck": "Bash (shiny)"}, "(bottled)"),
        ({"deck": "Become Almighty"}, "unknown card"),
        ({"options": {"character": "silnet"}}, "silent"),
        ({"deck": ""}, "at least one card"),
        ({"relics": "Vajara"}, "the nearest is 'Vajra'"),
        ({"relics": "Anchor,anchor"}, "Anchor is there twice"),
        ({"relics": "Anchor*2"}, "write a relic alone"),
        ({"potions": "Fire Potion*4"}, "too many for 3 slots"),
        ({"hp": 0}, "hp must be"),
        ({"hp": 90, "max_hp": 80}, "hp must be a whole number from 1 to 80"),
        ({"changes": [Change("remove", "Anger")]}, "the deck has no Anger"),
        ({"changes": [Change("remove", "Bash+")]}, "the deck has no Bash+"),
        ({"changes": [Change("remove", "Anchor")]}, "there is no Anchor"),
        ({"deck": "Bash+", "changes": [Change("upgrade", "Bash")]}, "that can be upgraded"),
        ({"changes": [Change("add", "Mango")]}, "acts only on pickup"),
        ({"changes": changes_in("add", "")}, "name a card to add"),
    ],
)
def test_what_is_wrong_is_named(asked, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        Trial(**{"encounter": "Cultist"} | asked).experiment(["baseline"])


def test_the_defaults_are_a_new_runs_at_full_hp():
    hero = Trial("Cultist", options={"Ascension": "14"}).hero
    assert lists.deck_text(hero.deck, IRONCLAD) == "Strike*5, Defend*4, Bash, Ascender's Bane"
    assert (hero.hp, hero.max_hp, hero.potions) == (75, 75, (None, None))
    assert lists.relics_text(hero.relics) == "Burning Blood"
    assert Trial("Cultist", hp=200).hero.max_hp == 200
    assert Trial("Cultist", relics="None").hero.relics == ()


def test_a_relics_pickup_is_not_applied_and_that_is_said():
    trial = Trial("Cultist", relics="mango, pen nib (9), potion belt", potions="fire*5")
    assert (trial.hero.max_hp, len(trial.hero.potions)) == (80, 5)
    assert dict(trial.hero.relics)["Pen Nib"] == 9
    assert "pickup of Mango, Potion Belt" in trial.remarks()[0]


def test_each_change_is_made_to_the_hero_as_given():
    changes = [*changes_in("add", "anger, 2 flex & anchor"), Change("upgrade", "strike")]
    changes += [Change("remove", "Strike")]
    heroes = Trial("Cultist", "Strike+, Strike*2", "none", "fire", changes=changes).heroes
    assert {name: lists.deck_text(each.deck, IRONCLAD) for name, each in heroes.items()} == {
        "": "Strike+, Strike*2",
        "add Anger": "Strike+, Strike*2, Anger",
        "add Flex*2 & Anchor": "Strike+, Strike*2, Flex*2",
        "upgrade Strike": "Strike+*2, Strike",
        "remove Strike": "Strike+, Strike",
    }


@pytest.mark.parametrize("fights", [1, 10, 12, 3000])
def test_a_pools_fights_are_spread_evenly_and_changes_share_their_seeds(fights):
    trial = Trial("act 1 elites", changes=[Change("add", "Anger")])
    experiment = trial.experiment(["baseline"], fights, seed=1)
    plain, changed = experiment.starts[::2], experiment.starts[1::2]
    assert len(plain) * experiment.games == fights
    assert [each.seed for each in plain] == [each.seed for each in changed]
    assert len({each.seed for each in plain}) == len(plain)
    counts = Counter(each.position["encounter"] for each in plain).values()
    assert len(counts) == min(fights, 3) and max(counts) - min(counts) <= 1
