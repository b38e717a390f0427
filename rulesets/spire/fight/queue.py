"""The effects that wait to resolve, in order."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeAlias

from mypy_extensions import mypyc_attr

from rulesets.override import override

if TYPE_CHECKING:
    from rulesets.spire.fight.state import Fight

# An effect, and its arguments after the fight.
Call: TypeAlias = tuple[Callable[..., object], tuple[Any, ...]]


@mypyc_attr(acyclic=True)
class Entry:
    """One effect in one queue.

    `AnyEffect` does for all. The commonest effects have a subclass of their own, since compiled
    code calls a method several times more quickly than a function that it holds as a value.
    """

    def __init__(self) -> None:
        self.next: Entry | None = None

    def call(self) -> Call:
        raise NotImplementedError

    def resolve(self, fight: Fight) -> None:
        """Do what `call` says."""
        raise NotImplementedError


@mypyc_attr(acyclic=True, free_list_len=1)
class AnyEffect(Entry):
    def __init__(self, effect: Callable[..., object], arguments: tuple[Any, ...]) -> None:
        super().__init__()
        self.effect = effect
        self.arguments = arguments

    @override
    def call(self) -> Call:
        return self.effect, self.arguments

    @override
    def resolve(self, fight: Fight) -> None:
        # Spelling out the usual calls makes them far cheaper than a starred one.
        effect, given = self.effect, self.arguments
        if len(given) == 1:
            effect(fight, given[0])
        elif len(given) == 2:
            effect(fight, given[0], given[1])
        elif len(given) == 3:
            effect(fight, given[0], given[1], given[2])
        elif len(given) == 4:
            effect(fight, given[0], given[1], given[2], given[3])
        else:
            effect(fight, *given)


@mypyc_attr(acyclic=True)
class Queue:
    """A linked list, since a Python list would be allocated anew each time that it ran empty."""

    def __init__(self) -> None:
        self.front: Entry | None = None
        self._back: Entry | None = None

    @override
    def __reduce__(self) -> tuple[Any, ...]:
        return _queue_of, (self.calls(),)

    def __len__(self) -> int:
        count, entry = 0, self.front
        while entry is not None:
            count, entry = count + 1, entry.next
        return count

    def calls(self) -> list[Call]:
        calls, entry = [], self.front
        while entry is not None:
            calls.append(entry.call())
            entry = entry.next
        return calls

    def clone(self) -> Queue:
        return Queue() if self.front is None else _queue_of(self.calls())

    def append(self, entry: Entry) -> None:
        back = self._back
        if back is None:
            self.front = entry
        else:
            back.next = entry
        self._back = entry

    def insert(self, position: int, entry: Entry) -> None:
        """At least `position` entries must be there."""
        before, after = None, self.front
        for _ in range(position):
            assert after is not None
            before, after = after, after.next
        entry.next = after
        if before is None:
            self.front = entry
        else:
            before.next = entry
        if after is None:
            self._back = entry

    def pop(self) -> Entry:
        """The one at the front."""
        entry = self.front
        assert entry is not None
        self.front, entry.next = entry.next, None
        if self.front is None:
            self._back = None
        return entry

    def clear(self) -> None:
        while self.front is not None:  # Freeing a long chain at once would overflow the C stack.
            self.pop()


def _queue_of(calls: Iterable[Call]) -> Queue:
    queue = Queue()
    for effect, arguments in calls:
        queue.append(AnyEffect(effect, arguments))
    return queue
