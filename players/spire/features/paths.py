"""Counts of the rooms on the paths from a node to the boss."""

from functools import lru_cache
from typing import Final, TypeAlias

import numpy as np

from players.spire.features.columns import Row
from players.trained.checkpoint import Floats
from rulesets.spire.view import Node, View

_Counts: TypeAlias = dict[tuple[int, int], tuple[Floats, Floats]]

# What each room adds to a count, and the rooms at which that count stops.
_COUNTS: Final[dict[str, tuple[dict[str, float], tuple[str, ...]]]] = {
    "monsters": ({"monster": 0.5}, ()),
    "elites": ({"elite": 1}, ()),
    "unknowns": ({"unknown": 0.5}, ()),
    "shops": ({"shop": 1}, ()),
    "rests": ({"rest": 1}, ()),
    "burning": ({"burning": 1}, ()),
    "elites and rests": ({"elite": 1, "rest": 1}, ()),
    "rests less elites": ({"elite": -1, "rest": 1}, ()),
    "all but monsters": ({"elite": 1, "rest": 1, "shop": 0.5, "unknown": 0.25}, ()),
    "elites before a rest": ({"elite": 1}, ("rest",)),
    "fights before a rest": ({"elite": 1, "monster": 0.5}, ("rest",)),
    "rows before a rest": ({"any": 0.3}, ("rest",)),
    "rows before a shop": ({"any": 0.3}, ("shop",)),
    "rows before an elite": ({"any": 0.3}, ("elite",)),
}
_NAMES: Final = [f"{end} {name}" for end in ("least", "most") for name in _COUNTS]


def paths_onward(view: View) -> Row:
    """From the present room, where the view says which that is."""
    counts = _counts(view.map)
    here = [n for n in view.map if (n.row, (n.column,)) == (len(view.path), view.path[-1:])]
    onward = _onward(counts, here[0]) if here else None
    return {} if onward is None else _named("onward", np.concatenate(onward))


def paths_through(view: View, node: Node) -> Row:
    """Its counts, and how they differ from those of the other nodes on offer."""
    counts = _counts(view.map)
    offered = [each.node[:2] for each in view.options if each.node is not None]
    known = {place: np.concatenate(counts[place]) for place in offered if place in counts}
    if node[:2] not in known:
        return {}
    own = known[node[:2]]
    usual: Floats = np.mean(list(known.values()), axis=0)
    return _named("path", own / np.float32(2)) | _named("edge", own - usual)


def _named(prefix: str, amounts: Floats) -> Row:
    return {f"{prefix} {name}": n for name, n in zip(_NAMES, amounts.tolist(), strict=True)}


@lru_cache(maxsize=16)
def _counts(nodes: tuple[Node, ...]) -> _Counts:
    """The least and the most of each count, from each node on, by row and column."""
    counts: _Counts = {}
    nothing = np.zeros(len(_COUNTS), np.float32)
    for node in sorted(nodes, reverse=True):
        labels = (node.room, "any", "burning" if node.burning else "")
        adds = [sum([adding.get(each, 0) for each in labels]) for adding, _ in _COUNTS.values()]
        goes_on = np.array([node.room not in stops for _, stops in _COUNTS.values()], np.float32)
        least, most = _onward(counts, node) or (nothing, nothing)
        counts[node[:2]] = (goes_on * (least + adds), goes_on * (most + adds))
    return counts


def _onward(counts: _Counts, node: Node) -> tuple[Floats, Floats] | None:
    places = [(node.row + 1, column) for column in node.exits]
    ends = np.array([counts[place] for place in places if place in counts])
    return (ends[:, 0].min(0), ends[:, 1].max(0)) if len(ends) else None
