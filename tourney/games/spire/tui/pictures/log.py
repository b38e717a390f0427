"""What has happened, in the engine's sentences."""

from collections.abc import Sequence
from itertools import groupby, takewhile
from typing import Final

from textual.content import Content

from rulesets.spire.creature import HERO
from rulesets.spire.narration import Event, new_event
from tourney.games.spire.tui.pictures.area import Area
from tourney.games.spire.tui.pictures.styles import BAD, FAINT, GOLD, MUTED
from tourney.games.spire.tui.scene import PAGES, Scene, Spot
from tourney.tui.play.drawing import Picture, wrapped

_STYLES: Final = {"action": "bold", "move": f"bold {BAD}", "turn": MUTED, "floor": GOLD}
_OLD: Final = "$foreground 55%"
_MOST_EVENTS: Final = 120
_INDENT: Final = 2
_GAINS: Final = " gains "


def draw_log(area: Area, scene: Scene) -> None:
    """The latest lines, or those up to the cursor."""
    back = scene.cursor.at if scene.cursor.kind == "line" else 0
    end = len(scene.log) - back
    start = max(0, end - _MOST_EVENTS)
    stale = 0 if scene.page else len(scene.log) - scene.fresh - start
    paragraphs = _paragraphs(scene.log[start:end], stale, area.width, ruled=area.height > 6)
    lines = [(at, line) for paragraph in paragraphs for at, line in enumerate(paragraph)]
    shown = lines[-area.height :] if area.height else []
    # The tail of an old paragraph would only be noise.
    while len(lines) > len(shown) > 1 and shown[0][0] and _is_old(shown[0][1]):
        shown = shown[1:]
    picture = [line for _, line in shown]
    if len(shown) > 1 and shown[0][0] and not scene.page:
        picture = _from_a_sentence(lines[-len(shown) - 1][1], picture)
    area.lines(picture)
    if not scene.page:
        area.mark(Spot("page", PAGES.index("log")))
    elif not lines:
        area.centre(2, ("Nothing has happened yet.", MUTED))


def draw_news(area: Area, scene: Scene) -> None:
    """Only what is new, for the enemies' turn."""
    inside = area.box(BAD, title=("Enemies' turn", f"bold {BAD}")).inset(1)
    news = scene.log[len(scene.log) - scene.fresh :]
    paragraphs = _paragraphs(news, 0, inside.width, ruled=False)
    inside.lines([line for paragraph in paragraphs for line in paragraph][-inside.height :])


def _from_a_sentence(hidden: Content, shown: Picture) -> Picture:
    """Without the end of a sentence that began on the `hidden` line, if others follow it."""
    if hidden.plain.rstrip().endswith("."):
        return shown
    for at, line in enumerate(shown):
        if ". " in line.plain.rstrip():
            return [line[line.plain.index(". ") + 2 :], *shown[at + 1 :]]
        if line.plain.rstrip().endswith("."):
            return shown[at + 1 :] or shown
    return shown


def _is_old(line: Content) -> bool:
    return any(span.style == _OLD for span in line.spans)


def _paragraphs(events: Sequence[Event], stale: int, width: int, ruled: bool) -> list[Picture]:
    """The first `stale` events are drawn faintly.

    In a `ruled` log each effect has a line under its cause, and turns and floors are ruled off.
    Otherwise an action shares its line with its effects.
    """
    paragraphs: list[Picture] = []
    line = Content()
    old, new = _joined(events[: max(stale, 0)]), _joined(events[max(stale, 0) :])
    stale = len(old)
    for at, event in enumerate(old + new):
        told = Content.styled(event.text, _style(event) if at >= stale else _OLD)
        if event.kind in ("turn", "floor") and ruled:
            rule = f"─ {event.text.rstrip('.')} ".ljust(width, "─")
            style = GOLD if event.kind == "floor" else FAINT
            paragraphs.append(wrapped(Content.styled(rule, style), width))
        elif event.kind == "turn":
            continue
        elif event.kind == "effect" and ruled:
            paragraphs.append([row.pad_left(_INDENT) for row in wrapped(told, width - _INDENT)])
        elif event.kind == "effect" and paragraphs and at != stale:
            line = Content(" ").join([line, told])
            paragraphs[-1] = wrapped(line, width)
        else:
            line = told
            paragraphs.append(wrapped(line, width))
    return paragraphs


def _joined(events: Sequence[Event]) -> list[Event]:
    """Told as one are draws in a row, an effect that repeats, and what several enemies gain."""
    joined: list[Event] = []
    events = [each for at, each in enumerate(events) if not _is_restated(each, events[at + 1 :])]
    for _, group in groupby(events, _likeness):
        run = list(group)
        if run[0].type == "draw":
            run = [new_event("draw", ", ".join(each.name for each in run))]
        elif len({each.target for each in run}) == len(run) > 1 and _GAINS in run[0].text:
            *others, last = [each.text.partition(_GAINS)[0] for each in run]
            text = f"{', '.join(others)} and {last} gain {run[0].text.partition(_GAINS)[2]}"
            run = [run[0]._replace(text=text)]
        elif run[0].kind == "effect" and len(run) > 1 and len({each.text for each in run}) == 1:
            run = [run[0]._replace(text=f"{run[0].text.removesuffix('.')} ×{len(run)}.")]
        joined += run
    return joined


def _likeness(event: Event) -> str:
    """Events in a row that have the same can be joined."""
    return "" if event.type == "draw" else event.text.rpartition(_GAINS)[2]


def _is_restated(event: Event, later: Sequence[Event]) -> bool:
    """Whether it is a choice such as "Gain 100 gold.", which its effects repeat word for word."""
    if event.type != "choose":
        return False
    effects = takewhile(lambda each: each.kind == "effect", later)
    told = " ".join(each.text.removeprefix("You ") for each in effects)
    return told.lower() == event.name.lower()


def _style(event: Event) -> str:
    if event.type == "lose hp" and event.target == HERO:
        return BAD
    return _STYLES.get(event.kind, "")
