"""What a page of results is made of."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from tourney.display.charts import Chart


class Table(NamedTuple):
    headings: Sequence[str]  # one that starts with `>` aligns right
    rows: Sequence[Sequence[str]]


class Heading(NamedTuple):
    text: str


Block: TypeAlias = Heading | str | Table | Chart
