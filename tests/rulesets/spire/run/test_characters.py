"""What differs between the characters outside fights."""

import pytest

from rulesets.errors import InputError
from rulesets.spire import RULESET
from rulesets.spire.cards.base import CARDS
from rulesets.spire.characters.base import CHARACTERS, DEFECT, IRONCLAD, SILENT, WATCHER
from rulesets.spire.characters.owners import owner_of
from rulesets.spire.luck.profile import LUCKS
from rulesets.spire.names import names_in
from rulesets.spire.run.card_offers import card_reward
from rulesets.spire.run.ending import game_score
from rulesets.spire.run.loot import draw_relic
from rulesets.spire.run.travel import new_hero
from tests.rulesets.spire.run.staging import (
    cards,
    choose,
    enabled,
    enter,
    event,
    new_game,
    offered,
    pick_up,
    relics,
    staged,
)

EACH = pytest.mark.parametrize("character", CHARACTERS)
BOTH_LUCKS = pytest.mark.parametrize("luck", LUCKS)
STARTERS = {
    IRONCLAD: ("Burning Blood", "Black Blood"),
    SILENT: ("Ring of the Snake", "Ring of the Serpent"),
    DEFECT: ("Cracked Core", "FrozenCore"),
    WATCHER: ("PureWater", "HolyWater"),
}


@pytest.mark.parametrize(
    ("character", "hp", "deck_size"),
    [
        (IRONCLAD, [(80, 80), (72, 80), (68, 75)], 10),
        (SILENT, [(70, 70), (63, 70), (59, 66)], 12),
        (DEFECT, [(75, 75), (68, 75), (64, 71)], 10),
        (WATCHER, [(72, 72), (65, 72), (61, 68)], 10),
    ],
)
def test_the_start_of_a_run(character, hp, deck_size):
    heroes = [new_hero(ascension, character) for ascension in (5, 6, 14)]
    assert [(hero.hp, hero.max_hp) for hero in heroes] == hp
    assert [owner_of(card.id) for card in heroes[0].deck] == [character] * deck_size


@EACH
@BOTH_LUCKS
def test_a_character_finds_only_its_own_and_what_is_shared(character, luck):
    game = staged(character=character, luck=luck)
    run = game.run
    potions = [run.room_draws().any_potion(character) for _ in range(200)]
    potions += [run.room_draws().potion_by_rarity(character) for _ in range(200)]
    assert {owner_of(id) for id in potions} == {"", character} and len(set(potions)) == 33
    assert {owner_of(card.id) for _ in range(20) for card in card_reward(run)} == {character}
    assert {owner_of(id) for id in offered(enter(game, "shop"), "card")} == {"", character}
    assert {owner_of(id) for id in run.luck.relic_pool(run, "rare")} == {"", character}


@EACH
def test_the_starter_relic_is_replaced_in_its_slot_or_given_to_neow(character):
    starter, better = STARTERS[character]
    game = pick_up(better, relics=[starter, "Anchor"], character=character)
    assert relics(game) == [better, "Anchor"]
    game = choose(new_game(character=character), "BOSS_RELIC")
    assert starter not in relics(game)
    assert better not in [draw_relic(game.run, "boss") for _ in range(23)]


@EACH
@BOTH_LUCKS
def test_events_and_pandoras_box_take_the_characters_own_basic_cards(character, luck):
    own, setup = CHARACTERS[character], {"character": character, "luck": luck}
    others = [id for id in own.deck if id not in (own.strike, own.defend)]
    studied = cards(choose(event("Back to Basics", **setup), "Simplicity"))
    assert set(studied) == {f"{own.strike}+", f"{own.defend}+", *others}
    bitten = cards(choose(event("Vampires", **setup), "Became a vampire"))
    assert set(bitten) == {"Bite", own.defend, *others}
    boxed = list(cards(pick_up("Pandora's Box", **setup)).elements())
    assert [id for id in boxed if CARDS[id].rarity == "basic"] == others
    assert [owner_of(id) for id in boxed] == [character] * len(own.deck)


@pytest.mark.parametrize(
    ("character", "card"), [(SILENT, "Neutralize"), (DEFECT, "Zap"), (WATCHER, "Eruption")]
)
def test_match_and_keep_has_a_basic_card(character, card):
    board = event("Match and Keep!", character=character).run.secret
    assert board.count(card) == 2 and {owner_of(id) for id in board} == {"", character}


@pytest.mark.parametrize(
    ("card", "breaks"),
    [("Blizzard+", False), ("Gash+", False), ("WindmillStrike", False), ("WindmillStrike+", True)],
)
def test_the_wing_statue_reads_the_printed_damage(card, breaks):
    assert ("Gained Gold" in enabled(event("Golden Wing", deck=[card]))) == breaks


@pytest.mark.parametrize(("character", "first"), [(SILENT, 85), (DEFECT, 90), (WATCHER, 87)])
def test_the_score_counts_max_hp_from_the_characters_own(character, first):
    scores = [
        game_score(staged(ascension=14, max_hp=first + more, character=character).run)
        for more in (-1, 0, 14, 15)
    ]
    assert [score - scores[0] for score in scores] == [0, 25, 25, 50]


@EACH
def test_a_position_keeps_its_character(character):
    view = RULESET.position_of(new_game(character=character).view())
    setup = {"encounter": "Cultist", "character": character.title()}
    for position in (view, setup, {"profile": {}, "character": character}):
        opened = RULESET.game_from(position, 1).view()
        assert RULESET.options_at(position)["character"] == opened.character == character
        assert opened.relics[0].id == STARTERS[character][0]


def test_a_position_of_an_unknown_character_is_refused():
    with pytest.raises(InputError, match=r"character.*silent"):
        RULESET.game_from(RULESET.position_of(new_game().view()) | {"character": "silnet"}, 1)


@EACH
def test_a_typed_name_means_the_heros_own_card(character):
    own, names = CHARACTERS[character], names_in("card", CARDS, character)
    assert [names.find(each) for each in ("strike", "Defends")] == [own.strike, own.defend]
    assert (names.find("Strike_G"), names.find("Bash")) == ("Strike_G", "Bash")
    setup = {"encounter": "Cultist", "character": character, "deck": ["Strike"]}
    assert RULESET.game_from(setup, 1).view().deck[0].id == own.strike


def test_a_revision_of_one_character_leaves_the_others_version(monkeypatch):
    def versions():
        return [RULESET.version_for(RULESET.settle_options({"character": c})) for c in CHARACTERS]

    before = versions()
    monkeypatch.setitem(RULESET.revisions, ("character", WATCHER), CHARACTERS[WATCHER].revision + 1)
    assert [new - old for old, new in zip(before, versions(), strict=True)] == [0, 0, 0, 1]
