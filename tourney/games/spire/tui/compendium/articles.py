"""What the compendium shows of one entry."""

from collections.abc import Sequence
from typing import Final

from textual.content import Content

from rulesets.spire.cards.base import can_upgrade, new_card
from rulesets.spire.monsters.base import MONSTERS
from rulesets.spire.notes import Note, name_of
from tourney.games.spire.tui.compendium import monsters
from tourney.games.spire.tui.compendium.entries import Entry
from tourney.games.spire.tui.facts import keyword_notes
from tourney.games.spire.tui.pictures import sprites
from tourney.games.spire.tui.pictures.area import Area
from tourney.games.spire.tui.pictures.cards import draw_card, face_of
from tourney.games.spire.tui.pictures.pages import note_line
from tourney.games.spire.tui.pictures.styles import GOLD, MUTED, rules_text
from tourney.tui.play.drawing import Picture, beside, width_of, wrapped

_CARD_WIDTH: Final = 28
_CARD_HEIGHTS: Final = range(10, 20)
_GAP: Final = 2
_INDENT: Final = 2
# From this width there is room for a boss's largest figure.
_WIDE: Final = 70
_BLANK: Final = Content()


def article(entry: Entry, ascension: int, width: int) -> Picture:
    heading = [Content.styled(entry.name, f"bold {GOLD}")]
    heading += [Content.styled(" · ".join(entry.tags) or entry.section, MUTED)]
    if entry.section == "monster":
        return _monster(entry.id, heading, ascension, width)
    if entry.section == "card":
        body = _card(entry.id, width)
    else:
        body = wrapped(rules_text(entry.text), width)
    mentioned = [note for note in keyword_notes(entry.text) if note.title != entry.name]
    return [*heading, _BLANK, *body, _BLANK, *_notes(mentioned, width)]


def _card(id: str, width: int) -> Picture:
    """Beside its upgrade, and as tall as their texts need."""
    faces = [face_of(new_card(id))]
    if can_upgrade(new_card(id)):
        faces.append(face_of(new_card(id, 1))._replace(printed=faces[0].text))
    each = min((width - _GAP) // 2, _CARD_WIDTH)
    for height in _CARD_HEIGHTS:
        area = Area.blank(width, height)
        places = [area.part(at * (each + _GAP), 0, each, height) for at in range(len(faces))]
        if all(list(map(draw_card, places, faces))):
            break
    return area.picture()


def _monster(id: str, heading: Picture, ascension: int, width: int) -> Picture:
    facts = monsters.facts(MONSTERS[id], ascension)
    figure = sprites.figure(id, width // 2, 8 if width >= _WIDE else 6)
    heading = [*heading, rules_text(facts.hp)]
    if levels := ", ".join(map(str, monsters.changes(id))):
        heading.append(Content.styled(f"Changes at Ascension {levels}", MUTED))
    room = width - width_of(figure) - _GAP
    lines = beside([figure, [row for line in heading for row in wrapped(line, room)]], _GAP)
    start = [*facts.powers, *(Note("", remark) for remark in facts.remarks)]
    order = "Next move" + " (the first line that applies)" * (len(facts.rules) > 1)
    parts = {
        "": start,
        "Moves": facts.moves,
        order: facts.rules,
        "Met in": [Note("", ", ".join(map(name_of, monsters.encounters_of(id))))],
        "Terms": keyword_notes(" ".join((*facts.remarks, *(move.text for move in facts.moves)))),
    }
    for title, notes in parts.items():
        if notes:
            lines += [_BLANK, *wrapped(Content.styled(title, "bold"), width), *_notes(notes, width)]
    return lines


def _notes(notes: Sequence[Note], width: int) -> Picture:
    return [
        line.pad_left(_INDENT * (at > 0))
        for note in notes
        for at, line in enumerate(wrapped(note_line(note), width - _INDENT))
    ]
