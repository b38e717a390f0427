"""Long lists: cards to look at or pick from, and relics."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from textual.content import Content

from rulesets.spire.fight_view import Card
from rulesets.spire.notes import relic_note
from tourney.display.names import abbreviated
from tourney.games.spire.tui import facts, notes
from tourney.games.spire.tui.pictures import styles
from tourney.games.spire.tui.pictures.area import Area, window
from tourney.games.spire.tui.pictures.cards import Face, colour_of, draw_card, face_of
from tourney.games.spire.tui.pictures.styles import BLOCK, GOLD, MUTED
from tourney.games.spire.tui.scene import (
    Scene,
    Spot,
    card_at,
    digits_of,
    known_place,
    listed_cards,
    main_rows,
)
from tourney.tui.play.drawing import Part, Picture, wrapped

_CELL: Final = 24
CARD_WIDTH: Final = 19
_CARD_HEIGHT: Final = 8


def draw_grid(area: Area, scene: Scene, roomy: bool) -> None:
    """Whole cards if there is room, and else their names beside the one under the cursor."""
    rows = main_rows(scene)
    area.inset(1).write(0, 0, (notes.grid_title(scene), f"bold {GOLD}"))
    body = area.below(1 if roomy else 2)
    if not rows:
        body.centre(2, ("No cards.", MUTED))
    width, height = (CARD_WIDTH, _CARD_HEIGHT) if roomy else (_CELL, 1)
    focus = next((at for at, row in enumerate(rows) if scene.focus in row), 0)
    shown = window(len(rows), (body.height - 1) // height, focus)
    cards = listed_cards(scene) if scene.page else [option.card for option in scene.view.options]
    digits = digits_of(scene)
    for y, at in enumerate(shown):
        for column, spot in enumerate(rows[at]):
            card, place = cards[spot.at], body.part(column * width, y * height, width, height)
            assert card is not None
            face = listed_face(scene, spot, card)._replace(key=digits.get(spot, ""))
            (draw_card if roomy else _draw_name)(place, face, spot == scene.focus)
    if hidden := len(cards) - sum(len(rows[at]) for at in shown):
        body.write(3, len(shown) * height, (f"↑↓ {hidden} more", MUTED))
    if not roomy:
        draw_preview(body.part(scene.columns * width, 0, body.width, 13), scene)


def listed_face(scene: Scene, spot: Spot, card: Card) -> Face:
    face = face_of(card)._replace(spot=spot, tag=_place_tag(scene, spot))
    if scene.page:
        return face
    return face._replace(
        enabled=scene.view.options[spot.at].enabled, picked=spot.at in scene.picked
    )


def _place_tag(scene: Scene, spot: Spot) -> Part:
    place = known_place(scene, spot.at)
    return place and (f" {place} ", f"bold {GOLD}")


def _draw_name(area: Area, face: Face, current: bool) -> None:
    """Its key comes first and its cost last, as on a card."""
    tag = Content.assemble(face.tag).rstrip()
    cost = f"({face.cost})" if face.cost else ""
    key = f"{face.key:>2} " if face.key else ""
    room = area.width - len(key) - len(tag) - len("▶(9) ")
    style = styles.CURSOR if current else colour_of(face.kind) if face.enabled else MUTED
    area.write(
        0,
        0,
        ("✓", styles.PICKED) if face.picked else ("▶" if current else " ", GOLD),
        (key, MUTED),
        (abbreviated(face.name, room).ljust(room), style),
        (cost.rjust(3), GOLD if face.enabled else MUTED),
        tag,
    )
    area.mark(face.spot)


def draw_preview(area: Area, scene: Scene) -> None:
    """The card under the cursor: before and after, where it could be upgraded."""
    if card := card_at(scene, scene.focus):
        pick = None if scene.page else scene.view.pick
        wanted = scene.page == "deck" or (pick and pick.purpose == "upgrade")
        _draw_preview(area, card, facts.upgraded(card) if wanted else None)


def deck_lines(deck: Sequence[Card], width: int) -> Picture:
    """Each name once, with how many there are."""
    faces = map(face_of, sorted(deck, key=facts.card_order))
    counts = Counter((face.name, face.kind) for face in faces)
    names = [
        Content.assemble(
            (f"{count}×" * (count > 1), MUTED),
            (name.replace(" ", "\N{NO-BREAK SPACE}"), colour_of(kind)),
        )
        for (name, kind), count in counts.items()
    ]
    return wrapped(Content.styled(", ", MUTED).join(names), width)


def _draw_preview(area: Area, card: Card, upgraded: Card | None) -> None:
    face, width = face_of(card), min((area.width - 2) // 2, 24)
    if upgraded is None:
        draw_card(area.below(1).narrowed(26), face)
        return
    after = face_of(upgraded)._replace(printed=face.text)
    for x, label, shown in ((0, "now", face), (width + 2, "upgraded", after)):
        place = area.part(x, 0, width, area.height)
        place.centre(0, (label, MUTED))
        draw_card(place.below(1), shown)
    area.write(width, area.height // 2, ("→", f"bold {GOLD}"))


def draw_relics(area: Area, scene: Scene) -> None:
    entries = [relic_note(relic) for relic in scene.view.relics]
    column = max((len(title) for title, _ in entries), default=0)
    spots = [spot for (spot,) in main_rows(scene)]
    for y, at in enumerate(window(len(entries), area.height - 1, scene.cursor.at), 1):
        (title, text), current = entries[at], spots[at] == scene.cursor
        name = (title.ljust(column), styles.CURSOR if current else f"bold {BLOCK}")
        pointer = ("▶" if current else " ", GOLD)
        area.write(0, y, pointer, name, "  ", styles.rules_text(text), spot=spots[at])
