"""The hero's orb slots in a row, with the next orb to be evoked on the left."""

from typing import Final

from textual.content import Content

from rulesets.spire.fight.terms import DARK, FROST, LIGHTNING, PLASMA
from tourney.games.spire.tui import facts
from tourney.games.spire.tui.pictures import styles
from tourney.games.spire.tui.pictures.area import Area, window
from tourney.games.spire.tui.pictures.styles import BLOCK, FAINT, GOLD, GOOD, MAGIC, MUTED
from tourney.games.spire.tui.scene import Scene, Spot
from tourney.tui.play.drawing import DASHED, HEAVY, PLAIN

BOX_HEIGHT: Final = 4
_COLOURS: Final = {LIGHTNING: GOLD, FROST: BLOCK, DARK: MAGIC, PLASMA: GOOD}
_UNITS: Final = {LIGHTNING: "damage", FROST: "Block", DARK: "damage", PLASMA: "energy"}
_WIDEST_BOX: Final = 20
_LEGEND: Final = "each turn/evoked"


def draw_orb_line(area: Area, scene: Scene) -> None:
    """The names lose letters until all the slots fit."""
    fight = scene.view.fight
    assert fight is not None
    area = area.inset(1)
    for letters in (len(LIGHTNING), 5, 2, 1, 0):
        labels = [_label(scene, at, letters) for at in range(fight.orb_slots)]
        gap = 2 if letters > 1 else 1
        if (width := sum(len(label) + gap for label in labels) - gap) <= area.width:
            break
    room = len(labels) if width <= area.width else area.width // (max(map(len, labels)) + gap)
    x = 0
    for at in window(len(labels), room, scene.cursor.at * (scene.cursor.kind == "orb")):
        x = area.write(x, 0, labels[at], spot=Spot("orb", at)) + gap
    if fight.orbs and x + len(_LEGEND) < area.width:
        area.right(0, (_LEGEND, FAINT))


def _label(scene: Scene, at: int, letters: int) -> Content:
    """With no `letters`, the initial runs into the numbers."""
    fight = scene.view.fight
    assert fight is not None
    if at >= len(fight.orbs):
        text, style = "( )", FAINT
    else:
        id, (passive, evoked) = fight.orbs[at].id, facts.live_orb_numbers(fight, at)
        name = f"{id[:letters]} " if letters else id[0]
        text = f"{'▶' * (at == 0)}{name}{'+' * (id == DARK and letters > 1)}{passive}/{evoked}"
        style = f"bold {_COLOURS[id]}"
    return Content.styled(text, styles.CURSOR if scene.cursor == Spot("orb", at) else style)


def draw_orb_boxes(area: Area, scene: Scene) -> None:
    fight = scene.view.fight
    assert fight is not None
    width = min(_WIDEST_BOX, area.width // fight.orb_slots)
    for at in range(fight.orb_slots):
        place, is_current = (
            area.part(at * width, 0, width, BOX_HEIGHT),
            scene.cursor == Spot("orb", at),
        )
        place.mark(Spot("orb", at))
        if at >= len(fight.orbs):
            place.box(FAINT, DASHED, ("empty", styles.CURSOR if is_current else FAINT))
            continue
        id, (passive, evoked) = fight.orbs[at].id, facts.live_orb_numbers(fight, at)
        name = id if len(id) <= width - 2 else id[:5]
        title = name, styles.CURSOR if is_current else f"bold {_COLOURS[id]}"
        inside = place.box(_COLOURS[id], PLAIN if at else HEAVY, title)
        inside = inside.inset(int(inside.width > 11))
        unit = f" {_UNITS[id]}" * (width == _WIDEST_BOX)
        lines = ("turn", f"{'+' * (id == DARK)}{passive}"), ("evoke", str(evoked))
        for y, (word, number) in enumerate(lines):
            inside.write(0, y, (word, MUTED))
            inside.right(y, (number, "bold"), (unit, MUTED))
        if at == 0:
            place.centre(BOX_HEIGHT - 1, (" next ", f"bold {_COLOURS[id]}"))
