"""Counter-based randomness: cheap to clone, and the same on every Python version."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import Final, TypeVar

from mypy_extensions import mypyc_attr

T = TypeVar("T")

_MASK: Final = (1 << 64) - 1
_GAMMA: Final = 0x9E3779B97F4A7C15


def derive(seed: int, *names: str | int) -> int:
    """A 64-bit key for the named purpose. It is one-way: a key does not give the seed back."""
    path = "/".join([str(part) for part in (seed, *names)])
    return int.from_bytes(blake2b(path.encode(), digest_size=8).digest(), "big")


@mypyc_attr(serializable=True)
class Rng:
    """The SplitMix64 sequence: draw number `counter` is a pure function of it and `key`."""

    def __init__(self, key: int, counter: int = 0) -> None:
        self.key = key
        self.counter = counter

    def clone(self) -> "Rng":
        return Rng(self.key, self.counter)

    def next64(self) -> int:
        self.counter += 1
        z = (self.key + self.counter * _GAMMA) & _MASK
        z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & _MASK
        return z ^ (z >> 31)

    def below(self, bound: int) -> int:
        """A whole number from 0 up to, but not including, `bound`."""
        return (self.next64() * bound) >> 64

    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + self.below(high - low + 1)

    def random(self) -> float:
        """A real number from 0 up to, but not including, 1."""
        return (self.next64() >> 11) / 9007199254740992.0

    def choice(self, items: Sequence[T]) -> T:
        return items[(self.next64() * len(items)) >> 64]

    def shuffle(self, items: list[T]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = (self.next64() * (last + 1)) >> 64
            items[last], items[other] = items[other], items[last]


def stream(seed: int, *names: str | int) -> Rng:
    """The named stream of a seed. Drawing from one stream never shifts another."""
    return Rng(derive(seed, *names))
