"""Fitting the network of `players.spire.search.danger` to trials."""

from collections import Counter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.spire_fit.trials import Trial
from players.spire.search.danger import (
    DECK_SIZE,
    LOSS_OFFSET,
    Features,
    card_weight,
    deck_features,
    relics_features,
)
from rulesets.spire.cards.base import new_card

Array = NDArray[Any]

HIDDEN = 16
STEPS = 5000
BATCH = 256
RATE = 0.006
LEAST_LOSS = -15
LEAST_TRIALS = 15  # of a feature, for it to be kept
# Penalties on squared weights, against the sum of squared errors. A card's own weights are
# shrunk towards what its general features, the baseline's liking among them, predict.
PENALTY = {"direct": 300.0, "inner": 40.0, "shared": 2.0, "own": 10.0, "bias": 1.0}


class Table(NamedTuple):
    names: list[str]
    encounters: list[str]
    features: Array  # a row for each trial
    encounter: Array
    log_loss: Array
    floor: Array

    def rows(self, which: Array) -> "Table":
        return Table(self.names, self.encounters, *(column[which] for column in self[2:]))


def _inputs(trial: Trial) -> Features:
    cards, size = deck_features([new_card(*card) for card in trial.deck]), len(trial.deck)
    shares = {name: amount * card_weight(size) for name, amount in cards.items()}
    return {**shares, **relics_features(trial.relics), DECK_SIZE: size}


def tabulate(trials: list[Trial]) -> Table:
    rows = [_inputs(trial) for trial in trials]
    met = Counter(name for row in rows for name, amount in row.items() if amount)
    names = sorted(name for name, count in met.items() if count >= LEAST_TRIALS)
    columns = {name: column for column, name in enumerate(names)}
    features = np.zeros((len(rows), len(names)), np.float32)
    for place, row in enumerate(rows):
        for name in row.keys() & columns.keys():
            features[place, columns[name]] = row[name]
    encounters = sorted({trial.encounter for trial in trials})
    return Table(
        names,
        encounters,
        features,
        np.array([encounters.index(trial.encounter) for trial in trials]),
        np.log([max(LEAST_LOSS, trial.loss) + LOSS_OFFSET for trial in trials], dtype=np.float32),
        np.array([trial.floor for trial in trials]),
    )


class Network:
    """An encounter's output weights are the shared ones plus a few of its own."""

    def __init__(self, table: Table, hidden: int = HIDDEN) -> None:
        self.rng = np.random.default_rng(0)
        self.centre = table.features.mean(axis=0)
        inputs, heads = len(table.names), len(table.encounters)
        start = {
            "direct": np.zeros(inputs),
            "inner": self.rng.normal(0, 0.03, (inputs, hidden)),
            "shared": self.rng.normal(0, 0.1, hidden),
            "own": np.zeros((heads, hidden)),
            "bias": self.rng.normal(0, 0.3, (heads, hidden)),
            "level": np.array([table.log_loss[table.encounter == e].mean() for e in range(heads)]),
        }
        self.weights = {name: value.astype(np.float32) for name, value in start.items()}
        self._train(table)

    def predict(self, table: Table) -> Array:
        return self._forward(table.features - self.centre, table.encounter)[0]

    def _forward(self, inputs: Array, encounter: Array) -> tuple[Array, Array, Array]:
        w = self.weights
        units = np.tanh(inputs @ w["inner"] + w["bias"][encounter])
        outer = w["shared"] + w["own"][encounter]
        return w["level"][encounter] + inputs @ w["direct"] + (units * outer).sum(1), units, outer

    def _gradients(self, batch: Table) -> dict[str, Array]:
        inputs = batch.features - self.centre
        predicted, units, outer = self._forward(inputs, batch.encounter)
        error = (predicted - batch.log_loss) / len(predicted)
        by_unit = error[:, None] * outer * (1 - units**2)
        heads = np.eye(len(batch.encounters), dtype=np.float32)[batch.encounter].T
        return {
            "direct": error @ inputs,
            "inner": inputs.T @ by_unit,
            "shared": error @ units,
            "own": heads @ (error[:, None] * units),
            "bias": heads @ by_unit,
            "level": heads @ error,
        }

    def _train(self, table: Table) -> None:
        """Adam, with a rate that falls to nothing."""
        count = len(table.log_loss)
        drift = {name: np.zeros_like(value) for name, value in self.weights.items()}
        power = {name: np.zeros_like(value) for name, value in self.weights.items()}
        for step in range(1, STEPS + 1):
            rate = RATE * (1 - step / STEPS) ** 2 * (1 - 0.999**step) ** 0.5
            gradients = self._gradients(table.rows(self.rng.integers(count, size=BATCH)))
            for name, gradient in gradients.items():
                gradient += PENALTY.get(name, 0.0) / count * self.weights[name]
                drift[name] += 0.1 * (gradient - drift[name])
                power[name] += 0.001 * (gradient**2 - power[name])
                self.weights[name] -= rate * drift[name] / (np.sqrt(power[name]) + 1e-8)

    def stored(self, table: Table) -> dict[str, Any]:
        """As `danger.model_from` reads it."""
        w = self.weights
        signals = np.column_stack([w["direct"], w["inner"]])
        biases = np.column_stack([w["level"], w["bias"]]) - self.centre @ signals
        errors = self.predict(table) - table.log_loss
        heads = {
            name: {
                "bias": _rounded(biases[head]),
                "weights": _rounded(w["shared"] + w["own"][head]),
                "spread": _rounded(errors[table.encounter == head].std()),
            }
            for head, name in enumerate(table.encounters)
        }
        return {
            "per_floor": _per_floor(table, signals),
            "heads": heads,
            "features": dict(zip(table.names, _rounded(signals), strict=True)),
        }


def _per_floor(table: Table, signals: Array) -> list[Any]:
    """The slope of each part of a `Holding` against the floor."""
    size = table.features[:, table.names.index(DECK_SIZE)]
    of_relics = np.array([name.startswith("relic") for name in table.names])
    of_cards = ~of_relics & (np.array(table.names) != DECK_SIZE)
    cards = table.features @ (signals * of_cards[:, None]) / card_weight(size[:, None])
    relics = table.features @ (signals * of_relics[:, None])
    return [_rounded(np.polyfit(table.floor, part, 1)[0]) for part in (cards, size, relics)]


def _rounded(numbers: Array) -> Any:
    return np.round(numbers.astype(float), 4).tolist()
