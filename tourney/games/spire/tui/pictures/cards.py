"""Cards, alone or in a row that overlaps them when it must."""

import re
import textwrap
from collections.abc import Sequence
from itertools import zip_longest
from typing import Final, NamedTuple

from textual.content import Content

from rulesets.spire.cards.base import CARDS
from rulesets.spire.fight_view import UNPLAYABLE, X_COST, Card
from rulesets.spire.notes import card_note
from tourney.display.names import abbreviated
from tourney.games.spire.tui import facts
from tourney.games.spire.tui.pictures import styles
from tourney.games.spire.tui.pictures.area import Area
from tourney.games.spire.tui.pictures.gist import SENTENCE, gist_of
from tourney.games.spire.tui.pictures.styles import FAINT, GOLD, GOOD, MUTED
from tourney.games.spire.tui.scene import NOWHERE, Spot
from tourney.tui.play.drawing import (
    DASHED,
    DOUBLE,
    HEAVY,
    PLAIN,
    Part,
    Picture,
    first_fitting,
    wrapped,
)

_HUE_BY_KIND: Final = {
    "attack": "error",
    "skill": "primary",
    "power": "accent",
    "curse": "secondary",
}
_RARITY_MARKS: Final = {"uncommon": " ◆", "rare": " ★"}
_NARROWEST_WITH_TEXT: Final = 11
_NARROWEST_RAISED: Final = 13
_NARROWEST_PROSE: Final = 8
_RAISED_WIDTH: Final = 17
_UNIT: Final = re.compile(r"((?:Deal|Draw|Discard) \d+) (?:damage|cards?)(?=\.| to )")


class Face(NamedTuple):
    name: str
    text: str
    kind: str = ""
    rarity: str = ""
    cost: str = ""
    colour: str = ""
    printed: str = ""  # the text without what the fight does to its numbers
    key: str = ""
    numbers: Sequence[tuple[str, int]] = ()  # its damage and Block, for when the text has no room
    tag: Part = ""  # on the bottom edge, in place of the kind
    enabled: bool = True
    picked: bool = False
    spot: Spot = NOWHERE


def face_of(card: Card) -> Face:
    name, text = card_note(card)
    kind, numbers = CARDS[card.id], facts.card_numbers(card)
    return Face(name, text, kind.type, kind.rarity, cost_text(card), kind.colour, numbers=numbers)


def gone_face(name: str, word: str) -> Face:
    return Face(name, "", tag=(f" {word} ", FAINT), enabled=False)


def cost_text(card: Card) -> str:
    if card.turn_cost == UNPLAYABLE:
        return ""
    return "X" if card.turn_cost == X_COST else "0" if card.free else str(card.turn_cost)


def colour_of(kind: str) -> str:
    return f"$text-{_HUE_BY_KIND[kind]}" if kind in _HUE_BY_KIND else MUTED


