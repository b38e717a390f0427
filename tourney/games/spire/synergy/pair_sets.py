"""Which pairs a run is on: a file's, less any held out, or a sample of those."""

import json
from collections.abc import Mapping
from itertools import product
from pathlib import Path
from typing import Final

from players.files.user_files import read_text
from rulesets.errors import InputError
from rulesets.rng import derive
from tourney.games.spire.synergy.cards import STUDY_CARDS, Pair
from tourney.games.spire.synergy.labels import read_labels
from tourney.games.spire.synergy.prompt import question
from tourney.store.synergy import LabelSet

# Several times an export of every pair.
_MOST_BYTES: Final = 200_000_000


def choose_pairs(file: Path, hold_out: Path | None, sample: int | None, seed: int) -> LabelSet:
    labels, source = read_labels(file), file.name
    if hold_out:
        trained = trained_pairs(hold_out)
        labels = {pair: label for pair, label in labels.items() if pair not in trained}
        source += f" less {hold_out.name}"
        if not labels:
            raise InputError(f"{hold_out} holds every pair that {file} labels")
    # A file's name need not be valid text, which is all that the database takes.
    source = source.encode(errors="replace").decode()
    if sample is None or sample >= len(labels):
        return LabelSet(source, labels, len(labels), None)
    return LabelSet(source, stratified(labels, sample, seed), len(labels), seed)


def trained_pairs(file: Path) -> set[Pair]:
    """The pairs that an exported file asks about."""
    lines = read_text(file, _MOST_BYTES).split("\n")
    by_question = {question(pair): pair for pair in product(STUDY_CARDS, STUDY_CARDS)}
    pairs = set()
    for number, line in enumerate(lines, start=1):
        try:
            if line.strip():
                pairs.add(by_question[json.loads(line)["messages"][-2]["content"]])
        except (ValueError, LookupError, TypeError, RecursionError):
            raise InputError(
                f"{file}, line {number}: it is not an example from tourney synergy export"
            ) from None
    if not pairs:
        raise InputError(f"{file} is empty, so it would hold no pair out")
    return pairs


def stratified(labels: Mapping[Pair, int], size: int, seed: int) -> dict[Pair, int]:
    """Each class keeps its share, and has at least one pair if there is room for that."""
    # The Sainte-Laguë method of sharing out seats, after a first seat each.
    return _first(labels, size, seed, by_share=True)


def balanced(labels: Mapping[Pair, int], size: int, seed: int) -> dict[Pair, int]:
    """As many of each class as of the others, for as long as it has any."""
    return _first(labels, size, seed, by_share=False)


def _first(labels: Mapping[Pair, int], size: int, seed: int, by_share: bool) -> dict[Pair, int]:
    """The head of one queue, so a larger sample holds every smaller one of its seed."""
    queue = []
    for label in set(labels.values()):
        pairs = [pair for pair in labels if labels[pair] == label]
        pairs.sort(key=lambda pair: derive(seed, "synergy sample", *pair))
        queue += [
            (at > 0, (at + 0.5) / (len(pairs) if by_share else 1), label, pair)
            for at, pair in enumerate(pairs)
        ]
    chosen = {pair for *_, pair in sorted(queue)[:size]}
    return {pair: label for pair, label in labels.items() if pair in chosen}
