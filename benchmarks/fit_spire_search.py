"""Fit the model by which the Spire's `search` judges decks.

python -m benchmarks.fit_spire_search play CHARACTER TRIALS.jsonl --first SEED --walks N [--guided]
python -m benchmarks.fit_spire_search fit CHARACTER TRIALS.jsonl [--out MODEL.json]

`play` adds simulated fights to a file. Their decks are built by the baseline's rules, or with
`--guided` by the present model. `fit` reports on held-out walks, and then fits to them all.
"""

import argparse
import json
from pathlib import Path

import numpy as np

from benchmarks.spire_fit.training import Network, tabulate
from benchmarks.spire_fit.trials import NUDGE, NUDGED, Trial, trials_of_walk
from players.spire.search import danger
from rulesets.spire.characters.base import CHARACTERS

MODELS = Path(danger.__file__).with_name("models")
HELD_OUT_ONE_IN = 6


def play(character: str, file: Path, seeds: range, guided: bool) -> None:
    model = danger.fitted(character) if guided else None
    for seed in seeds:
        lines = [json.dumps(trial) + "\n" for trial in trials_of_walk(character, seed, model)]
        with file.open("a", encoding="utf-8") as out:
            out.writelines(lines)


def fit(file: Path, out: Path) -> None:
    trials = [Trial(*json.loads(line)) for line in file.read_text(encoding="utf-8").splitlines()]
    table = tabulate(trials)
    held_out = np.array([trial.walk % HELD_OUT_ONE_IN == 0 for trial in trials])
    known, unseen = table.rows(~held_out), table.rows(held_out)
    print(f"{len(trials)} fights, {len(table.names)} features. Error in log loss, held out:")
    means = np.array([known.log_loss[known.encounter == e].mean() for e in unseen.encounter])
    for name, predicted in (
        ("the encounter alone", means),
        ("linear", Network(known, hidden=0).predict(unseen)),
        ("network", Network(known).predict(unseen)),
    ):
        print(f"  {name:20}{np.sqrt(np.mean((predicted - unseen.log_loss) ** 2)):.3f}")

    network = Network(table)
    errors = table.log_loss - network.predict(table)
    margin = 2 * errors.std() / len(errors) ** 0.5
    print(
        f"Change in log loss (± {margin:.3f}) when a weight of the race is {NUDGE} times as much:"
    )
    for name in NUDGED:
        print(f"  {name:20}{np.mean(errors * [trial.nudges[name] for trial in trials]):+.3f}")
    stored = json.dumps(network.stored(table), separators=(",", ":"))
    out.write_text(stored.replace('],"', '],\n"') + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the model by which `search` judges decks.")
    parser.add_argument("step", choices=("play", "fit"))
    parser.add_argument("character", choices=CHARACTERS)
    parser.add_argument("trials", type=Path)
    parser.add_argument("--first", type=int, default=10_000, help="the first walk's seed")
    parser.add_argument("--walks", type=int, default=100)
    parser.add_argument("--guided", action="store_true")
    parser.add_argument("--out", type=Path)
    given = parser.parse_args()
    if given.step == "play":
        play(
            given.character,
            given.trials,
            range(given.first, given.first + given.walks),
            given.guided,
        )
    elif given.trials.is_file():
        fit(given.trials, given.out or MODELS / f"{given.character}.json")
    else:
        parser.error(f"there is no {given.trials}: the step `play` makes it")


if __name__ == "__main__":
    main()
