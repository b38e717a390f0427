"""Recorded messages of CommunicationMod, and the command that follows them."""

from copy import deepcopy

import pytest

from rulesets.rng import Rng
from rulesets.spire import RULESET
from rulesets.spire.cards.base import CARDS
from rulesets.spire.fight.preview import preview
from rulesets.spire.monsters.base import MONSTERS
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.powers.base import POWERS
from rulesets.spire.relics.base import RELICS
from tests.reference import communicationmod
from tests.reference.communicationmod import main, position_in
from tests.reference.mod_protocol import objection
from tests.reference.shared import read_lines, shared_path, write_lines
from tests.support.model_server import Server
from tourney.planning.player_files import add_player

FILE = "spire/oracle/communicationmod.jsonl.gz"
OTHERS_FILE = "spire/characters/oracle/communicationmod.jsonl.gz"


def recorded(name):
    return deepcopy(next(r for r in read_lines(shared_path(FILE)) if name in r["source"]))


def test_baseline_follows_them_all(capsys):
    assert main([str(shared_path(FILE))]) == 0
    assert tuple(capsys.readouterr()) == ("followed 85 of 85\n", "")


@pytest.mark.parametrize(
    "agent",
    [
        "modular",
        *[pytest.param(a, marks=pytest.mark.slow) for a in ("monolithic", "memory", "combat")],
    ],
)
def test_a_scripted_model_follows_them_all(capsys, saves, agent):
    with Server() as server:
        add_player(saves, "llm", server.player(agent=agent))
        assert main([str(shared_path(FILE)), "--player", "llm"]) == 0
    assert capsys.readouterr().out == "followed 85 of 85\n"
    assert len(server.requests) > 30


@pytest.mark.extended
def test_the_other_characters_messages_are_followed_unless_edited_beyond_the_rules(capsys):
    main([str(shared_path(OTHERS_FILE)), "--player", "random"])
    *failures, total = capsys.readouterr().out.splitlines()
    # Two have a made-up monster, and two let a hero without Girya lift.
    assert [line.split("'")[1] for line in failures] == ["Bird", "Bird", "lift", "lift"]
    assert total == "followed 88 of 92"


def _is_impossible(message):
    state = message.get("game_state", {})
    return "'Bird'" in str(state) or (state.get("act"), state.get("floor")) == (1, 49)


def test_a_sample_on_a_floor_beyond_its_act_stops_with_an_error():
    (record,) = [
        r for r in read_lines(shared_path(OTHERS_FILE)) if "fire_rest_floor" in r["source"]
    ]
    game = RULESET.sample(position_in(record["message"]).view, Rng(0))
    with pytest.raises(ValueError, match="no way on from floor 49"):
        game.apply(game.legal_actions()[0])


@pytest.mark.parametrize(("file", "count"), [(FILE, 78), (OTHERS_FILE, 79)])
def test_every_view_can_be_searched_and_every_legal_move_is_allowed(file, count):
    messages = [record["message"] for record in read_lines(shared_path(file))]
    messages = [each for each in messages if not _is_impossible(each)]
    decisions = [(message, it) for message in messages if (it := position_in(message))]
    assert len(decisions) == count
    for message, (view, commands) in decisions:
        for move, (first, *_) in commands.items():
            assert objection(message, first) is None
            game = RULESET.sample(view, Rng(0))
            assert (game.view().screen, game.view().hp) == (view.screen, view.hp)
            # Some hands were edited to be playable against the rules.
            if view.screen != "fight" or move in game.legal_actions():
                game.apply(move)
        if view.fight:
            assert len(preview(view).hand) == len(view.fight.hand)


