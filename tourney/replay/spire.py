"""Every position of a Spire run, simulated or real, as its log holds them."""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import wrap
from typing import Any, Final, NamedTuple

from rulesets.errors import UnreadableActionError
from rulesets.spire.actions import DONE, parse_move
from rulesets.spire.fight_view import Event
from rulesets.spire.run.log import read_log
from rulesets.spire.view import View
from tourney.live.narration import deed
from tourney.replay.frames import Frame

_WIDTH: Final = 100


class Position(NamedTuple):
    view: View
    events: tuple[Event, ...]  # what was seen to happen on the way here


def read_frames(log: Mapping[str, Any]) -> list[Frame]:
    steps = read_log(dict(log))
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


def _words(view: View, action: str) -> str:
    try:
        move = parse_move(action)
        said = "move on" if move is DONE else deed(view, move)
    except (UnreadableActionError, LookupError):
        # Resigning, or something that only older rules knew.
        return action
    return said.removeprefix("You ").replace("choose:", "choose", 1).rstrip(".")


def tell(frames: Sequence[Frame], step: int, names: Sequence[str]) -> Iterator[str]:
    frame = frames[step]
    view = frame.position.view
    if not step or frame.chapter != frames[step - 1].chapter:
        yield f"\nFloor {view.floor} · {view.hp}/{view.max_hp} HP · {view.gold} gold"
    # An action has a line of its own already.
    news = " ".join(event.text for event in frame.position.events if event.kind != "action")
    yield from wrap(news, _WIDTH, initial_indent=" " * 10, subsequent_indent=" " * 10)
    if frame.action:
        yield f"  {step + 1:>6}  {frame.words}"
