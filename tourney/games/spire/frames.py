"""Every position of a Spire run, simulated or real, as its log holds them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import groupby, pairwise
from textwrap import wrap
from typing import Any, Final, NamedTuple

import msgspec

from rulesets.errors import UnreadableActionError
from rulesets.game import MatchResult
from rulesets.spire.actions import DONE, END_TURN, parse_move
from rulesets.spire.fight_setup import setup_before
from rulesets.spire.narration import Event
from rulesets.spire.run.log import read_log
from rulesets.spire.view import ScreenName, View
from tourney.games.spire.realgame.narration import action_parts, option_name
from tourney.results.replay.frames import Frame, Outline, Span

CHAPTER: Final = "floor"
_WIDTH: Final = 100
_MARGIN: Final = " " * 10
_OFFERING: Final[tuple[ScreenName, ...]] = ("rewards", "boss relic", "shop", "event")


class ImportedFight(NamedTuple):
    encounter: str
    setup: Any  # as a position, or None if the file does not give the deck


class ImportedFloor(NamedTuple):
    """What stands for the actions of a floor in an imported run's log."""

    choices: tuple[str, ...] = ()  # this and the next are as in a `FloorPlayed`
    hp_lost: int | None = None
    fights: tuple[ImportedFight, ...] = ()


class Position(NamedTuple):
    view: View
    events: tuple[Event, ...]  # what was seen to happen on the way here
    # In an imported run a frame is a whole floor, and the view is of leaving it. Its deck and its
    # relics are empty where they are not known.
    imported: ImportedFloor | None = None


def read_frames(log: Mapping[str, Any]) -> list[Frame]:
    steps = read_log(dict(log))
    if "imported" in log:
        floors = msgspec.convert(log["imported"], list[ImportedFloor])
        return [
            Frame(Position(view, events, floor), view.floor, 0, None)
            for (_, events, view), floor in zip(steps, [*floors, ImportedFloor()], strict=True)
        ]
    actions = [step.action for step in steps[1:]] + [""]
    return [
        Frame(
            Position(view, events),
            view.floor,
            view.fight.turn if view.fight else 0,
            None if view.result else 0,
            action,
            _words(view, action),
        )
        for (_, events, view), action in zip(steps, actions, strict=True)
    ]


def read_outlines(log: Mapping[str, Any]) -> list[Outline]:
    outlines: list[Outline] = []
    floor, is_imported = 0, "imported" in log
    for (_, _, change), (action, _, _) in pairwise(log["steps"]):
        floor = change.get("floor", floor)
        outlines.append((floor, None, "") if is_imported else (floor, 0, action))
    return outlines


def view_at(frames: Sequence[Frame], step: int) -> View | None:
    view: View = frames[step].position.view
    return None if view.result or frames[step].position.imported else view


def spans(frames: Sequence[Frame]) -> list[Span]:
    if frames[0].position.imported:
        return list(_imported_spans(frames))
    views: list[View] = [frame.position.view for frame in frames]
    found = []
    for place, of_fight in groupby(range(len(views)), lambda step: _fight_in(views[step])):
        if place:
            steps, (floor, encounter) = list(of_fight), place
            first, last = steps[0], min(steps[-1] + 1, len(views) - 1)
            name = f"{encounter or 'a fight'} on floor {floor}"
            losers = (0,) if views[last].result == "died" else ()
            found.append(Span("fight", name, first, last, _setup(views, first), losers, encounter))
    return found


def _imported_spans(frames: Sequence[Frame]) -> Iterator[Span]:
    died = frames[-1].position.view.result == "died"
    for step, frame in enumerate(frames):
        fights = frame.position.imported.fights
        for count, (encounter, setup) in enumerate(fights, start=1):
            is_fatal = died and (step, count) == (len(frames) - 2, len(fights))
            name = f"{encounter or 'a fight'} on floor {frame.chapter}"
            yield Span("fight", name, step, step + is_fatal, setup, (0,) * is_fatal, encounter)


def _fight_in(view: View) -> tuple[int, str] | None:
    return None if view.fight is None or view.result else (view.floor, view.fight.encounter)


def _setup(views: Sequence[View], first: int) -> Any:
    # A run of older rules or of the real game may hold something that today's rules lack.
    with suppress(LookupError):
        return setup_before(views[first - 1], views[first]) if first else None
    return None


def _words(view: View, action: str) -> str:
    try:
        move = parse_move(action)
        if move in (DONE, END_TURN):
            return "move on" if move is DONE else "end your turn"
        verb, name, monster = action_parts(view, move)
    except (UnreadableActionError, LookupError):
        # Resigning, or something that only older rules knew.
        return action
    return f"{verb} {name}{monster and ' at '}{monster}".rstrip(".")


def tell(frames: Sequence[Frame], step: int, names: Sequence[str]) -> Iterator[str]:
    frame = frames[step]
    view, events, _ = frame.position
    before: View | None = frames[step - 1].position.view if step else None
    is_new_floor = before is None or before.floor != view.floor
    if is_new_floor:
        yield f"\n{standing(view)}"
    # An action has a line of its own already.
    yield from _paragraph(" ".join(event.text for event in events if event.kind != "action"))
    is_new_screen = is_new_floor or (before and before.screen != view.screen)
    if view.screen in _OFFERING and (is_new_screen or view.screen == "event"):
        with suppress(LookupError):
            offers = [option_name(option).rstrip(".") for option in view.options]
            yield from _paragraph(f"Offered: {' | '.join(offers) or 'nothing'}")
    if frame.action:
        yield f"  {step + 1:>6}  {frame.words}"


def outcome(matches: Sequence[MatchResult]) -> str:
    run = matches[0].details or {}
    verb = {"died": "died", "resigned": "gave up", "fled": "fled"}.get(run["result"], "won")
    lost: int | None = run.get("hp_lost")
    if lost is None:
        return f"won with {run['hp']} HP" if matches[0].won else f"{verb} on floor {run['floor']}"
    return f"{verb}, {abs(lost)} HP {'gained' if lost < 0 else 'lost'}" if matches[0].won else verb


def standing(view: View) -> str:
    return f"Act {view.act} · floor {view.floor} · {view.hp}/{view.max_hp} HP · {view.gold} gold"


def _paragraph(text: str) -> list[str]:
    return wrap(text, _WIDTH, initial_indent=_MARGIN, subsequent_indent=_MARGIN)