def _in_combat(state, what, id):
    combat = state["combat_state"]
    if what == "card":
        for pile in (combat["hand"], combat["draw_pile"], state["deck"]):
            pile[0] |= {"id": id.lower(), "upgrades": 1}
    elif what == "relic":
        state["relics"].append({"id": id, "counter": -1})
    elif what == "potion":
        state["potions"][0] |= {"id": id, "can_use": True, "can_discard": True}
    elif what == "monster":
        combat["monsters"][0]["id"] = id
    else:
        owner = combat["player"] if what == "own power" else combat["monsters"][0]
        owner["powers"].append({"id": id, "amount": 2})


@pytest.mark.slow
@pytest.mark.parametrize("name", ["general/basic", "another_simple", "exhaust_a_card"])
def test_every_id_in_the_rules_is_followed(tmp_path, capsys, name):
    registries = {"card": CARDS, "relic": RELICS, "potion": POTIONS, "monster": MONSTERS}
    original, records = recorded(name), []
    for what, registry in (registries | {"own power": POWERS, "its power": POWERS}).items():
        for id in registry:
            records.append(deepcopy(original))
            _in_combat(records[-1]["message"]["game_state"], what, id)
            assert preview(position_in(records[-1]["message"]).view).hand, id
    main([str(write_lines(tmp_path / "edited.jsonl.gz", records))])
    assert tuple(capsys.readouterr()) == (f"followed {len(records)} of {len(records)}\n", "")


def test_what_recorded_messages_mean():
    def view(name):
        return position_in(recorded(name)["message"]).view

    (worm,) = view("UNUSED_crash_test").fight.monsters
    assert (worm.intent, worm.damage, worm.hits) == ("ATTACK", 11, 1)
    minions = view("potions_dead_minions").fight.monsters
    assert [monster.id for monster in minions] == ["GremlinThief", "GremlinLeader"]
    offers = view("event_neow").options
    assert [option.id for option in offers] == [
        *("ONE_RANDOM_RARE_CARD", "RANDOM_COMMON_RELIC", "ONE_RARE_RELIC", "BOSS_RELIC")
    ]
    assert offers[2].outcomes[0][:2] == ("max_hp", -8)
    assert view("boss_reward_astrolabe").pick[:5] == ("transform", "deck", 2, 2, "Astrolabe")
    assert view("exhaust_a_card").pick[:5] == ("exhaust", "hand", 1, 1, "Burning Pact")
    assert not view("combat_reward_full_potions").options[0].enabled


@pytest.mark.parametrize(
    ("name", "command", "reason"),
    [
        ("potions_dead_minions", "play 1 0", "gone"),
        ("potions_dead_minions", "play 1", "needs a monster"),
        ("potions_dead_minions", "play 2", "cannot be played"),
        ("potions_dead_minions", "play 0 2", "no such card"),
        ("potions_dead_minions", "proceed", "not among"),
        ("potions_dead_minions", "state", "waiting for a decision"),
        ("combat_reward_full_potions", "choose 0", "slots are full"),
        ("event_purifier", "choose 2", "no such choice"),
        ("purge_empty_cage", "choose 5", "back"),
        ("exhaust_a_card", "potion use 0", "cannot use"),
    ],
)
def test_the_check_refuses_what_the_mod_would(name, command, reason):
    assert reason in objection(recorded(name)["message"], command)


def test_each_failure_is_printed(tmp_path, capsys, monkeypatch):
    sound, modded, hermit = (recorded("general/basic") for _ in range(3))
    modded["message"]["game_state"]["combat_state"]["hand"][0]["id"] = "mod:Zap"
    hermit["message"]["game_state"]["class"] = "THE_HERMIT"
    file = str(write_lines(tmp_path / "some.jsonl.gz", [sound, modded, hermit]))
    assert main([file]) == 1
    second, third, total = capsys.readouterr().out.splitlines()
    assert second.startswith("line 2: it fell back") and "THE_HERMIT" in third
    assert total == "followed 1 of 3"
    monkeypatch.setattr(communicationmod, "answer", lambda *_: ("proceed", ()))
    main([file])
    assert capsys.readouterr().out.endswith("followed 0 of 3\n")
