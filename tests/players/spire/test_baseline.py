from statistics import mean

import pytest

from players.spire.baseline.habits import HABITS
from players.spire.baseline.likings import LIKINGS
from players.spire.baseline.potions import POTION_USES
from players.spire.baseline.relics import BOSS_RELICS, RELIC_WORTH
from rulesets.spire.actions import CHOOSE, DONE, END_TURN, PLAY, move
from rulesets.spire.cards.base import CARDS
from rulesets.spire.events import EVENTS
from rulesets.spire.fight_view import Card, FightView, Monster, Pick, Power
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.relics.base import RELICS
from rulesets.spire.view import Option, Relic, View
from tests.players.spire.racing import decisions, new_run, seated
from tests.rulesets.spire.fight.staging import whole_view
from tests.rulesets.spire.relics.arena import arena, card
from tests.rulesets.spire.run.staging import STARTERS, event, name_of, room, win

BASELINE = seated("baseline")


def turn(fight):
    """The cards and potions that it plays before it ends the turn."""
    played = []
    while not fight.result:
        action = BASELINE.choose(whole_view(fight), fight.legal_actions())
        if action is END_TURN:
            break
        source = fight.hand[action.index].id if action.kind == PLAY else action.kind
        played.append(source)
        fight.apply(action)
    return played


def chosen(game):
    action = BASELINE.choose(game.view(), game.legal_actions())
    return name_of(game.view().options[action.index]) if action.kind == CHOOSE else action.text


def back_on_the_map(game):
    return next(view for view, _, _ in decisions(BASELINE, game) if view.screen == "map")


def test_the_tables_name_only_what_exists():
    assert {*LIKINGS, *HABITS} <= set(CARDS)
    assert {*BOSS_RELICS, *RELIC_WORTH} <= set(RELICS)
    assert set(POTION_USES) == set(POTIONS)


HAND = ["Defend_R", "Strike_R", "Defend_R", "Strike_R", "Bash"]


def test_it_blocks_a_blow_and_attacks_where_none_is_coming():
    assert sorted(turn(arena(hand=HAND[:4], place=["Jaw Worm"]))) == [*["Defend_R"] * 2, "Strike_R"]
    assert turn(arena(hand=HAND, place=["Cultist"])) == ["Bash", "Strike_R"]


def test_it_kills_instead_of_blocking():
    fight = arena(hand=HAND, place=["Jaw Worm"])
    fight.enemies[0].hp = 17
    assert (turn(fight), fight.result) == (["Bash", "Strike_R"], "won")


def test_it_keeps_a_potion_for_a_hard_fight_or_to_save_its_life():
    def drinks(potion, room="normal", **setup):
        fight = arena(potions=[potion], hand=["Strike_R"], place=["Jaw Worm", room], **setup)
        return "use potion" in turn(fight)

    assert not drinks("Strength Potion") and drinks("Strength Potion", "elite")
    assert not drinks("Block Potion") and drinks("Block Potion", hp=11)


def test_it_leaves_a_loop_of_free_cards():
    fight = arena(hand=["Finesse"], draw=["Finesse"], place=["Jaw Worm"])
    assert 2 < len(turn(fight)) <= 40


@pytest.mark.parametrize(("hp", "option"), [(39, "rest"), (40, "smith")])
def test_it_rests_below_half_hp(hp, option):
    assert chosen(room("rest", hp=hp)) == option


def test_it_buys_the_removal_of_a_curse_and_removes_that():
    game = room("shop", gold=150, deck=(*STARTERS, "Regret"), seed=3)
    deck = [each.id for each in back_on_the_map(game).deck]
    assert deck[:10] == list(STARTERS) and "Regret" not in deck


def test_it_swaps_its_poorest_potion_for_a_better_one():
    game = win(room("monster", potions=["ElixirPotion"] * 3, relics=["White Beast Statue"]))
    found = next(option.id for option in game.view().options if option.kind == "potion")
    view = back_on_the_map(game)
    assert sorted(view.potions) == sorted([found, "ElixirPotion", "ElixirPotion"])


@pytest.mark.parametrize("id", EVENTS)
def test_it_comes_out_of_every_event_alive_or_into_a_fight(id):
    for hp in (20, 80):
        game = event(id, act=max(EVENTS[id].acts, default=1), hp=hp, relics=["Anchor", "Vajra"])
        for step, (view, _, _) in enumerate(decisions(BASELINE, game)):
            assert step < 30
            if view.screen in ("map", "fight"):
                break
        assert not game.over


def test_it_gathers_the_keys_and_always_ends_its_run():
    game = new_run(0, acts=4)
    game.run.hero.hp = game.run.hero.max_hp = 5000
    actions = sum(1 for _ in decisions(BASELINE, game))
    assert (game.view(0).act, len(game.view(0).keys)) == (4, 3) and actions < 3000


def bare(screen, **fields):
    """A view with only what must be given, as one built from the real game may be."""
    deck = tuple(card(name) for name in STARTERS)
    return View("event", screen, 1, 3, 50, 80, 99, deck, (Relic("Kunai"),), (None,), **fields)


@pytest.mark.parametrize(
    "screen",
    ["map", "rewards", "boss relic", "chest", "shop", "rest", "event", "fight", "unheard of"],
)
def test_it_answers_screens_that_say_little(screen):
    options = (
        Option("node"),
        Option("relic", "Modded"),
        Option("card", card=Card("Modded", 0, 1, 1)),
    )
    choices = [move(CHOOSE, index) for index in range(4)]
    assert BASELINE.choose(bare(screen, options=options), choices) in choices
    assert BASELINE.choose(bare(screen), [*choices, DONE]) in [*choices, DONE]


def test_it_picks_for_a_purpose_that_it_does_not_know():
    options = tuple(Option("card", card=card(name)) for name in ("Wound", "Immolate"))
    view = bare("pick", options=options, pick=Pick("", "", 1, 1))
    assert BASELINE.choose(view, [move(CHOOSE, 0), move(CHOOSE, 1)]).index == 1


@pytest.mark.parametrize("intent", ["ATTACK", "NONE", "DEBUG"])
def test_it_fights_from_a_bare_view_and_only_with_the_moves_offered(intent):
    worm = Monster("JawWorm", 5, 42, intent=intent, powers=(Power("Strength", 3),))
    hand = (card("Defend_R"), card("Strike_R"), card("Strike_R"))
    view = bare("fight", fight=FightView(1, 3, 0, (), hand, (), (), (), (worm,)))
    assert BASELINE.choose(view, [move(PLAY, 0), move(PLAY, 2, 0), END_TURN]).text == "play 3 at 1"


@pytest.mark.slow
def test_it_averages_the_floor_that_the_docs_give():
    """They give 43.1, and the mean of 100 runs has a standard error of 1."""

    def floor(seed):
        game = new_run(seed)
        for _ in decisions(BASELINE, game):
            pass
        return game.view(0).floor

    assert mean(floor(seed) for seed in range(10_000, 10_100)) == pytest.approx(43.1, abs=3)
