"""The view made from the mod's messages is the view that the simulator gives."""

import json
import random

import pytest

from rulesets.rng import Rng
from rulesets.spire import RULESET
from rulesets.spire.cards.base import new_card
from rulesets.spire.events import EVENTS
from rulesets.spire.fight.picks import PICKERS
from rulesets.spire.fight.preview import preview
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.relics.base import RELICS
from rulesets.spire.run.log import view_to_json
from rulesets.spire.run.loot import gain_relic
from tests.reference.communicationmod import position_in
from tests.tourney.games.spire.realgame.comparing import entering, mighty, walk
from tests.tourney.games.spire.realgame.sessions import driving
from tests.tourney.games.spire.realgame.stand_in import StandIn


def can_be_searched(view, moves):
    assert set(moves) <= set(RULESET.sample(view, Rng(1)).legal_actions())
    RULESET.sample(view, Rng(2)).apply(moves[0])
    if view.fight:
        assert len(preview(view).hand) == len(view.fight.hand)


def on_the_map(view):
    return view.screen == "map"


def test_half_an_act_of_random_play():
    stand_in, compared = walk(2, mighty, until=lambda v: v.floor > 9, on_view=can_be_searched)
    assert set(compared) >= {"fight", "pick", "map", "rewards", "chest", "event"}
    assert not stand_in.refusals


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(100, 132))
def test_whole_runs_of_random_play(seed):
    ascension = (0, 0, 15, 20)[seed // 2 % 4]
    stand_in, _ = walk(seed, mighty, 3 + seed % 2, ascension, on_view=can_be_searched)
    assert stand_in.game.over
    assert not stand_in.refusals


@pytest.mark.parametrize("room", ["rest", "boss chest"])
@pytest.mark.parametrize("seed", range(3))
def test_rest_sites_and_boss_chests(room, seed):
    prepare = entering(room, relics=("Peace Pipe", "Girya", "Coffee Dripper"))
    _, compared = walk(seed, prepare, 4, until=on_the_map, on_view=can_be_searched)
    assert compared["rest"] + compared["boss relic"]


@pytest.mark.parametrize("event", sorted(set(EVENTS) - {"Neow Event"}))
def test_every_event(event):
    prepare = entering("event", event, ("Golden Idol", "Blood Vial"), ("Inflame", "Regret"))
    stand_in, _ = walk(3, prepare, until=on_the_map, on_view=can_be_searched)
    assert stand_in.screens["EVENT"] and stand_in.screens["MAP"]


@pytest.mark.extended
def test_any_card_of_the_library_can_be_taken():
    def taken(seed):
        return walk(seed, entering("event", "The Library"), until=on_the_map)[0].screens["GRID"]

    assert sum(bool(taken(seed)) for seed in range(8)) > 1


def test_neows_offers():
    offers = set()
    for seed in range(60):
        walk(seed, until=on_the_map, on_view=lambda view, _: offers.update(view.visit.ids))
    assert len(offers) == 6 + 5 + 7 + 4


CARD_THAT_LEADS_TO = {
    "Retain Cards": "Well Laid Plans",
    "Tools Of The Trade": "Tools of the Trade",
    "Scry": "CutThroughFate",
}


@pytest.mark.parametrize("cause", sorted(PICKERS))
@pytest.mark.extended
def test_every_pick_in_a_fight(cause):
    def prepare(run):
        if cause not in POTIONS and cause not in RELICS:
            asking = [CARD_THAT_LEADS_TO.get(cause, cause)] * 3
            for id in (*asking, "Seeing Red", "Sentinel", "Slimed", "Intimidate"):
                run.hero.add_card(new_card(id, int(id in ("True Grit", "Seek", "Meditate"))))
        potion = cause if cause in POTIONS else None
        entering("boss", "The Guardian", [cause] * (cause in RELICS), potion=potion)(run)
        run.fight.discard += [
            new_card("Bash")._replace(uid=-90),
            new_card("Flex")._replace(uid=-91),
        ]
        run.fight.exhaust += [
            new_card("Bash")._replace(uid=-92),
            new_card("Flex")._replace(uid=-93),
        ]

    causes = []

    def note(view, moves):
        causes.extend([view.pick.cause] if view.pick else [])

    def done(view):
        return view.fight is None or (cause in causes and view.pick is None)

    assert any(
        walk(seed, prepare, until=done, on_view=note) and cause in causes for seed in range(40)
    )


@pytest.mark.parametrize(
    "relic", ["Astrolabe", "Empty Cage", "DollysMirror", "Bottled Flame", "Orrery", "Tiny House"]
)
def test_relics_that_open_a_screen(relic):
    def prepare(run):
        entering("chest", relics=["Singing Bowl"])(run)
        run.screens = ()
        gain_relic(run, relic)

    _, compared = walk(1, prepare, until=on_the_map, on_view=can_be_searched)
    assert compared["pick"] + compared["rewards"]


def test_a_shop_with_full_potion_slots():
    def prepare(run):
        entering("shop")(run)
        run.hero.potions = ["Fire Potion"] * 3

    stand_in, compared = walk(1, prepare, until=on_the_map, on_view=can_be_searched)
    assert compared["shop"] > 1 and not stand_in.refusals


@pytest.mark.parametrize(
    "event", ["Dead Adventurer", "Colosseum", "Mysterious Sphere", "Mushrooms", "MindBloom"]
)
@pytest.mark.extended
def test_an_events_fight_can_be_joined(event):
    def fight_in(seed):
        prepare = entering("event", event)
        return walk(seed, prepare, until=lambda view: view.fight or on_the_map(view))[0]

    game = next(each for each in map(fight_in, range(20)) if each.game.run.fight)
    position = position_in(game.message())
    assert (position.view.event, position.view.fight.room) == (event, game.game.run.fight.room)
    can_be_searched(position.view, tuple(position.commands))


def first_fight(*relics):
    stand_in = StandIn(prepare=entering("monster", "Jaw Worm", relics, ("Anger", "Flex", "Clash")))
    stand_in.answer("start ironclad 0 1")
    return stand_in.message(), stand_in.game.view()


def test_no_leak_reaches_the_view():
    message, _ = first_fight()
    state = message["game_state"]
    pile = state["combat_state"]["draw_pile"]
    pile += [{"id": id, "uuid": id, "cost": -2} for id in ("Wound", "Dazed", "Burn")]
    view = position_in(message).view
    state["seed"] = 987654321987
    for seed in range(5):
        random.Random(seed).shuffle(pile)
        assert position_in(message).view == view
    text = json.dumps(view_to_json(view))
    assert all(card["uuid"] not in text for card in state["deck"])


def test_moves_that_share_an_icon_look_alike():
    message, _ = first_fight()
    (monster,) = message["game_state"]["combat_state"]["monsters"]
    monster |= {"intent": "ATTACK", "move_adjusted_damage": 11}
    view = position_in(message).view
    monster["move_id"] += 1
    assert position_in(message).view == view


def test_frozen_eye_shows_the_order_and_runic_dome_hides_intents():
    message, engines = first_fight("Frozen Eye", "Runic Dome")
    fight = position_in(message).view.fight
    assert [c.id for c in fight.draw] == [c.id for c in engines.fight.draw]
    assert list(fight.draw) != sorted(fight.draw)
    assert (fight.monsters[0].intent, fight.monsters[0].damage) == ("NONE", 0)


def event_with(name, texts, cards=(), relics=()):
    game = StandIn(prepare=entering("event", name, relics, cards))
    driving(game)[0].next_decision()
    message = game.message()
    for button, text in zip(message["game_state"]["screen_state"]["options"], texts, strict=False):
        button["text"] = text
    return [option.outcomes[0].id for option in position_in(message).view.options[: len(texts)]]


@pytest.mark.parametrize("attack", ["Reaper", "Feed", "Bash", "Pommel Strike"])
def test_falling_loses_the_card_that_is_named_after_the_bracket(attack):
    texts = ["[Land] Lose Defend", "[Channel] Lose Inflame", f"[Strike] Lose {attack}"]
    lost = event_with("Falling", texts, ("Strike_R", "Inflame", attack))
    assert lost == ["Defend_R", "Inflame", attack]


def test_nloth_takes_the_relic_that_is_named_inside_the_bracket():
    texts = [f"[Offer: {name}] Lose it. Obtain N'loth's Gift." for name in ("Anchor", "Pear")]
    assert event_with("N'loth", texts, (), ("Anchor", "Pear", "Nloth's Gift")) == ["Anchor", "Pear"]


@pytest.mark.parametrize(
    "encounter",
    [
        "The Guardian",
        "2 Thieves",
        "3 Louse",
        *[
            pytest.param(each, marks=pytest.mark.extended)
            for each in ("Hexaghost", "Book of Stabbing", "Writhing Mass", "3 Darklings", "Champ")
        ],
    ],
)
def test_what_the_mod_leaves_out_of_a_fight_is_remembered(encounter):
    def prepare(run):
        relics = ("Centennial Puzzle", "Art of War", "OrangePellets", "Necronomicon")
        entering("monster", encounter, relics, ("Rampage", "Rampage"))(run)
        run.fight.draw[:] = [card for card in run.fight.draw if card.id != "Searing Blow"]
        run.fight.hand[:] = [card for card in run.fight.hand if card.id != "Searing Blow"]

    _, compared = walk(4, prepare, until=lambda view: not view.fight or view.fight.turn > 11)
    assert compared["fight"] > 5
