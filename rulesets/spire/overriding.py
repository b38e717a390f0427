"""Finding who listens to a hook, so that the engine calls nobody else."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def overriding(listeners: Sequence[T], base: type, hook: str) -> tuple[T, ...]:
    """Those whose class has its own version of the method `hook` of `base`."""
    default = getattr(base, hook)
    return tuple([each for each in listeners if getattr(type(each), hook) is not default])