def draw_card(area: Area, face: Face, raised: bool = False) -> bool:
    """Its edge has its colour, and its ground its kind's. Returns whether all its text is there."""
    hue = _HUE_BY_KIND.get(face.kind, "foreground")
    edge = styles.CARD_COLOURS.get(face.colour, MUTED) if face.enabled else FAINT
    ink = colour_of(face.kind) if face.enabled else FAINT
    fill = f"on ${hue} {24 if raised else 9}%" if face.enabled else ""
    edges = DOUBLE if face.picked else HEAVY if raised else PLAIN if face.enabled else DASHED
    inside = area.box(edge, edges, fill=fill)
    area.mark(face.spot)
    rim = area.inset(1)
    rim.write(0, 0, (face.key, styles.CURSOR if raised else MUTED))
    if face.cost:
        rim.right(0, (f"({face.cost})", f"bold {GOLD}" if face.enabled else MUTED))
    kind = face.kind + _RARITY_MARKS.get(face.rarity, "")
    labels = [Content.styled(label, ink) for label in (f" {kind} ", kind, face.kind, "")]
    if face.picked:
        labels = [Content.styled(each, styles.PICKED) for each in (" ✓ picked ", " ✓ ", "✓")]
    elif face.tag:
        tag = Content.assemble(face.tag)
        labels = [tag, tag[1:-1] if tag.plain.startswith(" ") else tag]
    if face.tag or face.kind:
        rim.centre(area.height - 1, first_fitting(rim.width, *labels))

    name_style = "bold" + (f" {GOOD}" if "+" in face.name else "")
    if raised:
        name_style = f"bold reverse {ink if face.enabled else MUTED}"
    if area.width < (_NARROWEST_WITH_TEXT if area.height > 6 else _NARROWEST_RAISED):
        text, whole = _gist(face, inside.width), False
        names = _stacked(face.name, inside.width, max(inside.height - len(text), 2))
    else:
        if inside.width >= 18:
            inside = inside.inset(1)
        names = _stacked(face.name, inside.width, 2)
        room = inside.height - len(names)
        text = _body(face, inside.width, room)
        whole = len(text) <= room and " ".join(names) == face.name
        if len(text) > room and not raised:
            gist = gist_of(face.text, face.numbers, inside.width)
            text = gist.lines if gist.is_whole else text
        text = [Content()] * ((room + 1 - len(text)) // 2 if inside.height > 5 else 0) + text
    for y, name in enumerate(names):
        style = name_style if raised else f"{name_style} {fill}" if face.enabled else MUTED
        inside.write(0, y, (name.center(inside.width), style))
    for y, line in enumerate(styles.at_most(text, inside.height - len(names), inside.width)):
        shown = line.stylize(fill) if face.enabled else Content.styled(line.plain, MUTED)
        inside.centre(len(names) + y, shown)
    return whole


def draw_row(area: Area, faces: Sequence[Face], raised: Spot, widest: int) -> bool:
    """The raised card stands a line taller. Returns whether all of its text is there."""
    if not faces:
        return True
    top = next((at for at, face in enumerate(faces) if face.spot == raised), None)
    width = min(widest, area.width // len(faces))
    widths, overlap = [width] * len(faces), 0
    if width < _NARROWEST_RAISED and top is not None and len(faces) > 1:
        step = (area.width - _RAISED_WIDTH) // (len(faces) - 1)
        widths, overlap = [step + 1] * len(faces), 1
        widths[top] = min(widest, area.width - step * (len(faces) - 1))
    lefts = [sum(widths[:at]) - at * overlap for at in range(len(faces))]
    margin = (area.width - lefts[-1] - widths[-1]) // 2
    whole = True
    # Those nearer the raised card lie on top.
    for at in sorted(range(len(faces)), key=lambda at: -abs(at - (top or 0))):
        y = int(at != top and not faces[at].picked)
        place = area.part(margin + lefts[at], y, widths[at], area.height - y)
        whole = draw_card(place, faces[at], at == top) or at != top
    return whole


def _body(face: Face, width: int, height: int) -> Picture:
    """Each sentence starts a line, if there is room for that. Plain units are the first to go."""
    sentences = zip_longest(SENTENCE.findall(face.text), SENTENCE.findall(face.printed))
    apart = [
        line
        for text, printed in sentences
        for line in wrapped(styles.rules_text(text or "", printed or ""), width)
    ]
    run_on = wrapped(styles.rules_text(face.text, face.printed), width)
    terse = wrapped(styles.rules_text(_UNIT.sub(r"\1", face.text), face.printed), width)
    return next((each for each in (apart, run_on, terse) if len(each) <= height), run_on)


def _stacked(name: str, width: int, most: int) -> list[str]:
    lines = textwrap.wrap(name, max(width, 1), break_long_words=False)
    lines[most - 1 :] = [" ".join(lines[most - 1 :])]
    return [abbreviated(line, width) for line in lines if line]


def _gist(face: Face, width: int) -> Picture:
    """An ellipsis stands for what has no short form. If nothing has one, the text begins."""
    lines, is_whole = gist_of(face.text, face.numbers, width)
    if is_whole:
        return lines
    if lines or width < _NARROWEST_PROSE:
        return [*lines, Content.styled("…", MUTED)]
    return wrapped(styles.rules_text(face.text.removeprefix("Unplayable. ")), width)
