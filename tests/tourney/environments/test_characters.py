"""The Silent, the Defect and the Watcher, in the environments and for a program."""

import json

import numpy as np
import pytest

from players.spire.features import action_features, distinct, state_features
from players.spire.features.columns import columns_of
from players.trained.shipped import shipped_policy
from rulesets.errors import InputError
from rulesets.spire.actions import CHOOSE, move
from rulesets.spire.cards.base import CARDS
from rulesets.spire.fight_view import Orb, Pick, Power
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.powers.base import POWERS
from rulesets.spire.relics.base import RELICS
from rulesets.spire.view import Option
from tests.players.spire.llm.playing import fight
from tests.support.bots import entrant, play, printed, program
from tourney.core.start import Start
from tourney.environments.spire import SpireEnv
from tourney.environments.text import TextEnv

OTHERS = ("silent", "defect", "watcher")


def test_the_ironclads_spaces_are_as_released_and_the_others_extend_them():
    narrow, wide = (SpireEnv(character=each).observation_space for each in ("ironclad", "defect"))
    assert (narrow["observation"].shape, narrow["actions"].shape) == ((757,), (96, 1291))
    assert wide == SpireEnv(character="watcher").observation_space != narrow
    for own, shared in zip(columns_of("ironclad"), columns_of("silent"), strict=True):
        assert own.items() < shared.items()
        assert sorted(shared.values()) == list(range(len(shared)))


def test_all_content_has_its_columns():
    state, action = columns_of("silent")
    for columns, families, registry in (
        (state, ("deck", "hand", "top"), CARDS),
        (action, ("play", "gain", "upgrade", "keep"), CARDS),
        (state, ("power", "enemy power"), POWERS),
        (state, ("relic",), RELICS),
        (action, ("potion", "drink"), POTIONS),
    ):
        assert {f"{family}:{id}" for family in families for id in registry} <= columns.keys()


def test_each_mechanic_changes_the_observation():
    view, actions = fight(["Strike_B"], draw=["Zap", "Leap", "Zap"], character="defect")
    seen = view.fight._replace(orb_slots=3)
    changes = [
        {},
        {"stance": "Calm"},
        {"orbs": (Orb("Frost"), Orb("Dark", 6))},
        {"orbs": (Orb("Dark", 6), Orb("Frost"))},
        {"orbs": (Orb("Dark", 12), Orb("Frost"))},
        {"powers": (Power("Mantra", 3),)},
        {"monsters": (seen.monsters[0]._replace(powers=(Power("Poison", 3),)),)},
        {"draw_top": seen.draw[:1]},
        {"draw_top": seen.draw[1:2]},
        {"discarded": 1},
        {"last_played": "skill"},
        {"memory": (("Mantra gained", 2),)},
    ]
    shown = {state_features(view._replace(fight=seen._replace(**e))).tobytes() for e in changes}
    assert len(shown) == len(changes)
    zaps = tuple(Option("card", card=each) for each in seen.draw[::2])
    scrying = view._replace(options=zaps, pick=Pick("scry", "draw top", 0, 2))
    both = [move(CHOOSE, 0), move(CHOOSE, 1)]
    assert distinct(scrying, both) == both and not np.array_equal(*action_features(scrying, both))
    with pytest.raises(InputError, match="only character=ironclad"):
        shipped_policy("spire").scores(view, actions)


@pytest.mark.extended
@pytest.mark.parametrize("character", OTHERS)
def test_an_episode_stays_within_its_spaces(character):
    env, floors, over = SpireEnv("ansi", character=character), 0, False
    observation, info = env.reset(seed=3)
    env.action_space.seed(1)
    while not over:
        assert observation in env.observation_space and env.render()
        action = env.action_space.sample(observation["action_mask"])
        observation, reward, over, _, info = env.step(action)
        floors += reward
    assert floors == info["floor"] > 0


def test_a_start_of_another_shape_is_refused():
    def start(character):
        position = {"encounter": "Jaw Worm", "character": character}
        return {"start": Start("spire", {}, 5).at_position(position)}

    with pytest.raises(InputError, match="character=defect"):
        SpireEnv().reset(options=start("defect"))
    env = SpireEnv("ansi", character="silent")
    assert env.reset(options=start("defect"))[0] in env.observation_space
    assert "Orb slots: 1 of 3" in env.render()
    messages, _ = TextEnv("spire").reset(options=start("defect"))
    assert "as the Defect" in messages[0]["content"]


@pytest.mark.extended
def test_a_program_is_told_the_character_and_its_orbs(tmp_path):
    source = """
        def choose(message):
            view = message["view"]
            if view["fight"] and view["floor"] == 1:
                print(json.dumps([view["character"], view["fight"]["orbs"]]), file=sys.stderr)
            return json.dumps({"id": message["id"], "action": message["actions"][0]})
    """
    bot = entrant(program(tmp_path, source, characters="all"), "spire")
    record = play(bot, "spire", character="defect")
    assert not record.seats[0].faults
    first = json.loads(printed(record).splitlines()[0])
    assert first == ["defect", [{"id": "Lightning", "stored": 0}]]
