"""Rewrite the names that the Spire network's features may have.

python -m benchmarks.spire_columns

It collects the names that come up in runs, and completes each family of cards, relics, potions and
monsters. Every checkpoint is then void: raise `FEATURES` in players/spire/policy.py.

With `--further`, it rewrites only the names that the other three characters have besides. That
changes their observations in the environment, and no checkpoint.
"""

import json
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from players.spire import features
from players.spire.baseline import Baseline
from players.spire.chance import sensible_actions
from players.spire.features.columns import ACTION_COLUMNS, STATE_COLUMNS
from rulesets.rng import stream
from rulesets.spire import RULESET
from rulesets.spire.cards.base import CARDS, CURSE, STATUS
from rulesets.spire.characters.base import CHARACTERS, IRONCLAD
from rulesets.spire.characters.owners import found_by
from rulesets.spire.fight.orbs import ORBS
from rulesets.spire.fight.terms import CALM, DIVINITY, MOST_ORB_SLOTS, WRATH
from rulesets.spire.monsters.base import MONSTERS
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.powers.base import POWERS
from rulesets.spire.relics.base import RELICS

RUNS = 100
RANDOM_SHARE = 0.3  # of the choices outside fights, so that odd cards and relics come up
FIGHT_SHARE = 0.15  # of the choices in fights that are looked at
FAMILIES = {
    **dict.fromkeys(("deck", "hand", "play", "gain", "upgrade", "keep"), found_by(IRONCLAD, CARDS)),
    **dict.fromkeys(("relic", "take"), found_by(IRONCLAD, RELICS)),
    **dict.fromkeys(("potion", "drink"), found_by(IRONCLAD, POTIONS)),
    **dict.fromkeys(("monster", "target"), MONSTERS),
}
FURTHER_RUNS = 6  # of each character
FURTHER_PICKS = ("scry", "retain", "play", "choose", "discard", "copy")
FURTHER_FAMILIES = {
    **dict.fromkeys(("deck", "hand", "play", "gain", "upgrade", "keep", "top"), CARDS),
    **dict.fromkeys(("relic", "take"), RELICS),
    **dict.fromkeys(("potion", "drink"), POTIONS),
    **dict.fromkeys(("power", "enemy power", "target power"), POWERS),
}


def collect(seed: int, state: set[str], action: set[str], character: str = IRONCLAD) -> None:
    options = {"ascension": seed % 21, "acts": 3 + seed % 2, "character": character}
    game, luck = RULESET.new_game(options, seed, logging=False), stream(seed, "columns")
    while not game.over:
        view, actions = game.view(0), game.legal_actions()
        if view.screen != "fight" or luck.random() < FIGHT_SHARE:
            position, rows = features.describe(view, actions, actions)
            state.update(position)
            action.update(*rows)
        if view.fight is None and luck.random() < RANDOM_SHARE:
            game.apply(luck.choice(sensible_actions(view, actions)))
        else:
            game.apply(Baseline().choose(view, actions))
        if not game.over and game.run.fight is not None:
            game.run.hero.hp = game.run.hero.max_hp


def completed(names: set[str], families: Mapping[str, Iterable[str]] = FAMILIES) -> list[str]:
    met = {name.partition(":")[0] for name in names if ":" in name} & set(families)
    return sorted(names | {f"{family}:{id}" for family in met for id in families[family]})


def ironclad_names() -> dict[str, list[str]]:
    state: set[str] = set()
    action: set[str] = set()
    for seed in range(RUNS):
        collect(seed, state, action)
    return {"state": completed(state), "action": completed(action)}


def further_names() -> dict[str, list[str]]:
    """What is too rare to be sure of meeting is listed here."""
    state = {f"pick {purpose}" for purpose in FURTHER_PICKS}
    state |= {f"stance {each}" for each in (CALM, WRATH, DIVINITY)}
    state |= {f"last played {each}" for each in (STATUS, CURSE)}
    state |= {f"orb {n + 1} {each}" for n in range(MOST_ORB_SLOTS) for each in (*ORBS, "evoked")}
    state |= {f"{orb} each turn" for orb in ORBS}
    action = {f"to {purpose}" for purpose in FURTHER_PICKS} | {"place in the pile"}
    for character in CHARACTERS.keys() - {IRONCLAD}:
        for seed in range(FURTHER_RUNS):
            collect(seed, state, action, character)
    return {
        part: [name for name in completed(names, FURTHER_FAMILIES) if name not in known]
        for part, names, known in (
            ("state", state, STATE_COLUMNS),
            ("action", action, ACTION_COLUMNS),
        )
    }


def main() -> None:
    is_further = "--further" in sys.argv
    names = further_names() if is_further else ironclad_names()
    file = Path(features.__file__).with_name(f"{'further_' * is_further}columns.json")
    file.write_text(json.dumps(names, indent=0) + "\n", encoding="utf-8")
    print({part: len(each) for part, each in names.items()})


if __name__ == "__main__":
    main()
