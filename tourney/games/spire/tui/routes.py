"""Reading a map: its rooms, and where a node leads."""

from functools import cache
from typing import Final, NamedTuple

from rulesets.spire.view import MapRoom, Node


class RoomLabel(NamedTuple):
    symbol: str
    name: str
    text: str


ROOMS: Final[dict[MapRoom, RoomLabel]] = {
    "monster": RoomLabel("m", "Monster", "A fight, for gold, a card and perhaps a potion."),
    "elite": RoomLabel("E", "Elite", "A hard fight that also gives a relic."),
    "unknown": RoomLabel("?", "Unknown", "Mostly an event; at times a fight, a shop or a chest."),
    "rest": RoomLabel("R", "Rest site", "Heal, or upgrade a card."),
    "shop": RoomLabel("$", "Shop", "Buy cards, relics and potions, or have a card removed."),
    "chest": RoomLabel("T", "Treasure", "A chest with a relic."),
    "boss": RoomLabel("B", "Boss", "The act's last fight."),
}


def successors(nodes: tuple[Node, ...], node: Node) -> list[Node]:
    return [each for each in nodes if each.row == node.row + 1 and each.column in node.exits]


def reachable(nodes: tuple[Node, ...], starts: list[Node]) -> set[Node]:
    """The starts, and all that they lead to. `nodes` go row by row."""
    found = set(starts)
    for node in nodes:
        if node in found:
            found.update(successors(nodes, node))
    return found


def rooms_ahead(nodes: tuple[Node, ...], start: Node, room: MapRoom) -> tuple[int, int]:
    """The fewest and the most rooms of that kind on any way from `start` to the boss."""

    @cache
    def span(node: Node) -> tuple[int, int]:
        spans = [span(each) for each in successors(nodes, node)] or [(0, 0)]
        own = node.room == room
        return own + min(low for low, _ in spans), own + max(high for _, high in spans)

    return span(start)


def with_mark(nodes: tuple[Node, ...], marks: frozenset[Node], node: Node) -> frozenset[Node]:
    """Marking a room again unmarks it. A new mark drops those that share no way with it."""
    if node in marks:
        return marks - {node}
    ahead = reachable(nodes, [node])
    return frozenset(
        {node, *[each for each in marks if each in ahead or node in reachable(nodes, [each])]}
    )


def marked_way(nodes: tuple[Node, ...], starts: list[Node], marks: frozenset[Node]) -> set[Node]:
    """The rooms on any way from the starts through every mark that they can still reach."""
    ahead = reachable(nodes, starts)
    stops = {mark.row: mark for mark in marks & ahead}
    allowed = tuple(node for node in nodes if stops.get(node.row, node) == node)
    onward = reachable(allowed, [node for node in starts if node in allowed])
    way = {stops[max(stops)]} & onward if stops else set()
    for node in reversed(allowed):
        if node in onward and not way.isdisjoint(successors(allowed, node)):
            way.add(node)
    return way
