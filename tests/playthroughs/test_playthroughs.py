"""Every ruleset and built-in plays as its playthroughs say, until its version rises."""

import pytest

from players.kinds.builtin import builtins_of
from players.trained.shipped import shipped_file
from rulesets import ruleset_names
from rulesets.spire.cards.base import CARDS
from rulesets.spire.encounters import ENCOUNTERS
from rulesets.spire.events import EVENTS
from rulesets.spire.monsters.base import MONSTERS
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.powers.base import POWERS
from rulesets.spire.relics.base import RELICS
from tests.playthroughs import spire_play
from tests.playthroughs.files import FILES, FOLDER, Playthrough

ALL = [Playthrough(file) for file in FILES]
LONG = (
    "search",
    "monte-carlo",
    "baseline-silent",
    "baseline-defect",
    "baseline-watcher",
    "spire/champion-a0",
    "spire/content",
    "many",
)


def case(playthrough):
    name = playthrough.file.relative_to(FOLDER).with_suffix("").as_posix()
    marks = [pytest.mark.extended] if any(each in name for each in LONG) else []
    return pytest.param(playthrough, id=name, marks=marks)


@pytest.mark.parametrize("playthrough", [case(each) for each in ALL])
def test_play_is_as_recorded(playthrough):
    if difference := playthrough.difference(playthrough.play()):
        pytest.fail(difference, pytrace=False)


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_the_rules_every_builtin_and_all_shipped_weights_have_a_playthrough(ruleset):
    setups = [each.setup for each in ALL if each.ruleset.name == ruleset]
    assert {setup.get("player") for setup in setups} == {None, *builtins_of(ruleset)}
    shipped = {file.stem for file in shipped_file(ruleset, "any").parent.glob("*.safetensors")}
    assert {setup["weights"] for setup in setups if "weights" in setup} == shipped


@pytest.mark.extended
def test_all_spire_content_takes_part_in_a_playthrough():
    unmet = {
        "card": set(CARDS),
        "potion": set(POTIONS),
        "relic": set(RELICS),
        # Each Bomb that ticks at the same time has an id of its own.
        "power": {id for id in POWERS if not id.removeprefix("TheBomb").isdigit()},
        "monster": set(MONSTERS),
        "room": {*ENCOUNTERS, *EVENTS},
    }
    for each in ALL:
        if each.ruleset.name == "spire" and "player" not in each.setup:
            steps, _ = spire_play.play(each.setup, each.options)
            for kind, ids in spire_play.content_met(steps).items():
                unmet[kind] -= ids
    assert {kind: ids for kind, ids in unmet.items() if ids} == {}
