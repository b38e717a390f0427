"""Rewrite the names that the Spire network's features may have.

python -m benchmarks.spire_columns

It collects the names that come up in runs, and completes each family of cards, relics, potions and
monsters. Every checkpoint is then void: raise `FEATURES` in players/spire/policy.py.
"""

import json
from pathlib import Path

from players.spire import features
from players.spire.baseline import Baseline
from players.spire.chance import sensible_actions
from rulesets.rng import stream
from rulesets.spire import RULESET
from rulesets.spire.cards.base import CARDS
from rulesets.spire.characters.base import IRONCLAD
from rulesets.spire.characters.owners import found_by
from rulesets.spire.monsters.base import MONSTERS
from rulesets.spire.potions.base import POTIONS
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


def collect(seed: int, state: set[str], action: set[str]) -> None:
    options = {"ascension": seed % 21, "acts": 3 + seed % 2}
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


def completed(names: set[str]) -> list[str]:
    met = {name.partition(":")[0] for name in names if ":" in name} & set(FAMILIES)
    return sorted(names | {f"{family}:{id}" for family in met for id in FAMILIES[family]})


def main() -> None:
    state: set[str] = set()
    action: set[str] = set()
    for seed in range(RUNS):
        collect(seed, state, action)
    names = {"state": completed(state), "action": completed(action)}
    file = Path(features.__file__).with_name("columns.json")
    file.write_text(json.dumps(names, indent=0) + "\n", encoding="utf-8")
    print({part: len(each) for part, each in names.items()})


if __name__ == "__main__":
    main()
