"""Screens that offer things: events, rewards, shops, chests and rest sites."""

from typing import Final

from textual.content import Content

from rulesets.spire.notes import Note
from rulesets.spire.run.shop import ON_SALE
from rulesets.spire.view import Option
from tourney.games.spire.tui import notes, odds
from tourney.games.spire.tui.pictures import styles
from tourney.games.spire.tui.pictures.area import Area, window
from tourney.games.spire.tui.pictures.cards import Face, draw_row, face_of, gone_face
from tourney.games.spire.tui.pictures.lists import deck_lines
from tourney.games.spire.tui.pictures.map import odds_line
from tourney.games.spire.tui.pictures.rooms import PICTURE_HEIGHT, draw_room
from tourney.games.spire.tui.pictures.styles import (
    BAD,
    BLOCK,
    FAINT,
    GOLD,
    GOOD,
    MAGIC,
    MUTED,
)
from tourney.games.spire.tui.scene import (
    PAGES,
    Scene,
    Spot,
    digits_of,
    is_card_row,
    main_rows,
    option_at,
)
from tourney.tui.play.drawing import DASHED, HEAVY, PLAIN, wrapped

_COLOURS: Final = {"gold": GOLD, "relic": BLOCK, "potion": MAGIC, "key": GOOD}
_BOX_HEIGHT: Final = 3
_MOST_DECK_LINES: Final = 4


def draw_offers(area: Area, scene: Scene, roomy: bool) -> bool:
    """Returns whether all that there is to say of the cursor's spot has been said."""
    view = scene.view
    area.centre(0, ("── ", FAINT), (notes.screen_title(view), f"bold {GOLD}"), (" ──", FAINT))
    rows = main_rows(scene)
    card_rows = [row for row in rows if is_card_row(scene, row)]
    items = [row[0] for row in rows if row not in card_rows]
    body = _above_deck(area.below(2), scene) if roomy else area.below(1)
    if not rows:
        body.centre(2, ("Nothing is left here.", MUTED))
    if not card_rows:
        return _draw_items(body.narrowed(84), scene, items)
    row = next((row for row in card_rows if scene.cursor in row), card_rows[0])
    card_height = 13 if roomy else max(7, min(10, body.height - len(items) - 1))
    room = body.height - card_height - 1
    if view.screen == "shop":
        cards = body.rows(0, card_height)
        whole = _draw_lines(body.below(card_height + roomy).narrowed(96), scene, items)
    else:
        is_boxed = roomy and len(items) * _BOX_HEIGHT < room
        list_height = min(len(items) * (_BOX_HEIGHT if is_boxed else 1), room)
        whole = _draw_items(body.rows(0, list_height).narrowed(80), scene, items)
        top = list_height + int(room > list_height)
        which = f" (offer {card_rows.index(row) + 1} of {len(card_rows)}: ↑↓)"
        body.centre(
            top, (f"Add one card to your deck, or none{which * (len(card_rows) > 1)}", MUTED)
        )
        cards = body.rows(top + 1, card_height)
        body.centre(
            top + card_height + 1 + roomy, ("Next fight:  ", MUTED), odds_line(odds.of_fights(view))
        )
    faces = [_face(scene, spot) for spot in row]
    return draw_row(cards, faces, scene.cursor, 26 if roomy else 22) and whole


def _above_deck(area: Area, scene: Scene) -> Area:
    """Draws the deck at the foot, since most offers are judged by it, and returns the rest."""
    width = area.width - 4
    lines = styles.at_most(deck_lines(scene.view.deck, width), _MOST_DECK_LINES, width)
    box = area.below(area.height - len(lines) - 2)
    box.box(title=("Your deck", MUTED)).inset(1).lines(lines)
    box.mark(Spot("page", PAGES.index("deck")))
    return area.rows(0, area.height - box.height)


def _gone_word(scene: Scene, spot: Spot) -> str:
    """Of a group, one was taken and the others were given up."""
    if scene.view.screen == "shop":
        return "sold"
    return "taken" if scene.slots[spot.at].is_taken else "gone"


def _option(scene: Scene, spot: Spot) -> Option:
    option = option_at(scene, spot)
    return option._replace(enabled=False) if spot.kind == "gone" else option


