"""The picture above a room's options, and an event's scene."""

from typing import Final

from textual.content import Content

from rulesets.spire.view import View
from tourney.games.spire.tui.pictures import sprites
from tourney.games.spire.tui.pictures.area import Area
from tourney.games.spire.tui.pictures.styles import MUTED
from tourney.tui.play.drawing import Picture, beside, centred, width_of, wrapped

PICTURE_HEIGHT: Final = 4
_ROOMY_WIDTH: Final = 80
_GAP: Final = 3
_SCENE_WIDTH: Final = 50


def draw_room(area: Area, view: View) -> int:
    """As much of it as fits. Returns the lines that it took."""
    if view.screen == "event":
        art = sprites.gallery("events").get(view.event)
    else:
        art = sprites.gallery("rooms").get(view.screen)
    if art is None:
        return 0
    pixels = art.drawings[0]
    scene = Content.styled(art.scene, f"italic {MUTED}")
    is_roomy = area.height > 2 * PICTURE_HEIGHT + 1 and area.width >= _ROOMY_WIDTH
    sizes = (sprites.doubled(pixels), pixels) if is_roomy else (pixels,)
    layouts = [_illustrated(sprites.painted(each), scene, area.width) for each in sizes]
    layouts.append(wrapped(scene, area.width))
    lines = next((each for each in layouts if len(each) <= area.height), [])
    spare = area.height - len(lines) if lines else 0
    above = min(spare // 2, 2)
    area.below(above).lines(centred(lines, area.width))
    return len(lines) + min(spare, above + 2)


def _illustrated(picture: Picture, scene: Content, width: int) -> Picture:
    words = wrapped(scene, min(width - width_of(picture) - _GAP, _SCENE_WIDTH))
    return beside([picture, words], _GAP) if words else picture
