"""A whole scene: which parts it has, and how the room is shared among them."""

from typing import Final

from textual.content import Content

from rulesets.spire.narration import fight_ending
from rulesets.spire.notes import Note, name_of
from tourney.games.spire.tui import facts, notes
from tourney.games.spire.tui.pictures import sprites, styles
from tourney.games.spire.tui.pictures.area import Area
from tourney.games.spire.tui.pictures.creatures import draw_creatures
from tourney.games.spire.tui.pictures.fight import draw_hand, draw_status, hand_lines, remarks
from tourney.games.spire.tui.pictures.heading import draw_heading
from tourney.games.spire.tui.pictures.lists import CARD_WIDTH, draw_grid, draw_preview, draw_relics
from tourney.games.spire.tui.pictures.log import draw_log, draw_news
from tourney.games.spire.tui.pictures.map import draw_map
from tourney.games.spire.tui.pictures.offers import draw_offers
from tourney.games.spire.tui.pictures.orbs import BOX_HEIGHT, draw_orb_boxes, draw_orb_line
from tourney.games.spire.tui.pictures.styles import BAD, FAINT, GOLD, GOOD, MUTED
from tourney.games.spire.tui.scene import Scene, Spot
from tourney.tui.play.drawing import Picture, width_of, wrapped
from tourney.util.text import counted

_ROOMY_WIDTH: Final = 124
_ROOMY_HEIGHT: Final = 32
_SIDE: Final = 38
_ENDING_HEIGHT: Final = 8


def _is_roomy(width: int, height: int) -> bool:
    return width >= _ROOMY_WIDTH and height >= _ROOMY_HEIGHT


def grid_columns(width: int, height: int) -> int:
    return (width - _SIDE - 2) // CARD_WIDTH if _is_roomy(width, height) else 2


def draw(scene: Scene, width: int, height: int) -> Area:
    whole = Area.blank(width, height)
    roomy = _is_roomy(width, height)
    scene = scene._replace(columns=grid_columns(width, height))
    draw_heading(whole.rows(0, 2), scene)
    body = whole.below(2)
    if scene.layout == "fight":
        (_draw_roomy_fight if roomy else _draw_fight)(body, scene)
    elif scene.layout == "log":
        draw_log(body.inset(1).below(1), scene)
    elif scene.is_summary and scene.layout == "map" and not scene.page:
        _draw_summary(body, scene)
    elif roomy:
        _draw_main(body.part(0, 1, width - _SIDE, body.height - 1), scene, roomy)
        _draw_side(body.part(width - _SIDE, 0, _SIDE, body.height), scene)
    else:
        foot = 2 if scene.page else 3
        said = _draw_main(body.rows(0, body.height - foot), scene, roomy)
        _draw_foot(body.below(body.height - foot), scene, said)
    return whole


def _draw_main(area: Area, scene: Scene, roomy: bool) -> bool:
    """Returns whether it has said all that there is to say of the cursor's spot."""
    match scene.layout:
        case "offers":
            return draw_offers(area, scene, roomy) and scene.cursor.kind == "option"
        case "grid":
            if scene.view.fight and not scene.page:
                draw_status(area.below(area.height - 1), scene)
                area = _above_remarks(area.rows(0, area.height - 1), scene)
            draw_grid(area, scene, roomy)
            return scene.focus.kind in ("option", "listed")
        case "map":
            draw_map(area, scene)
        case "relics":
            draw_relics(area, scene)
        case _:
            _draw_ending(area, scene)
    return False


def _draw_summary(area: Area, scene: Scene) -> None:
    map_height = area.height // 2 if scene.view.map else 0
    draw_map(area.rows(0, map_height), scene._replace(page="map"))
    draw_log(area.below(map_height).inset(1), scene)