def _note(scene: Scene, spot: Spot) -> Note:
    note = notes.option_note(scene.view, option_at(scene, spot))
    return note._replace(text=f"({_gone_word(scene, spot)})") if spot.kind == "gone" else note


def _face(scene: Scene, spot: Spot) -> Face:
    option = _option(scene, spot)
    face = face_of(option.card) if option.card else Face(*_note(scene, spot))
    face = (
        gone_face(face.name, _gone_word(scene, spot))
        if spot.kind == "gone"
        else face._replace(tag=_price(scene, spot))
    )
    return face._replace(key=digits_of(scene).get(spot, ""), enabled=option.enabled, spot=spot)


def _price(scene: Scene, spot: Spot, width: int = 0) -> Content:
    option = option_at(scene, spot)
    if scene.view.screen != "shop":
        return Content()
    if spot.kind == "gone":
        return Content(" " * width)
    style = f"bold {GOLD}" if option.price <= scene.view.gold else BAD
    if option.text == ON_SALE:
        return Content.assemble((f"${option.price}", style), " ", ("SALE", styles.PICKED))
    return Content.styled(f" ${option.price} ".rjust(width), style)


def _draw_items(area: Area, scene: Scene, spots: list[Spot]) -> bool:
    """Each in a box of its own, if there is room."""
    area = area.inset(1)
    entries = []
    for spot in spots:
        title, text = _note(scene, spot)
        entries.append(
            (spot, title, wrapped(styles.rules_text(text), area.width - 4) or [Content()])
        )
    needed = sum(len(lines) + _BOX_HEIGHT - 1 for _, _, lines in entries)
    digits, spare = digits_of(scene), area.height - needed
    # An event's picture is worth more than boxes around options of a few words.
    is_brief = all(len(lines) == 1 and len(lines[0]) < area.width - 6 for _, _, lines in entries)
    is_crowded = scene.view.screen == "event" and is_brief and spare < PICTURE_HEIGHT
    if spare < 0 or is_crowded or scene.view.screen == "shop":
        y = draw_room(area.rows(0, area.height - len(spots)), scene.view)
        return _draw_lines(area.below(y), scene, spots)
    y = draw_room(area.rows(0, spare), scene.view) or int(spare > PICTURE_HEIGHT)
    for spot, title, lines in entries:
        option, current = _option(scene, spot), spot == scene.cursor
        style = f"bold {_COLOURS.get(option.kind, '')}".strip() if option.enabled else MUTED
        label = " · ".join(filter(None, (digits.get(spot), title)))
        place = area.rows(y, len(lines) + 2)
        edges = HEAVY if current else PLAIN if option.enabled else DASHED
        inside = place.box(
            GOLD if current else FAINT, edges, (label, styles.CURSOR if current else style)
        )
        inside.inset(1).lines(
            lines if option.enabled else [Content.styled(each.plain, MUTED) for each in lines]
        )
        place.mark(spot)
        y += place.height
    return True


def _draw_lines(area: Area, scene: Scene, spots: list[Spot]) -> bool:
    digits, whole = digits_of(scene), True
    entries = [_note(scene, spot) for spot in spots]
    column = max((len(title) for title, _ in entries), default=0)
    focus = spots.index(scene.cursor) if scene.cursor in spots else 0
    shown = window(len(spots), area.height, focus)
    for y, at in enumerate(shown):
        spot, (title, text) = spots[at], entries[at]
        option, current = _option(scene, spot), spot == scene.cursor
        style = f"bold {_COLOURS.get(option.kind, '')}".strip() if option.enabled else MUTED
        more = (y == 0 and at > 0) or (at == shown[-1] and at < len(spots) - 1)
        line = Content.assemble(
            ("▶" if current else "⋮" if more else " ", GOLD),
            (f"{digits.get(spot, ''):>2} ", MUTED),
            (title.ljust(column), styles.CURSOR if current else style),
            _price(scene, spot, width=7),
            "  ",
            styles.rules_text(text) if option.enabled else (text, MUTED),
        )
        area.write(0, y, line)
        area.rows(y, 1).mark(spot)
        whole &= not current or len(line) <= area.width
    return whole
