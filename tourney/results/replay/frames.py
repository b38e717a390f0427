"""A leg as a row of frames, one for each action and one for the end."""

from collections.abc import Iterator, Sequence
from typing import Any, Final, NamedTuple, Protocol, TypeAlias

from rulesets.game import is_simple_log, view_lines
from rulesets.plugins import load_part
from tourney.util.errors import TourneyError

_MARGIN: Final = " " * 10


class Frame(NamedTuple):
    """A position, and what was done in it. Its index is the `step` of its calls and faults."""

    position: Any  # the ruleset's own
    chapter: int  # the match or the floor
    section: int  # within the chapter: the pizza or the turn
    seat: int | None  # who acts, if anyone
    action: str = ""  # its text form; empty where the log ends
    words: str = ""  # the action for a reader
    secret: bool = False  # the other seats did not see it


# Of a frame: its chapter, its seat and its action.
Outline: TypeAlias = tuple[int, int | None, str]


class Span(NamedTuple):
    """A fight or a match, which can be played again on its own."""

    until: str  # which of the ruleset's `early_ends` it is
    name: str  # for a reader: "Gremlin Nob on floor 7", "match 3"
    first: int  # the step of its first position
    last: int  # the step of the first position after it, or of the log's end
    # A position from before any of its luck was drawn, or None if the log does not hold one.
    opening: Any
    losers: tuple[int, ...]  # the seats that died in it, or came last
    against: str = ""  # the encounter, if the game has such


class Replay(Protocol):
    """A game's `replay` part, which may be a module.

    It needs only `read_frames` and `tell`, and may give its word for a chapter as `CHAPTER`.
    """

    def read_frames(self, log: Any) -> list[Frame]:
        """The frames of a leg that is finished or under way."""

    def read_outlines(self, log: Any) -> list[Outline]:
        """Those of all frames but the last, where they are quicker to read than the positions."""

    def tell(self, frames: Sequence[Frame], step: int, names: Sequence[str]) -> Iterator[str]:
        """A frame's lines in the printed replay."""

    def view_at(self, frames: Sequence[Frame], step: int) -> Any:
        """The view of the seat that is to move, or None where nobody is or the engine moves for it.

        A seat with one legal action still has a view, since frames do not know the legal actions.
        """

    def spans(self, frames: Sequence[Frame]) -> list[Span]:
        """Its fights or matches in order, with any that is under way."""


class SimpleReplay:
    """The replay of a `SimpleGame`. A position is a step of its log: its views and its events."""

    def read_frames(self, log: Any) -> list[Frame]:
        return [
            Frame(step, 1, 0, step["seat"], step["action"], step["action"]) for step in log["steps"]
        ]

    def tell(self, frames: Sequence[Frame], step: int, names: Sequence[str]) -> Iterator[str]:
        frame = frames[step]
        yield from (f"{_MARGIN}{event}" for event in frame.position["events"])
        if frame.seat is not None and frame.action:
            yield f"  {step + 1:>6}  {names[frame.seat]}: {frame.words}"
            seen = view_lines(frame.position["views"][frame.seat])
            yield f"{_MARGIN}(it saw {'; '.join(seen)})"

    def view_at(self, frames: Sequence[Frame], step: int) -> Any:
        """As JSON data, which is all that the log holds."""
        frame = frames[step]
        return None if frame.seat is None else frame.position["views"][frame.seat]

    def spans(self, frames: Sequence[Frame]) -> list[Span]:
        return []


def _replay(ruleset: str) -> Replay | SimpleReplay:
    return load_part(ruleset, "replay") or SimpleReplay()


def read_frames(ruleset: str, log: Any) -> list[Frame]:
    replay = _replay(ruleset)
    if isinstance(replay, SimpleReplay) and not is_simple_log(log):
        raise TourneyError(f"the game {ruleset} has no replays")
    return replay.read_frames(log)


def read_outlines(ruleset: str, log: Any) -> list[Outline]:
    replay = _replay(ruleset)
    if hasattr(replay, "read_outlines"):
        return replay.read_outlines(log)
    return [(frame.chapter, frame.seat, frame.action) for frame in read_frames(ruleset, log)]


def tell(ruleset: str, frames: Sequence[Frame], step: int, names: Sequence[str]) -> Iterator[str]:
    return _replay(ruleset).tell(frames, step, names)


def view_at(ruleset: str, frames: Sequence[Frame], step: int) -> Any:
    replay = _replay(ruleset)
    return replay.view_at(frames, step) if hasattr(replay, "view_at") else None


def spans(ruleset: str, frames: Sequence[Frame]) -> list[Span]:
    replay = _replay(ruleset)
    return replay.spans(frames) if hasattr(replay, "spans") else []


def chapter_word(ruleset: str) -> str | None:
    return getattr(_replay(ruleset), "CHAPTER", None)


def chapter_start(frames: Sequence[Frame], chapter: int) -> int:
    """Its first step, or the last of all if it was not reached."""
    reached = (at for at, frame in enumerate(frames) if frame.chapter >= chapter)
    return next(reached, len(frames) - 1)


def skip(frames: Sequence[Frame], step: int, direction: int, by_section: bool = False) -> int:
    """The start of the next chapter or the end, or backwards the nearest start before `step`."""
    places = [(frame.chapter, frame.section * by_section) for frame in frames]
    starts = [at for at in range(1, len(frames)) if places[at] != places[at - 1]]
    if direction > 0:
        return min((at for at in starts if at > step), default=len(frames) - 1)
    return max((at for at in starts if at < step), default=0)
