"""Features by name, and the fixed column that each name has.

`columns.json` is pinned, so a checkpoint keeps its meaning when the engine grows: a name that it
lacks, such as a new card's, is left out, and the card's numbers still count. The other three
characters share wider columns, which are the Ironclad's and then those of `further_columns.json`.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import chain, count, repeat
from typing import Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from players.trained.checkpoint import Floats
from rulesets.spire.characters.base import IRONCLAD

# A feature of one card, relic or the like is called "FAMILY:ID". Amounts are about 1 in size.
Row: TypeAlias = dict[str, float]


class Columns(NamedTuple):
    state: Mapping[str, int]
    action: Mapping[str, int]


@cache
def _read(*names: str) -> Columns:
    lists = [json.loads(files(__package__).joinpath(name).read_bytes()) for name in names]
    state, action = (chain(*[each[part] for each in lists]) for part in Columns._fields)
    return Columns(dict(zip(state, count())), dict(zip(action, count())))


def columns_of(character: str) -> Columns:
    return _read("columns.json", *["further_columns.json"] * (character != IRONCLAD))


STATE_COLUMNS: Final = columns_of(IRONCLAD).state
ACTION_COLUMNS: Final = columns_of(IRONCLAD).action


class Sparse(NamedTuple):
    """Rows without their zeros, one after another."""

    lengths: NDArray[np.int32]
    columns: NDArray[np.int16]
    values: Floats

    def owners(self) -> NDArray[np.intp]:
        """The row of each value."""
        return np.arange(len(self.lengths)).repeat(self.lengths)

    def dense(self, width: int) -> Floats:
        table = np.zeros((len(self.lengths), width), np.float32)
        table[self.owners(), self.columns] = self.values
        return table


def sparse(rows: Sequence[Row], known: Mapping[str, int]) -> Sparse:
    columns = np.fromiter(map(known.get, chain(*rows), repeat(-1)), np.int16)
    values = np.fromiter(chain(*[row.values() for row in rows]), np.float32)
    kept = (columns >= 0) & (values != 0)
    owners = np.arange(len(rows)).repeat([len(row) for row in rows])
    lengths = np.bincount(owners[kept], minlength=len(rows)).astype(np.int32)
    # Nearly the same for small amounts, and it keeps 999 Block from drowning all the rest.
    return Sparse(lengths, columns[kept], np.arcsinh(values[kept]))


def add(row: Row, name: str, amount: float) -> None:
    row[name] = row.get(name, 0.0) + amount
