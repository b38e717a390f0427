"""An act's map, laid from left to right so that all of it shows at once."""

from itertools import pairwise
from typing import Final

from textual.content import Content

from rulesets.spire.notes import Note
from rulesets.spire.run.acts import ACTS
from rulesets.spire.view import MapRoom, Node
from tourney.games.spire.tui import odds
from tourney.games.spire.tui.cursor import route_of
from tourney.games.spire.tui.pictures import styles
from tourney.games.spire.tui.pictures.area import Area
from tourney.games.spire.tui.pictures.styles import BAD, BLOCK, GOLD, GOOD, MAGIC, MUTED
from tourney.games.spire.tui.routes import ROOMS, reachable, successors
from tourney.games.spire.tui.scene import (
    Scene,
    current_node,
    digits_of,
    main_rows,
    node_at,
    rooms_to_come,
)
from tourney.tui.play.drawing import first_fitting

_LANES: Final = 7
_COLOURS: Final[dict[MapRoom, str]] = {
    "monster": "$foreground",
    "elite": BAD,
    "unknown": MAGIC,
    "rest": GOOD,
    "shop": GOLD,
    "chest": BLOCK,
    "boss": BAD,
}
# By rising importance: out of reach, within reach, beyond the cursor, marked, walked.
_PATH_STYLES: Final = (
    "dim $foreground 25%",
    "$foreground 55%",
    "bold $accent",
    f"bold {BLOCK}",
    f"bold {GOOD}",
)
_BRAILLE: Final = 0x2800
_DOT_BITS: Final = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))


def draw_map(area: Area, scene: Scene) -> None:
    view = scene.view
    if not view.map:
        return
    area.inset(1).write(0, 0, (ACTS[view.act].name, "bold"))
    area.inset(1).right(0, ("Boss ", MUTED), (view.boss, f"bold {BAD}"))
    foot = [_legend(scene, area.width - 1)] + [odds_line(odds.of_rooms(view))] * (
        not scene.is_summary
    )
    _draw_paths(area.rows(1, area.height - 1 - len(foot)), scene)
    for y, line in enumerate(foot, area.height - len(foot)):
        area.centre(y, line)


def odds_line(chances: list[Note]) -> Content:
    return Content("   ").join(
        Content.assemble((title, "bold"), (f" {text}", MUTED)) for title, text in chances
    )


def _draw_paths(area: Area, scene: Scene) -> None:
    view = scene.view
    steps = max(view.map[-1].row - 1, 1)
    across = min((area.width - 5) // steps, 12)
    down = max(1, min((area.height - 1) / (_LANES - 1), 4))
    # Paths are hard to follow between lanes that touch, so any spare line is put between two.
    down = down if down < 2 else int(down)
    left = (area.width - across * steps) // 2
    top = (area.height - 1 - round(down * (_LANES - 1))) // 2

    def place(node: Node) -> tuple[int, int]:
        return left + (node.row - 1) * across, top + round(node.column * down)

    spots = {node: spot for (spot,) in main_rows(scene) if (node := node_at(scene, spot))}
    walked = [node for node in view.map if view.path[node.row - 1 : node.row] == (node.column,)]
    here = current_node(view)
    rooms, route = rooms_to_come(scene), route_of(scene)
    chosen = [node for node, spot in rooms.items() if spot == scene.cursor]
    within_reach, beyond = reachable(view.map, list(spots)), reachable(view.map, chosen)

    edges = {(a, b): 0 for a in view.map for b in successors(view.map, a)}
    edges |= {(a, b): 1 + (a in beyond) for a, b in edges if a in within_reach}
    edges |= {(here, node): 1 + (node in beyond) for node in spots if here}
    edges |= {(a, b): 3 for a, b in edges if b in route and (a in route or a == here)}
    edges |= dict.fromkeys(pairwise(walked), 4)
    cells: dict[tuple[int, int], tuple[int, int]] = {}
    for (start, end), rank in edges.items():
        for x, y in _dots(place(start), place(end), thick=rank >= 3):
            bits, old_rank = cells.get((x // 2, y // 4), (0, 0))
            cells[x // 2, y // 4] = bits | _DOT_BITS[x % 2][y % 4], max(rank, old_rank)
    for (x, y), (bits, rank) in cells.items():
        area.write(x, y, (chr(_BRAILLE + bits), _PATH_STYLES[rank]))

    digits = digits_of(scene)
    for node in view.map:
        x, y = place(node)
        symbol, style = ROOMS[node.room].symbol, f"bold {_COLOURS[node.room]}"
        ends = "  "
        if node in spots:
            ends = "[]"
            area.write(x - 2, y, (digits.get(spots[node], ""), MUTED))
        elif node in walked:
            ends, style = "()", f"bold {GOOD}" + " reverse" * (node == here)
        elif node not in within_reach:
            style = "dim $foreground 45%"
        if node in scene.route and node in rooms:
            ends, style = "{}", f"bold reverse {BLOCK}"
        style = styles.CURSOR if node in chosen else style
        label = ends[0] + symbol + "*" * node.burning + ends[1]
        area.write(x - 1, y, (label, style), spot=rooms.get(node))


def _dots(start: tuple[int, int], end: tuple[int, int], thick: bool) -> list[tuple[int, int]]:
    """A line between two cells, in the two by four dots that each cell has."""
    (x0, y0), (x1, y1) = [(2 * x + 0.5, 4 * y + 1.5) for x, y in (start, end)]
    count = int(max(abs(x1 - x0), abs(y1 - y0), 1))
    return [
        (round(x0 + (x1 - x0) * at / count + 0.01), int(y0 + (y1 - y0) * at / count) + below)
        for at in range(count + 1)
        for below in range(1 + thick)
    ]


def _legend(scene: Scene, width: int) -> Content:
    entries = [(room.symbol, _COLOURS[id], room.name.split()[0]) for id, room in ROOMS.items()][:-1]
    if any(node.burning for node in scene.view.map):
        entries.insert(2, ("E*", BAD, "burning"))
    entries.append(("{}", BLOCK, "route") if route_of(scene) else ("()", GOOD, "been"))
    labels = [
        Content.assemble((symbol, f"bold {colour}"), (f" {name.lower()}", MUTED))
        for symbol, colour, name in entries
    ]
    return first_fitting(width, *[Content(" " * gap).join(labels) for gap in (3, 2, 1)], cut=False)