def _draw_fight(area: Area, scene: Scene) -> None:
    spare = max(area.height - 20, 0)
    arena, hand = 8 + min(spare // 2, 7), 7 + min(spare // 4, 3)
    draw_creatures(area.rows(0, arena), scene)
    area = area.below(arena)
    if _has_orb_slots(scene):
        draw_orb_line(area.rows(0, 1), scene)
        area = area.below(1)
    if scene.enemies_act:
        draw_news(area, scene)
        return
    if scene.has_hint:
        _draw_above_hint(area, scene)
        return
    draw_status(area.rows(area.height - hand - 1, 1), scene)
    said = draw_hand(area.below(area.height - hand), scene, 20)
    is_upgrade = scene.view.pick is not None and scene.view.pick.purpose == "upgrade"
    said &= _subject(scene).kind in ("card", "option") and not is_upgrade
    foot = area.rows(0, area.height - hand - 1)
    _draw_foot(_above_remarks(foot, scene, spared=int(not said)), scene, said)


def _has_orb_slots(scene: Scene) -> bool:
    return scene.view.fight is not None and scene.view.fight.orb_slots > 0


def _draw_above_hint(area: Area, scene: Scene) -> None:
    draw_status(area.rows(0, 1), scene)
    area.inset(1).below(1).lines(hand_lines(scene, area.width - 2))


def _above_remarks(area: Area, scene: Scene, spared: int = 0) -> Area:
    """Draws them at the foot, and returns the rest, which has at least the `spared` lines."""
    lines = remarks(scene, area.width - 2)[: max(area.height - spared, 0)]
    area.inset(1).below(area.height - len(lines)).lines(lines)
    return area.rows(0, area.height - len(lines))


def _subject(scene: Scene) -> Spot:
    """What the details are about."""
    return scene.aiming if scene.aiming.kind else scene.focus


def _draw_roomy_fight(area: Area, scene: Scene) -> None:
    hand = 11
    upper = area.height - hand - 1
    orbs = BOX_HEIGHT * _has_orb_slots(scene)
    arena = max(min(upper - 6 - orbs, 17), 8)
    left = area.part(0, 0, area.width - _SIDE, upper)
    draw_creatures(left.rows(0, arena), scene)
    if orbs:
        draw_orb_boxes(left.below(arena), scene)
    notes_area = left.below(arena + orbs)
    _draw_notes(_above_remarks(notes_area, scene), scene, compact=True)
    draw_log(
        area.part(area.width - _SIDE, 0, _SIDE, upper).box(title=("Log", MUTED)).inset(1), scene
    )
    if scene.has_hint:
        _draw_above_hint(area.below(upper), scene)
        return
    draw_status(area.rows(upper, 1), scene)
    if scene.enemies_act:
        draw_news(area.below(upper + 1), scene)
    else:
        draw_hand(area.below(upper + 1), scene, 22)


def _draw_side(area: Area, scene: Scene) -> None:
    if scene.layout == "grid":
        draw_preview(area.rows(1, 12), scene)
        area = area.below(13)
    height = area.height if scene.page else area.height // 2
    _draw_notes(area.rows(0, height), scene, compact=False)
    if not scene.page:
        draw_log(area.below(height).box(title=("Log", MUTED)).inset(1), scene)


def _draw_notes(area: Area, scene: Scene, compact: bool) -> None:
    inside = area.box(title=("Details", MUTED)).inset(1)
    lines: Picture = []
    for note in notes.notes_on(scene, _subject(scene)):
        lines += wrapped(note_line(note), inside.width) + [Content()] * (not compact)
    inside.lines(styles.at_most(lines, inside.height, inside.width))


def _draw_foot(area: Area, scene: Scene, said: bool) -> None:
    """The log's last lines, less those that a word on the cursor's spot needs."""
    area = area.inset(1)
    found = notes.notes_on(scene, _subject(scene), in_full=False)
    if said:
        # An event's option may name a card or a relic, whose text is still to be told.
        found = found[1:] if scene.view.screen == "event" and not scene.page else []
    line = Content("  ").join(map(note_line, found))
    most = area.height if _subject(scene).kind in ("hero", "monster") else min(area.height, 2)
    lines = styles.at_most(wrapped(line, area.width), most, area.width)
    if not scene.page:
        draw_log(area.rows(0, area.height - len(lines)), scene)
    area.below(area.height - len(lines)).lines(lines)


def note_line(note: Note) -> Content:
    return Content.assemble(
        (note.title, "bold $text-primary"),
        (": " * bool(note.title), MUTED),
        styles.rules_text(note.text),
    )


def _draw_ending(area: Area, scene: Scene) -> None:
    view = scene.view
    headline, colour = {
        "won": ("★  Victory  ★", GOOD),
        "won fight": ("★  Victory  ★", GOOD),
        "fled": ("Escaped", GOLD),
        "died": ("Defeat", BAD),
    }.get(view.result, ("Run abandoned" if view.hp_lost is None else "Fight abandoned", GOLD))
    where = f"act {view.act}, floor {view.floor}"
    ended_in_room = view.result == "died" or view.hp_lost is not None
    if ended_in_room and view.history and view.history[-1].name:
        where += f": {name_of(view.history[-1].name)}"
    relics = counted(len(view.relics), "relic")
    score = f"Score {view.score} · {counted(len(view.deck), 'card')} · {relics}"
    tint = FAINT if view.result == "died" else ""
    hero = sprites.figure(facts.hero_name(view), area.width, area.height - _ENDING_HEIGHT, tint)
    area = area.below(max(area.height - _ENDING_HEIGHT - len(hero), 0) // 2)
    area.narrowed(width_of(hero)).lines(hero)
    inside = area.narrowed(70).rows(len(hero), _ENDING_HEIGHT).box(colour)
    inside.centre(1, (headline, f"bold {colour}"))
    if view.hp_lost is None:
        won = f"You cleared act {view.act} with {view.hp} HP left."
        inside.centre(3, won if view.result == "won" else f"Your run ended in {where}.")
        inside.centre(4, (score, MUTED))
    else:
        inside.centre(3, f"{fight_ending(view.result, view.hp_lost)}.")
        inside.centre(4, (f"In {where}", MUTED))
